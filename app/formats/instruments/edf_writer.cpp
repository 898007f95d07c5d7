#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/instruments/edf.h"
#include "app/formats/signals/readings.h"

namespace phasor {
namespace {

std::string field(const QString& text, std::size_t length) {
    std::string ascii = QString(text)
                            .replace(u'µ', 'u')
                            .replace(u'μ', 'u')
                            .replace(u'°', "deg")
                            .toLatin1()
                            .toStdString();
    std::ranges::replace_if(
        ascii, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    ascii.resize(length, ' ');
    return ascii;
}

/// The nearest number of eight characters that is no further in than `value`, on the side
/// `outwards`.
double limitBeyond(double value, double outwards) {
    for (int digits = 8;; --digits) {
        const double step =
            value == 0 ? 1 : std::pow(10.0, std::floor(std::log10(std::abs(value))) + 1 - digits);
        const double limit = toDigits(outwards * std::ceil(outwards * value / step) * step, 10);
        if (exactNumber(limit).size() <= 8 || digits == 1)
            return limit;
    }
}

void storeSample(double value, const EdfSignal& signal, std::size_t width, char* out) {
    const double digital = signal.digitalLow + (value - signal.physicalLow) / signal.gain();
    const double most = std::ldexp(1.0, 8 * static_cast<int>(width) - 1);
    const auto word = static_cast<std::int32_t>(std::clamp(std::rint(digital), -most, most - 1));
    for (std::size_t i = 0; i < width; ++i)
        out[i] = static_cast<char>(word >> (8 * i));
}

/// Lets a signal's range take in `low` to `high`, and keeps what its samples mean.
void widen(EdfLayout& layout, std::size_t index, double low, double high, std::string& bytes,
           Progress& progress) {
    EdfSignal& signal = layout.all[index];
    const EdfSignal before = signal;
    const bool rises = signal.physicalLow < signal.physicalHigh;
    double& least = rises ? signal.physicalLow : signal.physicalHigh;
    double& most = rises ? signal.physicalHigh : signal.physicalLow;
    const double slack = std::abs(signal.gain()) / 2;
    least = low < least - slack ? limitBeyond(low, -1) : least;
    most = high > most + slack ? limitBeyond(high, 1) : most;
    if (signal.gain() == before.gain())
        return;
    progress.warn("the range of '%1' was widened to hold the result", signal.label);
    const std::size_t place = 256 + EdfLayout::physicalField * layout.all.size() + 8 * index;
    bytes.replace(place, 8, field(exactNumber(signal.physicalLow), 8));
    bytes.replace(place + 8 * layout.all.size(), 8, field(exactNumber(signal.physicalHigh), 8));
    for (std::size_t i = 0; i < signal.perRecord * layout.records; ++i)
        storeSample(before.physical(layout.sampleAt(bytes, layout.placeOf(signal, i))), signal,
                    layout.width, &bytes[layout.placeOf(signal, i)]);
}

std::string rewritten(const Signal& signal, const Output& output, Progress& progress) {
    checkFreeMemory(static_cast<double>(output.original->bytes().size()));
    std::string bytes(output.original->bytes());
    EdfLayout layout(bytes);
    std::vector<std::pair<double, double>> ranges(layout.all.size(), {INFINITY, -INFINITY});
    forEachReading(output.before<Signal>(), signal, [&](const NewReading& reading) {
        auto& [low, high] = ranges[reading.readings->column];
        if (reading.isChanged)
            std::tie(low, high) =
                std::pair(std::min(low, reading.value), std::max(high, reading.value));
    });
    for (std::size_t index = 0; index < ranges.size(); ++index)
        widen(layout, index, ranges[index].first, ranges[index].second, bytes, progress);
    forEachReading(output.before<Signal>(), signal, [&](const NewReading& reading) {
        const EdfSignal& own = layout.all[reading.readings->column];
        if (reading.isChanged)
            storeSample(reading.value, own, layout.width,
                        &bytes[layout.placeOf(own, reading.cell)]);
    });
    return bytes;
}

/// The samples in a record: as near a second as there is a number that divides the length and
/// whose duration fits its field. Failing that, the last record is not full.
std::size_t recordLength(std::size_t length, double rate) {
    const auto fits = [&](std::size_t count) {
        return exactNumber(toDigits(static_cast<double>(count) / rate, 12)).size() <= 8 &&
               static_cast<double>(count) / rate >= 1e-4;
    };
    const auto second = static_cast<std::size_t>(std::clamp(std::round(rate), 1.0, 1e7));
    for (std::size_t count = second; count > 0; --count)
        if (length % count == 0 && fits(count) && length / count < 100'000'000)
            return count;
    return second;
}

std::string written(const Signal& signal, std::size_t width, Progress& progress) {
    if (signal.isComplex() || !signal.rate || signal.axisUnit != "s")
        throw Error(
            "EDF holds real samples with a rate in hertz; give --rate, or write CSV or .npy");
    const std::size_t perRecord = recordLength(signal.length(), *signal.rate);
    const std::size_t records = (signal.length() + perRecord - 1) / perRecord;
    if (records * perRecord > signal.length())
        progress.warn("EDF holds whole records, so the last value was repeated %1 times",
                      records * perRecord - signal.length());
    const double duration = static_cast<double>(perRecord) / *signal.rate;
    const double most = std::ldexp(1.0, 8 * static_cast<int>(width) - 1);
    std::vector<EdfSignal> all;
    for (const Channel& channel : signal.channels) {
        const auto [low, high] = std::ranges::minmax(channel.samples);
        all.push_back({channel.name, channel.unit, limitBeyond(channel.offset + low, -1),
                       limitBeyond(channel.offset + high + (high > low ? 0 : 1), 1), -most,
                       most - 1, perRecord});
    }
    const auto number = [](double value, std::size_t length = 8) {
        return field(exactNumber(value), length);
    };
    const auto count = static_cast<double>(all.size());
    std::string bytes = (width == 2 ? "0       "
                                    : "\xff"
                                      "BIOSEMI") +
                        field("X X X X", 80) + field("Startdate X X X X", 80) + "01.01.8500.00.00" +
                        number(256 * (count + 1)) + field(width == 2 ? "" : "24BIT", 44) +
                        number(static_cast<double>(records)) +
                        number(limitBeyond(toDigits(duration, 12), 1)) + number(count, 4);
    for (int part = 0; part < 10; ++part)
        for (const EdfSignal& own : all)
            bytes += std::array{field(own.label, 16),
                                field({}, 80),
                                field(own.unit, 8),
                                number(own.physicalLow),
                                number(own.physicalHigh),
                                number(own.digitalLow),
                                number(own.digitalHigh),
                                field({}, 80),
                                number(static_cast<double>(perRecord)),
                                field({}, 32)}[part];
    const std::size_t start = bytes.size();
    checkFreeMemory(static_cast<double>(records * perRecord * width) * count);
    bytes.resize(start + records * perRecord * width * all.size());
    for (std::size_t c = 0; c < all.size(); ++c)
        for (std::size_t i = 0; i < records * perRecord; ++i)
            storeSample(
                signal.channels[c].value(std::min(i, signal.length() - 1)), all[c], width,
                &bytes[start +
                       ((i / perRecord * all.size() + c) * perRecord + i % perRecord) * width]);
    return bytes;
}

} // namespace

void writeEdf(const Signal& signal, const Output& output, Progress& progress) {
    const bool isBdf = output.extension() == "bdf";
    const bool keepsFile =
        output.copiesOriginal() && !output.reading.rate && isBdf != output.original->has("0");
    if (output.copiesOriginal() && !keepsFile)
        warnOfLost(output.metadata.others, progress);
    const std::string bytes =
        keepsFile ? rewritten(signal, output, progress) : written(signal, isBdf ? 3 : 2, progress);
    AtomicFile file(output.path);
    file.write(std::as_bytes(std::span(bytes)), progress);
    file.commit();
}

} // namespace phasor
