#pragma once

#include "app/report/figure.h"

#include <QWidget>

namespace phasor {

class PlotView;

/// Shows a Figure's curves as plots that can be zoomed and read, stacked on one x axis.
class FigurePlots : public QWidget {
    Q_OBJECT
public:
    FigurePlots();

    /// The zoom stays while the axes are the same.
    void setFigure(std::optional<Figure> figure);

signals:
    /// What lies under the cursor; empty once that has left.
    void pointedAt(const QString& text);

private:
    PlotView& plotAt(std::size_t index);
    const Figure& panelAt(std::size_t index) const;
    void draw();
    void fitHeight(std::size_t index);
    void readOut(double x);

    std::optional<Figure> m_figure;
    std::vector<PlotView*> m_plots;
};

} // namespace phasor
