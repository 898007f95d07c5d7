#include "app/analysis/image/image_peaks.h"
#include "app/analysis/signal/signal_peaks.h"
#include "app/cli/commands.h"
#include "app/cli/spectrum_arguments.h"
#include "app/data/frequency.h"
#include "app/data/numbers.h"

#include <QJsonArray>

#include <cmath>

namespace phasor::cli {
namespace {

struct PeakTable {
    QStringList keys;
    QStringList headings; ///< the keys with their units
    std::vector<QJsonArray> rows;
};

PeakTable peakTable(const Data& data, const SpectrumOptions& options, Job& job) {
    PeakTable table;
    if (const auto* signal = std::get_if<Signal>(&data)) {
        table.keys = {"frequency", "amplitude", "channel"};
        table.headings = table.keys;
        table.headings[0] += " (" + Sampling::of(*signal).nativeUnit() + ')';
        for (const SignalPeak& peak : findPeaks(*signal, options, job))
            table.rows.push_back(
                {peak.frequency, peak.amplitude, signal->channels[peak.channel].name});
    } else if (const auto* image = std::get_if<Image>(&data)) {
        table.keys = {"fx", "fy", "period", "amplitude"};
        table.headings = {"fx (/px)", "fy (/px)", "period (px)", "amplitude"};
        for (const ImagePeak& peak : findPeaks(*image, options, job))
            table.rows.push_back(
                {peak.fx, peak.fy, 1 / std::hypot(peak.fx, peak.fy), peak.amplitude});
    } else {
        throw Error(
            Text::tr("peaks are found in signals and images. For strokes, 'phasor spectrum' "
                     "lists every harmonic"));
    }
    return table;
}

void printAligned(const QJsonArray& cells) {
    QString line;
    for (const auto cell : cells)
        line += (cell.isDouble() ? roundedNumber(cell.toDouble(), 7) : cell.toString())
                    .leftJustified(19) +
                ' ';
    print(line.trimmed());
}

class PeaksCommand : public Command {
public:
    std::vector<Option> options() override {
        std::vector<Option> all = measuringOptions(m_spectrum);
        all.push_back(inputArgument("FILE", "A signal or an image", m_input));
        all.push_back(jsonFlag(m_json));
        return all;
    }

    void run(Context& context) override {
        const Source source = context.read(m_input);
        checkSpectrumOptions(m_spectrum, source.data);
        const PeakTable table = peakTable(source.data, m_spectrum, context.job);
        if (!m_json) {
            printAligned(QJsonArray::fromStringList(table.headings));
            for (const QJsonArray& row : table.rows)
                printAligned(row);
            return;
        }
        QJsonArray peaks;
        for (const QJsonArray& row : table.rows) {
            QJsonObject peak;
            for (qsizetype column = 0; column < row.size(); ++column)
                peak[table.keys[column]] = row[column];
            peaks.append(peak);
        }
        printJson({{"peaks", peaks}});
    }

private:
    QString m_input;
    SpectrumOptions m_spectrum{.automaticWindow = true};
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makePeaksCommand() {
    return std::make_unique<PeaksCommand>();
}

} // namespace phasor::cli
