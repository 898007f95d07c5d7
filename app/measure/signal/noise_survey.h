#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"
#include "app/measure/window.h"

namespace phasor {

/// A way to part a record into what was recorded and padding, such as silence or dither.
struct Unpadded {
    std::vector<Stretch> stretches;
    double paddingVariance = 0; ///< the most that any of the padding has
};

/// One for each sheer step in loudness, the loudest padding first. The quiet side of a step may
/// as well be the pauses of the signal: only its noise can tell.
std::vector<Unpadded> waysToUnpad(const Trace& trace);

/// A few hundred thousand samples that stand for some stretches of a channel, less its trend.
struct Excerpt {
    Excerpt(const Channel& channel, const std::vector<Stretch>& stretches);
    std::size_t size() const { return samples.samples.size(); }

    Channel samples;
    std::size_t longestRun = 0; ///< of samples that follow each other in the record
    double trendVariance = 0;
};

/// The power in the half-overlapping frames of an excerpt, where white noise reads its variance.
class PowerSurvey {
public:
    PowerSurvey(const Excerpt& excerpt, std::size_t frameLength, const Window& window, Job& job);

    std::size_t frameLength() const { return m_length; }
    /// It is lowest for the length that packs the signal into the fewest cells: long for steady
    /// tones, short for beats and clicks.
    double meanLogPower() const;

    /// A patch of neighbouring cells.
    struct Tile {
        double level = 0;     ///< of the noise that would give its weaker cells
        double mean = 0;      ///< of all its cells
        bool isRandom = true; ///< whether its cells spread as those of Gaussian noise do
    };
    /// The band from `low` up to `high` cycles per sample, of either sign, in tiles of at least
    /// `cells` cells. None if the frames are too short to resolve it.
    std::vector<Tile> tiles(double low, double high, std::size_t cells) const;

private:
    void addTiles(Stretch bins, std::size_t cells, std::vector<Tile>& tiles) const;

    std::size_t m_length;
    int m_parts;
    std::size_t m_bins;
    std::size_t m_frames;
    std::vector<double> m_power; ///< [frame][bin]
};

} // namespace phasor
