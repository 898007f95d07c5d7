#include "app/analysis/image/sinusoids.h"

#include "app/analysis/image/wave/wave_set.h"

namespace phasor {

void subtractWaves(std::span<const Wave> waves, Plane plane, const Progress& progress) {
    WaveSet(waves, plane, progress).finish();
}

} // namespace phasor
