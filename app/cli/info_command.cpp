#include "app/cli/commands.h"
#include "app/data/describe.h"
#include "app/io/table_writer.h"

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
            {"channels", channels}};
}

QJsonObject detailsOf(const Image& image) {
    const auto& size = image.pixelSize;
    return {{"width", image.width},
            {"height", image.height},
            {"channels", image.channels},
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
            json["warnings"] = QJsonArray::fromStringList(source.warnings);
            printJson(json);
            return;
        }
        print(QString(kindName(source.kind())) + ": " + describe(source.data));
        if (const auto* signal = std::get_if<Signal>(&source.data)) {
            int number = 0;
            for (const Channel& channel : signal->channels)
                print(
                    Text::tr("channel %1: %2")
                        .arg(QString::number(++number), nameWithUnit(channel.name, channel.unit)));
        }
    }

private:
    QString m_input;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeInfoCommand() {
    return std::make_unique<InfoCommand>();
}

} // namespace phasor::cli
