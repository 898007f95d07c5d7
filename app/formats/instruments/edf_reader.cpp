#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/instruments/edf.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/readings.h"
#include "app/formats/text/encoding.h"

#include <QRegularExpression>

namespace phasor {
namespace {

QString fieldAt(std::string_view bytes, std::size_t place, std::size_t length) {
    return decodeText(bytes.substr(std::min(place, bytes.size()), length))
        .remove(QChar(0))
        .trimmed();
}

double numberAt(std::string_view bytes, std::size_t place, std::size_t length = 8) {
    const QString text = fieldAt(bytes, place, length);
    if (const auto number = parseNumber(QString(text).replace(',', '.'));
        number && std::abs(*number) < 1e30)
        return *number;
    throw damagedFile("EDF", Text::tr("'%1' in its header is not a number", text));
}

/// When each record starts; nothing if they follow one another.
std::vector<double> onsetsOf(const Input& input, const EdfLayout& layout) {
    const auto notes = std::ranges::find_if(layout.all, &EdfSignal::isAnnotation);
    std::vector<double> onsets;
    bool isInterrupted = false;
    for (std::size_t record = 0;
         input.has("DF+D", 193) && notes != layout.all.end() && record < layout.records; ++record) {
        const std::string_view text = input.bytes().substr(
            layout.placeOf(*notes, record * notes->perRecord), notes->perRecord * layout.width);
        onsets.push_back(numberAt(text, text.starts_with('+') ? 1 : 0, text.find('\x14') - 1));
        isInterrupted |=
            std::abs(onsets.back() - onsets.front() -
                     static_cast<double>(record) * layout.duration) > 1e-3 * layout.duration;
    }
    return isInterrupted ? onsets : std::vector<double>();
}

/// The signals of one rate make a data set.
std::vector<std::size_t> pickSignals(const EdfLayout& layout, const ReadOptions& options,
                                     Progress& progress) {
    std::map<std::size_t, std::vector<std::size_t>, std::greater<>> byRate;
    QStringList labels;
    for (std::size_t i = 0; i < layout.all.size(); ++i) {
        labels << layout.all[i].label;
        if (!layout.all[i].isAnnotation() && layout.all[i].perRecord > 0)
            byRate[layout.all[i].perRecord].push_back(i);
    }
    const qsizetype wanted = labels.indexOf(options.channels.value(0, "?"));
    std::vector<Dataset> datasets;
    datasets.reserve(byRate.size());
    for (const auto& [count, members] : byRate)
        datasets.push_back({withUnit(static_cast<double>(count) / layout.duration, "Hz", 6),
                            std::ranges::count(members, wanted) > 0
                                ? INFINITY
                                : static_cast<double>(count * members.size())});
    return std::next(byRate.begin(),
                     static_cast<std::ptrdiff_t>(pickDataset(datasets, options, progress)))
        ->second;
}

Data readEdf(const Input& input, const ReadOptions& options, Progress& progress) {
    const EdfLayout layout(input.bytes());
    if (layout.statedRecords > static_cast<double>(layout.records))
        progress.warn("the file is truncated: %1 of its %2 records are there, and were read",
                      layout.records, layout.statedRecords);
    const std::vector<std::size_t> members = pickSignals(layout, options, progress);
    const std::size_t perRecord = layout.all[members[0]].perRecord;
    const std::size_t length = perRecord * layout.records;
    const double rate = toDigits(static_cast<double>(perRecord) / layout.duration, 14);
    checkSampleCount(static_cast<double>(length * members.size()));
    checkFreeMemory(static_cast<double>(length * (4 * members.size() + 16)));

    const AxisHints hints{"s", 1 / rate};
    std::optional<EvenAxis> grid;
    if (const std::vector<double> onsets = onsetsOf(input, layout); !onsets.empty()) {
        std::vector<double> times(length);
        for (std::size_t i = 0; i < length; ++i)
            times[i] = onsets[i / perRecord] + static_cast<double>(i % perRecord) / rate;
        grid.emplace(std::move(times), hints, progress);
    }
    Signal signal;
    for (const std::size_t index : members) {
        progress.report(static_cast<double>(signal.channels.size()) /
                        static_cast<double>(members.size()));
        const EdfSignal& own = layout.all[index];
        const bool holdsCodes =
            options.channels.isEmpty() && members.size() > 1 &&
            own.label.contains(QRegularExpression("^(status|trig|event|marker|sti )",
                                                  QRegularExpression::CaseInsensitiveOption));
        std::vector<Track> track{{own.label.isEmpty() ? numberedChannel(index) : own.label,
                                  unitSymbol(own.unit),
                                  {index},
                                  std::vector<double>(length),
                                  holdsCodes}};
        for (std::size_t i = 0; i < length; ++i)
            track[0].values[i] = static_cast<float>(
                own.physical(layout.sampleAt(input.bytes(), layout.placeOf(own, i))));
        appendChannels(signalOn(grid ? &*grid : nullptr, std::move(track), {}, hints, progress),
                       signal);
    }
    signal.rate = signal.rate.value_or(rate);
    signal.storedType = SampleType::Float32;
    keepChannels(signal, options.channels);
    return signal;
}

Metadata describeEdf(const Input& input) {
    const EdfLayout layout(input.bytes());
    Metadata metadata{.others = {Text::tr("patient and start time")},
                      .storage = layout.width == 2 ? "EDF" : "BDF"};
    if (std::ranges::any_of(layout.all, &EdfSignal::isAnnotation))
        metadata.others << Text::tr("annotations");
    return metadata;
}

bool isEdf(const Input& input) {
    return (input.has("0       ") && input.has(".", 170) && input.has(".", 173) &&
            input.bytes().substr(0, 256).find('\n') == std::string_view::npos) ||
           input.has("\xff"
                     "BIOSEMI") ||
           (input.has("0       ") && input.extension() == "edf");
}

} // namespace

EdfLayout::EdfLayout(std::string_view bytes)
    : width(bytes.starts_with('0') ? 2 : 3), statedRecords(numberAt(bytes, 236)),
      duration(numberAt(bytes, 244)) {
    const auto count = static_cast<std::size_t>(std::clamp(numberAt(bytes, 252, 4), 0.0, 9999.0));
    checkFileHolds(256.0 * static_cast<double>(count + 1), bytes.size());
    for (std::size_t i = 0; i < count; ++i) {
        const auto number = [&](std::size_t field) {
            return numberAt(bytes, 256 + field * count + 8 * i);
        };
        all.push_back({fieldAt(bytes, 256 + 16 * i, 16),
                       fieldAt(bytes, 256 + 96 * count + 8 * i, 8), number(physicalField),
                       number(physicalField + 8), number(120), number(128),
                       static_cast<std::size_t>(std::clamp(number(216), 0.0, 1e8)), recordBytes});
        recordBytes += all.back().perRecord * width;
    }
    if (recordBytes == 0 || !(duration > 1e-9))
        throw Error("it holds annotations, but no samples; open the recording that it belongs to");
    records = (bytes.size() - 256 * (count + 1)) / recordBytes;
    if (statedRecords > 0 && statedRecords < static_cast<double>(records))
        records = static_cast<std::size_t>(statedRecords);
    if (records == 0)
        throw damagedFile("EDF", Text::tr("it has no whole record"));
}

std::int32_t EdfLayout::sampleAt(std::string_view bytes, std::size_t place) const {
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < width; ++i)
        word = word >> 8 | static_cast<std::uint32_t>(static_cast<unsigned char>(bytes[place + i]))
                               << 24;
    return static_cast<std::int32_t>(word) >> (width == 2 ? 16 : 8);
}

extern const Format edfFormat{
    PHASOR_LABEL("EDF recording"), "edf bdf", ForSignals, bySignature<isEdf>,     readEdf,
    writing<Signal, writeEdf>,     "rec",     0,          describing<describeEdf>};

} // namespace phasor
