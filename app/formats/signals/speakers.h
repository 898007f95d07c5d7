#pragma once

#include "app/formats/input.h"

namespace phasor {

// Which loudspeaker each channel is for. Ogg lists them in another order than the other formats.

struct SpeakerPlan {
    std::vector<std::size_t> order; ///< the signal's channel for each of the file's
    std::vector<int> map;     ///< libsndfile's names for the file's; empty if the source has none
    unsigned unusualMask = 0; ///< WAV's, where the number of channels does not imply it
};

/// For all the channels of a recording, written in one of libsndfile's containers. Without a
/// `source` that libsndfile reads, they are in WAV's usual order.
SpeakerPlan planSpeakers(const Input* source, int channels, int container);

} // namespace phasor
