#pragma once

#include "app/formats/strokes/ink.h"
#include "app/measure/strokes/epicycles.h"

#include <QColor>

namespace phasor {

struct EpicycleColours {
    QColor line{0x159a78};
    QColor circles{0xb4bac4};
    QColor arms{0x2c333d};
    QColor tip{0xe0701a};
};

/// The first `count` circles at a phase from 0 to 1, and the line that they have drawn so far of
/// `trace`, which is their own.
void paintEpicycles(QPainter& painter, const Epicycles& epicycles, std::size_t count,
                    std::span<const Point> trace, double phase, const InkPlacement& place,
                    const EpicycleColours& colours);

/// One lap that repeats for ever, as a GIF or as an SVG that a browser plays.
void writeEpicycleFilm(const Epicycles& epicycles, std::size_t count, double seconds,
                       const QString& path, const Progress& progress);

} // namespace phasor
