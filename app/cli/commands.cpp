#include "app/cli/commands.h"

namespace phasor::cli {

std::span<const CommandEntry> commands() {
    static constexpr CommandEntry entries[] = {
        {"info", "Say what was read from a file", makeInfoCommand},
        {"spectrum", "Export the spectrum as numbers or as a picture", makeSpectrumCommand},
        {"peaks", "List spectral peaks, strongest first", makePeaksCommand},
        {"measure", "Give the levels and the distortion of a signal", makeMeasureCommand},
        {"filter", "Mask frequencies and transform back", makeFilterCommand},
        {"fft", "Transform a NumPy array", makeFftCommand},
        {"convolve", "Convolve two signals, images or arrays", makeConvolveCommand},
        {"correlate", "Cross-correlate two signals, images or arrays", makeCorrelateCommand},
        {"shift", "Measure how far one image is moved from another", makeShiftCommand},
        {"deconvolve", "Undo a known blur in an image", makeDeconvolveCommand},
        {"demo", "Run the examples, and write their pictures", makeDemoCommand},
        {"match", "Rank strokes by their likeness to one", makeMatchCommand},
        {"descriptors", "Export the Fourier descriptors of strokes", makeDescriptorsCommand},
        {"trace", "Trace an image's silhouette into closed strokes", makeTraceCommand},
        {"engines", "Say which engines work here, and on what", makeEnginesCommand},
        {"bench", "Time the engines", makeBenchCommand},
    };
    return entries;
}

} // namespace phasor::cli
