#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/strokes/svg_path.h"
#include "app/formats/text/encoding.h"

#include <QHash>

#include <algorithm>

namespace phasor {
namespace {

/// One channel of a trace. Values come as they are, or as first or second differences.
struct InkChannel {
    QString name;
    double scale = 1;
    bool isWhole = false;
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
            throw Error("the trace is not valid at '%1'", excerptOf(in.rest()));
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
    InkmlReader(XmlElement ink, Progress& progress) : m_progress(progress) {
        forEachElement(ink, [&](XmlElement element) {
            if (const QString id = attributeOf(element, "id"); !id.isEmpty())
                m_byId[id] = element;
        });
        readGroup(ink, {});
        // Some writers define every trace first and only refer to them afterwards.
        if (XmlElement definitions = ink.child("definitions");
            !definitions.empty() && drawing.strokes.empty())
            readGroup(definitions, {});
    }

    Strokes drawing;
    std::vector<InkTrace> traces;

private:
    XmlElement referenced(XmlElement element, const char* attribute) const {
        return m_byId.value(attributeOf(element, attribute).remove('#'));
    }

    /// The traceFormat that an element holds or refers to, through any contexts and sources.
    XmlElement formatOf(XmlElement element) const {
        XmlElement at = element;
        for (int depth = 1; !at.empty() && nameOf(at) != "traceformat"; ++depth) {
            checkNesting(depth);
            XmlElement next = {};
            for (XmlElement candidate :
                 {at.child("traceformat"), referenced(at, "traceformatref"), at.child("inksource"),
                  referenced(at, "inksourceref"), referenced(at, "contextref")})
                next = !next.empty() ? next : candidate;
            at = next;
        }
        return at;
    }

    void readGroup(XmlElement group, XmlElement format) {
        for (XmlElement element : group.children()) {
            XmlElement own = formatOf(element);
            own = !own.empty() ? own : format;
            if (nameOf(element) == "context" || nameOf(element) == "traceformat" ||
                nameOf(element) == "inksource")
                format = own;
            else if (nameOf(element) == "tracegroup")
                readGroup(element, own);
            else if (nameOf(element) == "trace" && attributeOf(element, "type") != "penUp")
                try {
                    readTrace(element, channelsOf(own));
                } catch (const Error& error) {
                    throw XmlError(element, messageOf(error));
                }
        }
    }

    std::vector<InkChannel> channelsOf(XmlElement format) {
        if (format.empty())
            return {{"X"}, {"Y"}};
        std::vector<InkChannel> channels;
        forEachElement(format, [&](XmlElement element) {
            if (nameOf(element) != "channel" || channels.size() >= 64)
                return;
            InkChannel channel{attributeOf(element, "name").toUpper(),
                               attributeOf(element, "orientation") == "-ve" ? -1.0 : 1.0,
                               attributeOf(element, "type") == "integer"};
            if (const double most = parseNumber(attributeOf(element, "max")).value_or(0);
                channel.name == "F" && most > 0)
                channel.scale = 1 / most;
            if (channel.name == "T")
                drawing.timeUnit = attributeOf(element, "units") == "s" ? "s" : "ms";
            channels.push_back(channel);
        });
        // The units stay those of X, so Y counts for less where it is resolved more finely.
        QHash<QString, double> resolutions;
        for (const XmlElement property : format.parent().child("channelproperties").children())
            if (attributeOf(property, "name") == "resolution")
                resolutions[attributeOf(property, "channel").toUpper()] =
                    parseNumber(attributeOf(property, "value")).value_or(0);
        for (InkChannel& channel : channels)
            if (channel.name == "Y" && resolutions["X"] > 0 && resolutions["Y"] > 0)
                channel.scale *= resolutions["X"] / resolutions["Y"];
        return channels;
    }

    void readTrace(XmlElement trace, std::vector<InkChannel> channels) {
        m_progress.checkCancelled();
        const auto indexOf = [&](const char* name) -> std::size_t {
            return std::ranges::find_if(
                       channels, [&](const InkChannel& channel) { return channel.name == name; }) -
                   channels.begin();
        };
        const std::size_t x = indexOf("X");
        const std::size_t y = indexOf("Y");
        const std::size_t force = indexOf("F");
        const std::size_t time = indexOf("T");
        if (std::max(x, y) == channels.size())
            throw Error("the trace's format has no X and Y channels");
        const auto scaled = [&](std::size_t index) {
            return channels[index].value * channels[index].scale;
        };

        Stroke stroke;
        for (NumberScanner in(trace.text().get(), ""); in.peek() != 0; in.take(",")) {
            std::size_t count = 0;
            for (InkChannel undeclared; in.peek() != ',' && in.peek() != 0; ++count)
                (count < channels.size() ? channels[count] : undeclared).read(in);
            if (count == 0)
                continue;
            if (count <= std::max(x, y) || count > channels.size() + 4)
                throw Error("a point of the trace has %1 values where its format has %2; points "
                            "are divided by commas",
                            count, channels.size());
            if (count > channels.size())
                m_progress.warn("values beyond the channels that the ink declares were left out");
            checkPointCount(static_cast<double>(++m_pointCount));
            stroke.points.emplace_back(scaled(x), scaled(y));
            if (force < channels.size() && (force < count || !stroke.pressure.empty()))
                stroke.pressure.resize(stroke.points.size(), scaled(force));
            if (time < channels.size() && (time < count || !stroke.time.empty()))
                stroke.time.resize(stroke.points.size(), scaled(time));
        }
        if (stroke.points.empty())
            return;
        drawing.strokes.push_back(std::move(stroke));
        traces.push_back({trace.text().data().offset_debug(),
                          {x, y},
                          {channels[x].scale, channels[y].scale},
                          {channels[x].isWhole, channels[y].isWhole}});
    }

    Progress& m_progress;
    QHash<QString, XmlElement> m_byId;
    std::size_t m_pointCount = 0;
};

} // namespace

Strokes readInkml(XmlElement ink, Progress& progress, std::vector<InkTrace>* traces) {
    InkmlReader reader(ink, progress);
    if (traces != nullptr)
        *traces = std::move(reader.traces);
    return std::move(reader.drawing);
}

} // namespace phasor
