#include "app/cli/commands.h"
#include "app/data/describe.h"
#include "app/report/table.h"

#include <QJsonArray>

namespace phasor::cli {
namespace {

QJsonObject detailsOf(const Signal& signal) {
    QJsonArray channels;
    for (const Channel& channel : signal.channels)
        channels.append(QJsonObject{{"name", channel.name}, {"unit", channel.unit}});
    return {{"samples", static_cast<qint64>(signal.length())},
            {"rate", signal.rate ? QJsonValue(*signal.rate) : QJsonValue()},
            {"axis_unit", signal.axisUnit},
            {"start", signal.start},
            {"complex", signal.isComplex()},
            {"centre_frequency", signal.centre ? QJsonValue(*signal.centre) : QJsonValue()},
            {"channels", channels}};
}

QJsonObject detailsOf(const Image& image) {
    const auto& size = image.pixelSize;
    QJsonObject axes;
    for (const StackAxis& axis : image.axes)
        axes[QString(axis.name)] = axis.size;
    if (axes.isEmpty() && image.pages > 1)
        axes["Z"] = image.pages;
    return {{"width", image.width},
            {"height", image.height},
            {"channels", image.bands ? image.bands->samples.channels : image.channels},
            {"axes", axes},
            {"value_unit", image.valueUnit},
            {"data_bar_rows", image.barRows},
            {"no_data", image.noData ? QJsonValue(*image.noData) : QJsonValue()},
            {"pages", image.pages},
            {"dtype", numpyName(image.type)},
            {"pixel_size", size ? QJsonValue(QJsonArray{size->x, size->y}) : QJsonValue()},
            {"pixel_unit", size ? QJsonValue(size->unit) : QJsonValue()}};
}

QJsonObject detailsOf(const Strokes& strokes) {
    QJsonArray list;
    for (const Stroke& stroke : strokes.strokes)
        list.append(QJsonObject{{"points", static_cast<qint64>(stroke.points.size())},
                                {"closed", stroke.closed}});
    return {{"strokes", list}};
}

class InfoCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("FILE", "The file to read", m_input), jsonFlag(m_json)};
    }

    void run(Context& context) override {
        const Source source = context.read(m_input);
        if (m_json) {
            QJsonObject json =
                std::visit([](const auto& held) { return detailsOf(held); }, source.data);
            json["kind"] = kindName(source.kind());
            json["datasets"] = QJsonArray::fromStringList(source.datasets);
            json["warnings"] = QJsonArray::fromStringList(source.warnings);
            QJsonArray assumptions;
            for (const Assumption& one : source.assumptions)
                assumptions.append(QJsonObject{{"text", one.text}, {"setting", one.setting}});
            json["assumptions"] = assumptions;
            printJson(json);
            return;
        }
        print(QString(kindName(source.kind())) + ": " + describe(source.data));
        for (const QString& name : source.datasets)
            print(Text::tr("data set: %1", name));
        for (const Assumption& one : source.assumptions)
            print(Text::tr("assumed: %1", one.text));
        if (const auto* signal = std::get_if<Signal>(&source.data)) {
            int number = 0;
            for (const Channel& channel : signal->channels)
                print(
                    Text::tr("channel %1: %2", ++number, nameWithUnit(channel.name, channel.unit)));
        }
    }

private:
    QString m_input;
    bool m_json = false;
};

} // namespace

CommandEntry infoCommand() {
    return {"info", "Say what was read from a file", std::make_shared<InfoCommand>()};
}

} // namespace phasor::cli
