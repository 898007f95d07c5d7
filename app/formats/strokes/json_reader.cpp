#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/json_text.h"
#include "app/formats/strokes/readers.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace phasor {
namespace {

double jsonNumber(const QJsonValue& value) {
    if (const auto number = value.isDouble() ? value.toDouble() : parseNumber(value.toString()))
        return *number;
    throw Error("a coordinate is missing or is not a number");
}

bool isScalar(const QJsonValue& value) {
    return value.isDouble() || value.isString() || value.isNull() || value.isBool();
}

QJsonValue memberNamed(const QJsonObject& object, std::initializer_list<const char*> names) {
    for (const char* name : names)
        if (QJsonValue value = object[QLatin1String(name)]; !value.isUndefined() && !value.isNull())
            return value;
    return QJsonValue::Undefined;
}

/// Finds the strokes in a JSON value by their shape.
class StrokeCollector {
public:
    Strokes drawing;

    void collect(const QJsonValue& value, bool isQuickDraw = false) {
        if (value.isObject()) {
            collectObject(value.toObject());
            return;
        }
        const QJsonArray list = value.toArray();
        const QJsonArray inner = list.at(0).toArray();
        if (isScalar(inner.at(0))) {
            if (isQuickDraw || (list.size() >= 2 && list.size() <= 3 && inner.size() > 4))
                addColumns(list.at(0), list.at(1), list.at(2), {});
            else
                addPoints(list);
        } else if (isScalar(memberNamed(list.at(0).toObject(), {"x", "X"}))) {
            addPoints(list);
        } else {
            for (const QJsonValue item : list)
                collect(item, isQuickDraw);
        }
    }

    void startDrawing() {
        m_drawingIndex = drawing.strokes.empty() ? 0 : drawing.strokes.back().drawing + 1;
    }

private:
    void collectObject(const QJsonObject& object) {
        if (object["drawing"].isArray()) {
            startDrawing();
            collect(object["drawing"], true);
            drawing.timeUnit = "ms";
        } else if (object["x"].isArray() && object["y"].isArray()) {
            addColumns(object["x"], object["y"], memberNamed(object, {"t", "time"}),
                       memberNamed(object, {"p", "pressure"}));
        } else {
            for (const char* name :
                 {"strokes", "points", "paths", "lines", "traces", "ink", "drawings", "data"})
                collect(object[QLatin1String(name)]);
        }
    }

    Stroke& newStroke(qsizetype points) {
        checkPointCount(m_pointCount += static_cast<double>(points));
        return drawing.strokes.emplace_back(Stroke{.drawing = m_drawingIndex});
    }

    void addColumns(const QJsonValue& x, const QJsonValue& y, const QJsonValue& time,
                    const QJsonValue& pressure) {
        const QJsonArray xs = x.toArray();
        const QJsonArray ys = y.toArray();
        if (xs.size() != ys.size())
            throw Error("a stroke has %1 x values and %2 y values", xs.size(), ys.size());
        Stroke& stroke = newStroke(xs.size());
        for (qsizetype i = 0; i < xs.size(); ++i)
            stroke.points.emplace_back(jsonNumber(xs[i]), jsonNumber(ys[i]));
        for (const QJsonValue value : time.toArray())
            stroke.time.push_back(jsonNumber(value));
        for (const QJsonValue value : pressure.toArray())
            stroke.pressure.push_back(jsonNumber(value));
    }

    void addPoints(const QJsonArray& points) {
        Stroke& stroke = newStroke(points.size());
        for (const QJsonValue point : points) {
            if (point.isArray()) {
                stroke.points.emplace_back(jsonNumber(point[0]), jsonNumber(point[1]));
                continue;
            }
            const QJsonObject object = point.toObject();
            stroke.points.emplace_back(jsonNumber(memberNamed(object, {"x", "X"})),
                                       jsonNumber(memberNamed(object, {"y", "Y"})));
            if (const QJsonValue time = memberNamed(object, {"t", "T", "time", "timestamp"});
                time.isDouble())
                stroke.time.push_back(time.toDouble());
            if (const QJsonValue force = memberNamed(object, {"p", "pressure", "force"});
                force.isDouble())
                stroke.pressure.push_back(force.toDouble());
        }
    }

    int m_drawingIndex = 0;
    double m_pointCount = 0;
};

} // namespace

Strokes readStrokeJson(std::string_view utf8, Progress& progress) {
    checkFreeMemory(10.0 * static_cast<double>(utf8.size()));
    StrokeCollector collector;
    std::size_t line = 1;
    for (std::string_view rest = utf8; !rest.empty();) {
        progress.report(1 - static_cast<double>(rest.size()) / static_cast<double>(utf8.size()));
        std::size_t length = std::min(rest.find_first_not_of(" \t\r\n,"), rest.size());
        if (rest.starts_with("//") || rest.starts_with('#'))
            length = std::min(rest.find_first_of("\r\n"), rest.size());
        if (length == 0) {
            std::string_view after = rest;
            const QJsonValue value = takeJson(after, line);
            length = rest.size() - after.size();
            collector.startDrawing();
            try {
                collector.collect(value);
            } catch (const Error& error) {
                throw Error("line %1: %2", line, messageOf(error));
            }
        }
        line += std::count(rest.begin(), rest.begin() + length, '\n');
        rest.remove_prefix(length);
    }
    if (collector.drawing.strokes.empty())
        throw Error("it is JSON, but holds no Quick, Draw! drawing or list of x, y points; export "
                    "a signal as CSV, and give a recipe with --recipe");
    return std::move(collector.drawing);
}

} // namespace phasor
