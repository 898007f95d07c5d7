#pragma once

#include "app/measure/signal/trace.h"
#include "app/measure/spectrum_options.h"

#include <QJsonObject>

#include <array>
#include <set>

namespace phasor {

enum class Shown { ResultOverOriginal, Original, Result, Removed };

/// How a signal is looked at. None of it changes the result, and none of it is an undo step.
struct AnalyserSettings {
    static constexpr int mostPadding = 16;
    static constexpr std::size_t fewestSelected = 4;

    /// Recordings of many channels start with only the first few in view.
    static AnalyserSettings usualFor(const Signal& signal);

    Shown shown = Shown::ResultOverOriginal;
    std::set<std::size_t> visible; ///< channels; `channel` is always among them
    std::size_t channel = 0;       ///< the one in the spectrogram and the tables
    std::optional<Stretch> selection;

    SpectrumOptions options{.automaticWindow = true, .scale = SpectrumScale::Decibel};
    bool automaticSegment = true;
    bool twoSided = false;
    std::optional<bool> logFrequency; ///< chosen from the first spectrum
    bool logLevel = false;

    bool harmonics = false;
    std::optional<double> chosenPeak; ///< a frequency; the strongest peak if there is none
    std::array<std::optional<double>, 2> cursors;

    std::size_t frameLength = 0; ///< of the spectrogram; 0 suits it to the view
    bool logSpectrogram = false;
    std::optional<std::pair<double, double>> colourRange; ///< in dB; otherwise it suits the view
    /// The curve of a compared file that the tables describe, in place of `channel`.
    std::optional<std::size_t> compared;

    bool showsPhase() const { return options.part == SpectrumPart::Phase; }
    bool hasLogFrequency() const { return logFrequency.value_or(false) && !twoSided; }
    bool hasLogLevel() const { return logLevel && !showsPhase() && !isDecibels(options.scale); }
    bool picksSegment() const { return automaticSegment && !showsPhase(); }
    /// `options` for that many samples, without any automatic segment.
    SpectrumOptions optionsFor(std::size_t samples) const;

    /// Brings whatever does not fit the signal back into range.
    void fitTo(const Signal& signal);
    QJsonObject toJson() const;
    /// Takes what it can read, and keeps the rest.
    void read(const QJsonObject& json);
    bool operator==(const AnalyserSettings&) const = default;
};

} // namespace phasor
