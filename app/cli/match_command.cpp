#include "app/cli/commands.h"
#include "app/data/numbers.h"
#include "app/data/polyline.h"
#include "app/measure/strokes/shape_match.h"
#include "app/measure/strokes/trace_silhouette.h"

#include <QJsonArray>

namespace phasor::cli {
namespace {

/// A file's strokes, or an image's traced silhouette. Makes the file the context's subject.
Strokes readShapes(Context& context, const QString& path) {
    context.subject.clear();
    Data data = context.read(path, ForStrokes | ForImages).data;
    return kindOf(data) == Kind::Image ? traceSilhouette(std::get<Image>(data), context.job)
                                       : std::get<Strokes>(std::move(data));
}

class MatchCommand : public Command {
public:
    std::vector<Option> options() override {
        const auto takeStroke = [this](const QString& text) {
            bool isNumber = false;
            m_stroke = text.toUInt(&isNumber);
            if (!isNumber)
                throw UsageError("'%1' is not a stroke's number, from 0 up", text);
        };
        return {inputArgument("QUERY", "A file with the stroke to look for, or an image to trace",
                              m_query),
                inputArguments("CANDIDATE", "Files of strokes, or images, to rank", m_candidates),
                {"--stroke", "N", "Which of the query's strokes, counted from 0", takeStroke},
                {"--top", "N", "List only the nearest N",
                 [this](const QString& text) { m_top = positiveCount(text); }},
                jsonFlag(m_json)};
    }

    void run(Context& context) override {
        const Descriptor query = describeQuery(context);
        std::vector<Descriptor> shapes;
        std::vector<std::tuple<QString, qint64, QJsonObject>> origins;
        for (const QString& file : m_candidates) {
            const Strokes strokes = readShapes(context, file);
            qint64 index = 0;
            for (const Descriptor& shape : describeShapes(strokes.strokes, context.job)) {
                shapes.push_back(shape);
                QJsonObject labels;
                for (qsizetype i = 0; i < strokes.labelNames.size(); ++i)
                    labels[strokes.labelNames[i]] = strokes.strokes[index].labels.value(i);
                origins.emplace_back(file, index++, labels);
            }
        }
        std::vector<ShapeMatch> matches = rankShapes(query, shapes);
        matches.resize(std::min(matches.size(), m_top));

        QJsonArray rows;
        if (!m_json)
            print("distance    stroke  file");
        for (const ShapeMatch& match : matches) {
            const auto& [file, stroke, labels] = origins[match.index];
            QString line = roundedNumber(match.distance).leftJustified(12) +
                           QString::number(stroke).leftJustified(8) + file;
            for (const QJsonValue label : labels)
                line += "  " + label.toString();
            if (m_json)
                rows.append(QJsonObject{{"file", file},
                                        {"stroke", stroke},
                                        {"distance", match.distance},
                                        {"labels", labels}});
            else
                print(line);
        }
        if (m_json)
            printJson({{"matches", rows}});
    }

private:
    Descriptor describeQuery(Context& context) const {
        const std::vector<Stroke> strokes = readShapes(context, m_query).strokes;
        const std::size_t index = m_stroke.value_or(0);
        if (index >= strokes.size())
            throw Error("there is no stroke %1: the file holds %2, counted from 0", index,
                        strokes.size());
        if (polylineLength(strokes[index].points, false) == 0)
            throw Error("stroke %1 is a dot, which has no shape to match", index);
        if (!m_stroke && strokes.size() > 1)
            printWarning(m_query,
                         Text::tr("matching the first of %1 strokes; --stroke picks another",
                                  strokes.size()));
        return describeShapes(std::span(strokes).subspan(index, 1), context.job).front();
    }

    QString m_query;
    QStringList m_candidates;
    std::optional<std::size_t> m_stroke;
    std::size_t m_top = std::numeric_limits<std::size_t>::max();
    bool m_json = false;
};

} // namespace

CommandEntry matchCommand() {
    return {"match", "Rank strokes by their likeness to one", std::make_shared<MatchCommand>()};
}

} // namespace phasor::cli
