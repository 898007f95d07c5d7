#include "app/analysis/image/sinusoids.h"

namespace phasor {

void subtractWaves(std::span<const Wave> waves, Plane, const Progress&) {
    if (!waves.empty())
        throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
