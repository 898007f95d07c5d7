#pragma once

#include "app/cli/command.h"
#include "app/document/batch.h"

namespace phasor::cli {

/// Reads F, "auto" or LO:HI, as the type calls for. Throws UsageError.
Band parseBand(Band::Type type, const QString& text);

/// Turns the options of `filter` into a request. They add to, or override, a `--recipe`.
class FilterArguments {
public:
    std::vector<Option> options();
    FilterRequest request(const ReadOptions& read) const;
    const QString& recipePath() const { return m_recipePath; }

private:
    std::function<void(const QString&)> addBand(Band::Type type);

    QString m_recipePath;
    QString m_recipeJson;
    std::vector<Shape> m_shapes;
    std::optional<Rolloff> m_rolloff;
    std::optional<Border> m_border;
    std::optional<StrokeSettings::Ends> m_ends;
    std::optional<StrokeSettings::Order> m_order;
    bool m_keepCorners = false;
    std::optional<ImageSettings::Colour> m_colour;
    std::optional<double> m_denoiseStrength;
    bool m_removePattern = false;
    bool m_removeHum = false;
    bool m_denoise = false;
    bool m_volume = false;
    bool m_open = false;
    bool m_closed = false;
};

} // namespace phasor::cli
