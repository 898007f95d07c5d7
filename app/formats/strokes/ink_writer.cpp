#include "app/data/polyline.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/text/text_patch.h"
#include "app/formats/text/text_reader.h"

#include <QRegularExpression>

namespace phasor {
namespace {

const QString numberPattern = R"([-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?)";

/// The last group that has matched, in each match. Bytes count as characters, so places agree.
std::vector<std::string_view> matchesIn(std::string_view text, const QString& pattern) {
    std::vector<std::string_view> found;
    const QString bytes = QString::fromLatin1(text.data(), std::ssize(text));
    for (const auto& match : QRegularExpression(pattern).globalMatch(bytes))
        if (const int group = match.lastCapturedIndex(); group > 0)
            found.push_back(text.substr(match.capturedStart(group), match.capturedLength(group)));
    return found;
}

class InkPatch {
public:
    InkPatch(const Strokes& drawing, const Output& output)
        : m_after(drawing.strokes), m_before(output.before<Strokes>().strokes),
          m_patch(*output.original, output.path) {
        std::tie(m_kind, m_document) = documentIn(m_patch.text(), output.original->extension());
    }

    void write(Progress& progress) {
        const auto sameLength = [](const Stroke& a, const Stroke& b) {
            return a.points.size() == b.points.size();
        };
        m_read = readInk(m_kind, m_document, progress).strokes;
        if (!std::ranges::equal(m_read, m_after, sameLength) ||
            !std::ranges::equal(m_read, m_before, sameLength))
            throw Error("strokes have been added or deleted, so the source's document no longer "
                        "fits them; write SVG or CSV");
        std::vector<InkTrace> traces;
        if (m_kind != TextKind::Json)
            parseXml(m_document, progress, [&](XmlElement root) {
                if (const XmlElement ink = root.parent().find_node(
                        [](XmlElement element) { return nameOf(element) == "ink"; }))
                    readInkml(ink, progress, &traces);
            });
        for (std::size_t stroke = 0; stroke < traces.size(); ++stroke)
            editTrace(stroke, traces[stroke]);
        if (traces.empty())
            editNumbers(progress);
        for (const auto& [start, edit] : m_edits)
            m_patch.replace({start, edit.first}, edit.second);
        m_patch.commit();
    }

private:
    bool isChanged(std::size_t stroke) const {
        return m_read[stroke].points != m_after[stroke].points;
    }

    /// A pen resolves far less than a transform does.
    int decimalsOf(std::size_t stroke) const {
        return std::max(0, decimalsFor(Bounds::of(m_read[stroke].points).diagonal()) - 2);
    }

    /// Differences give way to the values themselves, as each channel has a coding of its own.
    void editTrace(std::size_t stroke, const InkTrace& trace) {
        const std::string_view rest = m_document.substr(trace.offset);
        const std::string_view text = rest.substr(0, rest.find_first_of("<]"));
        const QString value = QString(numberPattern).replace("[.,]", "[.]");
        const int decimals = decimalsOf(stroke);
        std::size_t point = 0;
        std::size_t place = 0;
        for (const std::string_view token :
             matchesIn(isChanged(stroke) ? text : "",
                       R"((,|(?:(?:[!'"]|&apos;|&quot;)\s*)?(?:)" + value + "|[TF*?]))|&[^;]*;")) {
            if (token == ",") {
                point += std::exchange(place, 0) > 0 ? 1 : 0;
                continue;
            }
            for (const int axis : {0, 1})
                if (place == trace.places[axis] && point < m_after[stroke].points.size()) {
                    const Point position = m_after[stroke].points[point];
                    const bool abuts = token.data() > text.data() &&
                                       std::string_view(", \t\r\n").find(token.data()[-1]) ==
                                           std::string_view::npos;
                    m_edits[token.data()] = {
                        token.size(),
                        std::string(abuts ? 1 : 0, ' ') +
                            speltLike("",
                                      (axis == 0 ? position.real() : position.imag()) /
                                          trace.scales[axis],
                                      trace.areWhole[axis] ? 0 : decimals)};
                }
            ++place;
        }
    }

    /// With each number replaced by its rank, the reader itself tells which are the coordinates.
    void editNumbers(Progress& progress) {
        const std::vector<std::string_view> numbers =
            matchesIn(m_document, m_kind == TextKind::Json
                                      ? QString(R"re("(%1)"|"(?:[^"\\]++|\\.)*+"|(%1))re")
                                            .arg(QString(numberPattern).replace("[.,]", "[.]"))
                                      : QString(R"(["'>]\s*(%1)\s*(?=["'<]))").arg(numberPattern));
        std::string ranked;
        const char* next = m_document.data();
        for (std::size_t rank = 0; rank < numbers.size(); ++rank)
            ranked
                .append(std::exchange(next, numbers[rank].data() + numbers[rank].size()),
                        numbers[rank].data())
                .append(std::to_string(rank));
        Progress silent{progress.isCancelled};
        const Strokes ranks =
            readInk(m_kind, ranked.append(next, m_document.data() + m_document.size()), silent);
        for (std::size_t stroke = 0; stroke < m_after.size(); ++stroke) {
            const int decimals = decimalsOf(stroke);
            for (std::size_t i = 0, count = isChanged(stroke) ? m_after[stroke].points.size() : 0;
                 i < count; ++i) {
                const Point rank = ranks.strokes.at(stroke).points.at(i);
                const Point position = m_after[stroke].points[i];
                for (const auto& [index, value] : {std::pair(rank.real(), position.real()),
                                                   std::pair(rank.imag(), position.imag())}) {
                    const std::string_view number =
                        numbers.at(static_cast<std::size_t>(std::clamp(index, 0.0, 1e15)));
                    m_edits[number.data()] = {
                        number.size(),
                        speltLike(number, value, decimals,
                                  number.find(',') != std::string_view::npos ? ',' : '.')};
                }
            }
        }
    }

    const std::vector<Stroke>& m_after;
    const std::vector<Stroke>& m_before;
    std::vector<Stroke> m_read;
    TextPatch m_patch;
    TextKind m_kind;
    std::string_view m_document;
    std::map<const char*, std::pair<std::size_t, std::string>> m_edits; ///< lengths and new texts
};

} // namespace

void rewriteInk(const Strokes& drawing, const Output& output, Progress& progress) {
    if (!output.copiesOriginal())
        throw Error("%1: this format is written only as a copy of all that the source holds; write "
                    "SVG or CSV",
                    output.path);
    InkPatch(withoutAddedPoints(drawing), output).write(progress);
}

Metadata describeInk(const Input& /*input*/) {
    return {.others = {Text::tr("labels and annotations")}};
}

} // namespace phasor
