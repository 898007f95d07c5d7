#include "app/analysis/apply.h"
#include "app/analysis/signal/band_rms.h"
#include "app/analysis/signal/readings.h"
#include "app/analysis/signal/signal_axes.h"
#include "app/cli/commands.h"
#include "app/cli/filter_arguments.h"
#include "app/data/numbers.h"
#include "app/io/table_writer.h"

#include <QJsonArray>

namespace phasor::cli {
namespace {

/// By their JSON keys, in the order in which they are printed. NaN stands for no reading.
using MeterRows = std::vector<std::pair<QString, double>>;

double bandRmsOf(const Signal& signal, const Trace& trace, const Band& band, Job& job) {
    const BandGain edges(band, Sampling::of(signal));
    return measureBandRms(trace, {}, edges.low / rateOf(signal), edges.high / rateOf(signal), job);
}

MeterRows meterRows(const Signal& signal, std::size_t channel, const std::optional<Band>& band,
                    Job& job) {
    // A bound that high says nothing of the distortion, and would be taken for it.
    constexpr double highestUsefulBound = -60; // dB
    const double none = std::nan("");
    const Trace trace(signal.channels[channel]);
    const std::vector<Trace> first(channel > 0 ? 1 : 0, Trace(signal.channels.front()));
    const Readings readings = takeReadings(trace, first, rateOf(signal), {}, job);
    const Peakedness peakedness = peakednessOf(trace, readings);
    const TonePurity tone =
        readings.distortion.value_or(TonePurity{none, none, false, none, none, none});
    const bool hasDelay = channel > 0 && readings.delays.front();
    return {{"mean", signal.isComplex() ? std::abs(readings.mean) : readings.mean.real()},
            {"rms", readings.acRms},
            {"crest_factor", peakedness.crestFactor},
            {"kurtosis", peakedness.kurtosis},
            {"band_rms", band ? bandRmsOf(signal, trace, *band, job) : none},
            {"tone", tone.fundamental},
            {"thd_db", tone.thdIsBound && tone.thd > highestUsefulBound ? none : tone.thd},
            {"snr_db", tone.snr},
            {"sinad_db", tone.sinad},
            {"sfdr_db", tone.sfdr},
            {"enob", (tone.sinad - 1.76) / 6.02},
            {"delay", hasDelay ? -readings.delays.front()->samples / rateOf(signal) : none}};
}

class MeasureCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("FILE", "A signal", m_input),
                {"--band", "LO:HI", "Also measure the RMS between two frequencies",
                 [this](const QString& text) { m_band = parseBand(Band::Type::BandPass, text); }},
                jsonFlag(m_json)};
    }

    void run(Context& context) override {
        const Source source = context.read(m_input);
        const auto* signal = std::get_if<Signal>(&source.data);
        if (signal == nullptr)
            throw Error(Text::tr("only signals are measured, and this was read as %1 data")
                            .arg(kindName(source.kind())));
        if (m_band) {
            checkBareFrequencies({{{*m_band}}}, source.data);
            checkRecipeFits({{{*m_band}}}, source.data);
        }
        QJsonArray channels;
        for (std::size_t c = 0; c < signal->channels.size(); ++c) {
            const QString& name = signal->channels[c].name;
            QJsonObject entry{{"name", name}, {"unit", valueUnit(*signal, c)}};
            if (!m_json)
                print(nameWithUnit(name, valueUnit(*signal, c)));
            for (const auto& [key, value] : meterRows(*signal, c, m_band, context.job)) {
                entry[key] = std::isnan(value) ? QJsonValue() : QJsonValue(value);
                if (!m_json && !std::isnan(value))
                    print("  " + key.leftJustified(14) +
                          roundedNumber(value, key == "mean" ? 12 : 7));
            }
            channels.append(entry);
        }
        if (m_json)
            printJson({{"channels", channels}});
    }

private:
    QString m_input;
    std::optional<Band> m_band;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeMeasureCommand() {
    return std::make_unique<MeasureCommand>();
}

} // namespace phasor::cli
