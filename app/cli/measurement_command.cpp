#include "app/cli/commands.h"
#include "app/document/output_names.h"
#include "app/formats/write.h"
#include "app/measure/measurement.h"
#include <QFileInfo>

namespace phasor::cli {
namespace {

class MeasurementCommand : public Command {
public:
    explicit MeasurementCommand(const Measurement& usual) : m_usual(usual), m_measurement(usual) {}

    std::vector<Option> options() override {
        const bool isBrief = infoOf(m_usual).isBrief;
        std::vector<Option> all = {
            inputArgument("FILE", "The file to read", m_input),
            outputOption(
                isBrief
                    ? "Write it as a table (.csv, .tsv, .npy; - prints CSV)"
                    : "Numbers (.csv, .npy, .tif; - prints CSV) or a picture (.png, .svg, .pdf)",
                m_output)};
        const bool prints = isBrief || infoOf(m_usual).findings != nullptr;
        all.back().required = !prints;
        const std::vector<Option> own = optionsOf(walkOf(m_measurement));
        if (std::ranges::any_of(own,
                                [](const Option& option) { return option.names == "--output"; }))
            all.back().names = "-o";
        if (prints)
            all.push_back(jsonFlag(m_json));
        all.insert(all.end(), own.begin(), own.end());
        if (!isBrief)
            addFigureOptions(all);
        if (std::visit(
                []<class T>(const T&) {
                    return requires {
                        T::compares;
                    };
                },
                m_usual))
            all.push_back({"--compare", "FILE",
                           "Measure this signal too, beside the first; repeatable",
                           [this](const QString& path) { m_compared << path; }, false, true});
        return all;
    }

    void run(Context& context) override {
        if (m_style != FigureStyle() && !isFigurePath(m_output))
            throw UsageError("a figure's options need an output that ends in .png, .svg or .pdf");
        Inputs(QStringList(m_input) + m_compared).checkSparedBy(m_output);
        const auto data =
            std::make_shared<const Data>(context.read(m_input, infoOf(m_usual).kinds).data);
        checkOptionsApply(kindOf(*data));
        Subject subject{data};
        if (!m_compared.isEmpty() && kindOf(*data) != Kind::Signal)
            throw UsageError("--compare is for signals");
        for (const QString& path : m_compared)
            subject.others.push_back(
                {.data = std::make_shared<const Data>(context.read(path, ForSignals).data),
                 .fileName = QFileInfo(path).fileName()});
        const Report report = measure(m_measurement, subject, context.job);
        if (!m_output.isEmpty())
            writeReport(report, m_output, context.job, m_style);
        if (m_json)
            printJson(
                jsonOf(report, report.findings ? infoOf(m_usual).findings : infoOf(m_usual).key));
        else if (m_output.isEmpty())
            print(plainText(report));
    }

private:
    void addFigureOptions(std::vector<Option>& all) {
        for (Option& option : optionsOf(walkOf(m_style))) {
            if (option.names == "--title")
                option.take = [this, take = option.take](const QString& text) {
                    take(text);
                    if (text.isEmpty())
                        m_style.heading = FigureStyle::Heading::None;
                };
            if (std::ranges::count(all, option.names, &Option::names) == 0)
                all.push_back(std::move(option));
        }
    }

    /// A setting that the data has no use for is refused, not ignored.
    void checkOptionsApply(Kind kind) {
        const Words given = wordsOf(walkOf(m_measurement), walkOf(m_usual));
        FieldVisitor::forEachLeaf(walkOf(m_usual), [&](const Field& field, const FieldRef&) {
            const QString name = QString("--") + field.option;
            if (!includes(field.kinds, kind) &&
                std::ranges::count(given, name, &Words::value_type::first) > 0)
                throw UsageError("%1 does not apply to %2 data", name, kindName(kind));
        });
    }

    Measurement m_usual;
    Measurement m_measurement;
    FigureStyle m_style;
    QString m_input;
    QStringList m_compared;
    QString m_output;
    bool m_json = false;
};

} // namespace

std::vector<CommandEntry> measurementCommands() {
    std::vector<CommandEntry> entries;
    for (const Measurement& usual : oneOfEach<Measurement>())
        entries.push_back({infoOf(usual).key, infoOf(usual).summary,
                           std::make_shared<MeasurementCommand>(usual)});
    return entries;
}

} // namespace phasor::cli
