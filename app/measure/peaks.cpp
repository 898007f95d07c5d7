#include "app/measure/peaks.h"

#include "app/measure/image/profiles.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/signal/spectrum_report.h"

namespace phasor {
namespace {

/// `field` gives a number or a text.
template <class Peak, class Field>
TableColumn peakColumn(const char* key, const QString& unit, const std::vector<Peak>& peaks,
                       Field field) {
    TableColumn column{.name = nameWithUnit(key, unit), .key = key};
    const auto cell = [peaks, field](std::size_t row) { return std::invoke(field, peaks[row]); };
    if constexpr (std::is_same_v<decltype(cell(0)), QString>)
        column.text = cell;
    else
        column.value = cell;
    return column;
}

TableColumn withoutKey(TableColumn column) {
    column.key = nullptr;
    return column;
}

} // namespace

Table peakTable(const std::vector<ImagePeak>& peaks, const ImageInfo& image) {
    Table table{
        .columns =
            {peakColumn("fx", "/px", peaks, &ImagePeak::fx),
             peakColumn("fy", "/px", peaks, &ImagePeak::fy),
             peakColumn("period", "px", peaks,
                        [](const ImagePeak& peak) { return 1 / std::hypot(peak.fx, peak.fy); }),
             peakColumn("amplitude", {}, peaks, &ImagePeak::amplitude),
             peakColumn("angle", "degrees", peaks,
                        [](const ImagePeak& peak) { return directionDegrees(peak.fx, peak.fy); }),
             withoutKey(peakColumn("prominence", "dB", peaks, &ImagePeak::prominence))},
        .rows = peaks.size()};
    table.columns.push_back(
        peakColumn("angle_to_first", "degrees", peaks,
                   [first = peaks.empty() ? ImagePeak() : peaks.front(),
                    image](const ImagePeak& peak) { return degreesBetween(peak, first, image); }));
    if (image.pixelSize)
        table.columns.push_back(peakColumn("spacing", image.pixelSize->unit, peaks,
                                           [pixel = *image.pixelSize](const ImagePeak& peak) {
                                               return 1 / std::hypot(peak.fx / pixel.x,
                                                                     peak.fy / pixel.y);
                                           }));
    return table;
}

Report Peaks::measure(const Subject& subject, Job& job) const {
    if (const auto* image = std::get_if<Image>(subject.data.get()))
        return {.table = [table = peakTable(findPeaks(*image, options, job), *image)] {
            return table;
        }};
    const Signal& signal = subject.signal();
    SpectrumSheet sheet;
    sheet.add(subject, rateOf(signal), options, job);
    std::vector<SignalPeak> peaks;
    for (int c = 0; c < std::ssize(sheet.columns); ++c)
        for (const SignalPeak& peak : peaksOf(sheet.columns[c].spectrum))
            peaks.emplace_back(peak).channel = c;
    QStringList names;
    QStringList units;
    for (const SpectrumSheet::Column& column : sheet.columns) {
        names << column.name;
        units << column.unit;
    }
    std::ranges::stable_sort(peaks, std::greater(), &SignalPeak::amplitude);
    Table table{
        .columns = {peakColumn("frequency", Sampling::of(signal).nativeUnit(), peaks,
                               &SignalPeak::frequency),
                    peakColumn("amplitude", {}, peaks, &SignalPeak::amplitude),
                    peakColumn("channel", {}, peaks,
                               [names](const SignalPeak& peak) { return names[peak.channel]; }),
                    withoutKey(peakColumn(
                        "unit", {}, peaks,
                        [units](const SignalPeak& peak) { return units[peak.channel]; }))},
        .rows = peaks.size()};
    if (signal.centre)
        table.columns.push_back(peakColumn(
            "radio_frequency", "Hz", peaks,
            [centre = *signal.centre](const SignalPeak& peak) { return centre + peak.frequency; }));
    if (sheet.shaftSpeed > 0)
        table.columns.push_back(
            peakColumn("order", {}, peaks, [speed = sheet.shaftSpeed](const SignalPeak& peak) {
                return peak.frequency / speed;
            }));
    if (std::ranges::any_of(peaks,
                            [](const SignalPeak& peak) { return !std::isnan(peak.falseAlarm); }))
        table.columns.push_back(peakColumn("false_alarm", {}, peaks, &SignalPeak::falseAlarm));
    if (const SignalAxes axes(signal); axes.isSlow())
        table.columns.push_back(
            withoutKey(peakColumn("period", {}, peaks, [axes](const SignalPeak& peak) {
                return axes.durationText(1 / std::abs(peak.frequency * axes.frequencyScale), 5);
            })));
    Report report{.table = [table] { return table; }, .settings = originOf(subject)};
    report.settings.emplace_back("window", windowsOf(sheet));
    std::ranges::copy(sheet.columns.front().spectrum.method, std::back_inserter(report.settings));
    return report;
}

} // namespace phasor
