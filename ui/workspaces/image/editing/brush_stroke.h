#pragma once

#include "app/document/document.h"
#include "ui/workspaces/image/views/zoom_view.h"

namespace phasor {

/// One drag of a brush or of the eraser. It begins a gesture, which the caller ends.
class BrushStroke {
public:
    /// What is painted: the selected or else the latest Brush step, or the protected area of the
    /// recipe or of the selected steps. One is added if there is none.
    enum class Target { Spectrum, AllSteps, SelectedSteps };

    /// `radius` is in screen pixels.
    BrushStroke(Document& document, Target target, bool erases, double radius, const Lens& lens,
                QPointF position);

    void moveTo(QPointF position);

private:
    void paintTo(QPointF position);

    Document& m_document;
    Target m_target;
    bool m_erases;
    double m_radius;
    Lens m_lens;
    QPointF m_last;
};

/// To a tenth of a screen pixel, so that numbers in the side panel and in files stay short.
double roundedFor(const Lens& lens, double value);

} // namespace phasor
