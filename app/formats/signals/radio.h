#pragma once

#include "app/data/signal.h"
#include "app/formats/input.h"

namespace phasor {

// How software radios mark their recordings.

/// What the name of a recording says, as rtl_433, Gqrx, SDR#, HDSDR and SDRuno give it.
struct RadioName {
    explicit RadioName(const QString& path);

    QString rawType;
    std::optional<double> rate;
    std::optional<double> centre;
    bool saysIq = false;
};

/// Makes a stereo WAV complex, if a chunk or its name says that it is from a radio.
void takeAsRadio(const Input& wav, Signal& signal, Progress& progress);

} // namespace phasor
