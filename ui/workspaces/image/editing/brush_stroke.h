#pragma once

#include "app/document/document.h"
#include "ui/workspaces/image/views/zoom_view.h"

namespace phasor {

/// One drag of a brush or of the eraser. It begins a gesture, which the caller ends.
class BrushStroke {
public:
    /// Paints into the selected or else the latest filter like `blank`, a Brush or a Protect, and
    /// adds one if there is none. `radius` is in screen pixels.
    BrushStroke(Document& document, const Shape& blank, bool erases, double radius,
                const Lens& lens, QPointF position);

    void moveTo(QPointF position);

private:
    void paintTo(QPointF position);

    Document& m_document;
    std::size_t m_kind;
    bool m_erases;
    double m_radius;
    Lens m_lens;
    QPointF m_last;
    int m_filter = -1;
};

/// To a tenth of a screen pixel, so that numbers in the side panel and in files stay short.
double roundedFor(const Lens& lens, double value);

} // namespace phasor
