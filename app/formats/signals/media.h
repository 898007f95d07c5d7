#pragma once

#include "app/data/source.h"
#include "app/formats/input.h"

namespace phasor {

/// Decodes the sound of a file through FFmpeg, for what libsndfile reads wrongly or not at all.
Signal readMedia(const Input& input, const ReadOptions& options, Progress& progress);

} // namespace phasor
