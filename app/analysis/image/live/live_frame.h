#pragma once

#include "app/analysis/window.h"
#include "app/recipe/recipe.h"
#include "gpu/live/picture.h"
#include "gpu/live/reduce.h"
#include "gpu/live/spectrum_picture.h"

// What the image workspace asks of the worker, and what it gets back.

namespace phasor {

class SpectrumProbe;

/// How a spectrum is shown. It never affects filtering.
struct SpectrumStyle {
    gpu::live::SpectrumValue value = gpu::live::SpectrumValue::Magnitude;
    Window window;
    QString colourMap; ///< empty for the one that suits `value`
    /// The levels at the ends of the colour map, in dB; found from the spectrum when absent.
    std::optional<std::pair<double, double>> decibels;

    QString shownColourMap() const;
    bool operator==(const SpectrumStyle&) const = default;
};

struct LiveRequest {
    Recipe recipe;
    int page = 0;
    gpu::live::Area area;
    bool removed = false;  ///< the removed part in place of the result
    bool dragging = false; ///< more changes are about to follow
    gpu::live::SpectrumView view;
    SpectrumStyle style;
    bool operator==(const LiveRequest&) const = default;
};

enum class Effort {
    Quick, ///< what can be drawn while the mouse moves
    Full,  ///< the next of the slow steps that a frame lacks
};

struct ResultFrame {
    gpu::live::Area area;
    gpu::live::PicturePointer original;
    gpu::live::PicturePointer result;
    bool removed = false;
    double removedRange = 0; ///< the difference that is shown as white
    bool exact = true;       ///< not a preview
    bool complete = true;    ///< no slow step is left
    bool forDrag = false;    ///< has the margins of an earlier mask, until the drag ends
};

struct SpectrumFrame {
    gpu::live::SpectrumView view;
    SpectrumStyle style;
    gpu::live::PicturePointer picture;
    gpu::live::ValueScale scale;
    std::pair<double, double> decibels;
    std::shared_ptr<const SpectrumProbe> probe;
};

struct LiveFrame {
    ResultFrame result;
    std::optional<SpectrumFrame> spectrum; ///< none until a large image has been transformed
    Recipe resolved;                       ///< with numbers for automatic cut-offs
    QString problem;                       ///< why the result is just the original
    bool complete = true;
};

} // namespace phasor
