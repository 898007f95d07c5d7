#pragma once

#include "app/document/worker.h"

namespace phasor {

/// The window's two background threads, which must outlive it.
struct Workers {
    explicit Workers(gpu::Engine engine = gpu::Engine::Auto) : live(engine) {}

    Worker live; ///< owns the offscreen context: spectra, results and exports
    /// Opens and autosaves, so that a slow disk never holds up a drag.
    Worker files{gpu::Engine::Cpu};
};

} // namespace phasor
