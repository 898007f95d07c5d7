#pragma once

#include "ui/views/plot_view.h"

namespace phasor {

/// Faint words in the middle of a plot that has nothing to show.
class PlotNote : public PlotOverlay {
public:
    using PlotOverlay::PlotOverlay;

    void setText(const QString& text);

protected:
    void draw(QCPPainter* painter) override;

private:
    QString m_text;
};

} // namespace phasor
