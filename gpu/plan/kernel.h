#pragma once

#include <cstddef>
#include <vector>

namespace phasor::gpu {

/// What one work group does: a few transforms of one length, called lines, each held in the
/// registers of several threads that meet in shared memory between stages.
struct Kernel {
    std::size_t length = 1;
    std::vector<std::size_t> radices; ///< One a stage.
    std::size_t lineThreads = 1;
    std::size_t lines = 1;
    /// Neighbouring threads take neighbouring lines, not neighbouring points of one line.
    bool loadsAcross = false;
    bool storesAcross = false;
    /// The lines take shared memory in this many turns. Above 1, both flags above must agree.
    std::size_t rounds = 1;
    /// Whole complex values go through shared memory, not their real and then imaginary parts.
    bool exchangesPairs = false;

    std::size_t threads() const { return lineThreads * lines; }
    std::size_t linesPerRound() const { return lines / rounds; }
    /// The butterflies that each thread takes in a stage of this radix.
    std::size_t turns(std::size_t radix) const;
    /// The complex values that each thread holds.
    std::size_t values() const;
    /// Work for each point, in stages.
    double cost() const;
};

/// The cheapest stages for one line of a smooth length.
Kernel chooseStages(std::size_t length, std::size_t largestRadix, std::size_t mostThreads);

/// Where the results of a stage lie in shared memory: result r of butterfly j of line c is at
/// c * linePitch + r * resultPitch + j.
struct Exchange {
    std::size_t resultPitch = 0;
    std::size_t linePitch = 0;
};

struct Stage {
    std::size_t radix = 1;
    std::size_t done = 1; ///< The product of the radices before it.
    bool across = false;
};

/// Pads the pitches, within `capacity` values, so that a warp meets the fewest bank conflicts.
Exchange chooseExchange(const Kernel& kernel, const Stage& from, const Stage& to,
                        std::size_t capacity);

} // namespace phasor::gpu
