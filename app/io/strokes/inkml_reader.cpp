#include "app/data/numbers.h"
#include "app/io/limits.h"
#include "app/io/strokes/number_scanner.h"
#include "app/io/strokes/readers.h"
#include "app/io/text/encoding.h"

#include <QHash>

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// One channel of a trace. Values come as they are, or as first or second differences.
struct InkChannel {
    QString name;
    double scale = 1;
    char coding = '!';
    double value = 0;
    double velocity = 0;
    double acceleration = 0;

    void read(NumberScanner& in) {
        if (const char prefix = in.take("!'\""))
            coding = prefix;
        double given = coding == '!' ? value : coding == '\'' ? velocity : acceleration;
        if (in.take("?") != 0)
            return;
        if (const char letter = in.take("TF*")) {
            given = letter == '*' ? given : letter == 'T';
        } else if (const auto number = in.number()) {
            given = *number;
        } else {
            throw Error(Text::tr("the trace is not valid at '%1'").arg(excerptOf(in.rest())));
        }
        const double next = coding == '!'    ? given - value
                            : coding == '\'' ? given
                                             : velocity + given;
        acceleration = next - velocity;
        velocity = next;
        value = coding == '!' ? given : value + next;
    }
};

class InkmlReader {
public:
    InkmlReader(const XmlElement& ink, Progress& progress) : m_progress(progress) {
        ink.forEach([&](const XmlElement& element) {
            if (const QString id = element.attribute(u"id"); !id.isEmpty())
                m_byId[id] = &element;
        });
        readGroup(ink, nullptr);
        // Some writers define every trace first and only refer to them afterwards.
        if (const XmlElement* definitions = ink.child(u"definitions");
            definitions != nullptr && drawing.strokes.empty())
            readGroup(*definitions, nullptr);
    }

    Strokes drawing;

private:
    const XmlElement* referenced(const XmlElement& element, QStringView attribute) const {
        return m_byId.value(element.attribute(attribute).remove('#'));
    }

    /// The traceFormat that an element holds or refers to, through any contexts and sources.
    const XmlElement* formatOf(const XmlElement& element) const {
        const XmlElement* at = &element;
        for (int depth = 1; at != nullptr && at->name != "traceFormat"; ++depth) {
            checkNesting(depth);
            const XmlElement* next = nullptr;
            for (const XmlElement* candidate :
                 {at->child(u"traceFormat"), referenced(*at, u"traceFormatRef"),
                  at->child(u"inkSource"), referenced(*at, u"inkSourceRef"),
                  referenced(*at, u"contextRef")})
                next = next != nullptr ? next : candidate;
            at = next;
        }
        return at;
    }

    void readGroup(const XmlElement& group, const XmlElement* format) {
        for (const XmlElement& element : group.children) {
            const XmlElement* own = formatOf(element);
            own = own != nullptr ? own : format;
            if (element.name == "context" || element.name == "traceFormat" ||
                element.name == "inkSource")
                format = own;
            else if (element.name == "traceGroup")
                readGroup(element, own);
            else if (element.name == "trace" && element.attribute(u"type") != "penUp")
                try {
                    readTrace(element, channelsOf(own));
                } catch (const Error& error) {
                    throw Error(Text::tr("line %1: %2").arg(element.line).arg(messageOf(error)));
                }
        }
    }

    std::vector<InkChannel> channelsOf(const XmlElement* format) {
        if (format == nullptr)
            return {{"X"}, {"Y"}};
        std::vector<InkChannel> channels;
        format->forEach([&](const XmlElement& element) {
            if (element.name != "channel" || channels.size() >= 64)
                return;
            InkChannel channel{element.attribute(u"name").toUpper(),
                               element.attribute(u"orientation") == "-ve" ? -1.0 : 1.0};
            if (const double most = parseNumber(element.attribute(u"max")).value_or(0);
                channel.name == "F" && most > 0)
                channel.scale = 1 / most;
            if (channel.name == "T")
                drawing.timeUnit = element.attribute(u"units") == "s" ? "s" : "ms";
            channels.push_back(channel);
        });
        return channels;
    }

    void readTrace(const XmlElement& trace, std::vector<InkChannel> channels) {
        m_progress.checkCancelled();
        const auto indexOf = [&](const char* name) -> std::size_t {
            return std::find_if(channels.begin(), channels.end(),
                                [&](const InkChannel& channel) { return channel.name == name; }) -
                   channels.begin();
        };
        const std::size_t x = indexOf("X");
        const std::size_t y = indexOf("Y");
        const std::size_t force = indexOf("F");
        const std::size_t time = indexOf("T");
        if (std::max(x, y) == channels.size())
            throw Error(Text::tr("the trace's format has no X and Y channels"));
        const auto scaled = [&](std::size_t index) {
            return channels[index].value * channels[index].scale;
        };

        Stroke stroke;
        for (NumberScanner in(trace.text, ""); in.peek() != 0; in.take(",")) {
            std::size_t count = 0;
            for (InkChannel undeclared; in.peek() != ',' && in.peek() != 0; ++count)
                (count < channels.size() ? channels[count] : undeclared).read(in);
            if (count == 0)
                continue;
            if (count <= std::max(x, y) || count > channels.size() + 4)
                throw Error(Text::tr("a point of the trace has %1 values where its format has %2; "
                                     "points are divided by commas")
                                .arg(count)
                                .arg(channels.size()));
            if (count > channels.size())
                m_progress.warn(
                    Text::tr("values beyond the channels that the ink declares were left out"));
            checkPointCount(static_cast<double>(++m_pointCount));
            stroke.points.emplace_back(scaled(x), scaled(y));
            if (force < channels.size() && (force < count || !stroke.pressure.empty()))
                stroke.pressure.resize(stroke.points.size(), scaled(force));
            if (time < channels.size() && (time < count || !stroke.time.empty()))
                stroke.time.resize(stroke.points.size(), scaled(time));
        }
        if (!stroke.points.empty())
            drawing.strokes.push_back(std::move(stroke));
    }

    Progress& m_progress;
    QHash<QString, const XmlElement*> m_byId;
    std::size_t m_pointCount = 0;
};

} // namespace

Strokes readInkml(const XmlElement& ink, Progress& progress) {
    return InkmlReader(ink, progress).drawing;
}

} // namespace phasor
