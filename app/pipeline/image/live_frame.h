#pragma once

#include "app/measure/window.h"
#include "app/pipeline/image/picture_look.h"
#include "app/pipeline/view/picture.h"
#include "app/pipeline/view/reduce.h"
#include "app/pipeline/view/spectrum_picture.h"
#include "app/steps/recipe.h"

#include <QPoint>

// What the image workspace asks of the worker, and what it gets back.

namespace phasor {

class SpectrumProbe;

/// How a spectrum is shown. It never affects filtering.
struct SpectrumStyle {
    live::SpectrumValue value = live::SpectrumValue::Magnitude;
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
    Area area;
    bool removed = false;  ///< the removed part in place of the result
    bool dragging = false; ///< more changes are about to follow
    live::SpectrumView view;
    SpectrumStyle style;
    Tone tone;

    bool operator==(const LiveRequest&) const = default;
};

enum class Effort {
    Quick, ///< what can be drawn while the mouse moves
    Full,  ///< the next of the slow steps that a frame lacks
};

struct ResultFrame {
    Area area;
    Area resultArea;     ///< in the pixels of what crops have left
    QPoint resultOrigin; ///< where the corner of that is in the source
    live::PicturePointer original;
    live::PicturePointer result;
    bool removed = false;
    double removedRange = 0; ///< the difference that is shown as white
    bool exact = true;       ///< not a preview
    bool complete = true;    ///< no slow step is left
    bool forDrag = false;    ///< has the margins of an earlier mask, until the drag ends
};

struct SpectrumFrame {
    live::SpectrumView view;
    SpectrumStyle style;
    live::PicturePointer picture;
    live::ValueScale scale;
    std::pair<double, double> decibels;
    std::shared_ptr<const SpectrumProbe> probe;
    gpu::Mask mask;
    double sliceFrequency = 0; ///< along z, where the mask is read
};

/// The values of the page in view.
struct PageSurvey {
    PictureLook usual;
    ValueSample original;
    ValueSample result;
    Image resultPage;
    QPoint resultOrigin; ///< where its corner is in the source
};

struct LiveFrame {
    ResultFrame result;
    std::optional<SpectrumFrame> spectrum; ///< none until a large image has been transformed
    std::optional<Frequency> automaticCutoff;
    QString problem; ///< why the result is just the original
    bool complete = true;
};

} // namespace phasor
