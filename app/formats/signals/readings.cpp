#include "app/formats/signals/readings.h"

#include "app/data/reading_change.h"
#include "app/formats/signals/channels.h"

#include <cmath>

namespace phasor {
namespace {

void forEachOf(const ReadingChange& change, NewReading reading,
               const std::function<void(const NewReading&)>& take) {
    const Readings& readings = *reading.readings;
    auto missing = readings.missing.begin();
    for (std::size_t i = 0; i < readings.count; ++i) {
        if (missing != readings.missing.end() && *missing == i) {
            ++missing;
            continue;
        }
        reading.cell = readings.rows.empty() ? i : readings.rows[i];
        if (readings.places.empty()) {
            reading.isChanged = change.isAt(static_cast<std::ptrdiff_t>(i));
            reading.value = change.afterAt(static_cast<std::ptrdiff_t>(i));
        } else {
            const double place = readings.places[i];
            reading.isChanged = change.isAt(std::llround(std::floor(place))) ||
                                change.isAt(std::llround(std::ceil(place)));
            reading.value =
                reading.isChanged ? change.of(readings.values[i], place) : readings.values[i];
        }
        take(reading);
    }
}

} // namespace

std::vector<double> samplesFrom(std::vector<double> values, const EvenAxis* grid,
                                const QString& name, Readings& readings, Progress& progress) {
    if (grid != nullptr && !grid->order().empty()) {
        std::vector<double> ordered;
        std::vector<std::size_t> rows;
        for (const std::size_t index : grid->order()) {
            ordered.push_back(values[index]);
            rows.push_back(readings.rows.empty() ? index : readings.rows[index]);
        }
        values = std::move(ordered);
        readings.rows = std::move(rows);
    }
    readings.count = values.size();
    for (std::size_t i = 0; i < values.size(); ++i)
        if (!std::isfinite(values[i]))
            readings.missing.push_back(i);
    if (readings.missing.size() == values.size() && grid != nullptr && !grid->distant.empty())
        std::ranges::fill(values, 0); // Its values all lie in another stretch.
    fillMissing(values, name, progress);
    if (grid == nullptr)
        return values;
    readings.places = grid->places();
    if (!readings.places.empty())
        readings.values = values;
    return grid->resampled(std::move(values));
}

void forEachReading(const Signal& before, const Signal& after,
                    const std::function<void(const NewReading&)>& take) {
    for (std::size_t c = 0; c < before.channels.size(); ++c)
        for (const int part : {0, 1})
            if (const Readings* readings = before.channels[c].readings[part].get())
                forEachOf({before.channels[c], after.channels[c], part}, {c, part, readings}, take);
    for (std::size_t i = 0; before.distant && after.distant && i < before.distant->size(); ++i)
        forEachReading((*before.distant)[i], (*after.distant)[i], take);
}

Signal signalOn(const EvenAxis* grid, std::vector<Track> tracks,
                const std::vector<std::size_t>& rows, const AxisHints& hints, Progress& progress) {
    Signal signal;
    if (grid != nullptr && !hints.unit.isEmpty())
        signal = {.rate = grid->rate(), .axisUnit = hints.unit, .start = grid->start()};
    std::vector<Signal> distant;
    for (const EvenAxis::Stretch& stretch :
         grid != nullptr ? grid->distant : std::vector<EvenAxis::Stretch>()) {
        std::vector<Track> parts;
        parts.reserve(tracks.size());
        for (const Track& track : tracks)
            parts.push_back({track.name, track.unit, track.cells,
                             picked(track.values, stretch.indices), track.holdsCodes});
        try {
            Progress silent{progress.isCancelled};
            const EvenAxis own(stretch.positions, hints, silent);
            distant.push_back(signalOn(
                &own, std::move(parts),
                rows.empty() ? stretch.indices : picked(rows, stretch.indices), hints, silent));
        } catch (const Error&) { // A stray row or two have no spectrum, and stay as they are.
        }
    }
    if (!distant.empty())
        signal.distant = std::make_shared<const std::vector<Signal>>(std::move(distant));
    for (Track& track : tracks) {
        progress.checkCancelled();
        Readings readings = track.cells;
        readings.rows = rows;
        Channel& channel = signal.channels.emplace_back(realChannel(
            track.name, track.unit,
            samplesFrom(std::move(track.values), grid, track.name, readings, progress)));
        channel.holdsCodes = track.holdsCodes;
        channel.readings[0] = std::make_shared<const Readings>(std::move(readings));
    }
    return signal;
}

void appendChannels(Signal more, Signal& signal) {
    if (signal.channels.empty()) {
        signal = std::move(more);
        return;
    }
    std::ranges::move(more.channels, std::back_inserter(signal.channels));
    if (!signal.distant || !more.distant || signal.distant->size() != more.distant->size())
        return;
    std::vector<Signal> stretches = *signal.distant;
    for (std::size_t i = 0; i < stretches.size(); ++i)
        appendChannels((*more.distant)[i], stretches[i]);
    signal.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
}

} // namespace phasor
