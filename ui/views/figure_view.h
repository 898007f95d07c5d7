#pragma once

#include "app/report/figure.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QWidget>

namespace phasor {

/// Shows a Figure as its export would look, in the window's theme and without its title.
class FigureView : public QWidget {
public:
    void setFigure(std::optional<Figure> figure) {
        m_figure = std::move(figure);
        m_drawn = {};
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!m_figure)
            return;
        if (m_drawn.isNull() || m_figure->size != size() || m_figure->dark != theme().dark) {
            m_figure->title.clear();
            m_figure->size = size();
            m_figure->dark = theme().dark;
            m_figure->hasGround = false;
            m_drawn = renderFigure(*m_figure, devicePixelRatioF());
        }
        QPainter(this).drawImage(rect(), m_drawn);
    }

private:
    std::optional<Figure> m_figure;
    QImage m_drawn;
};

} // namespace phasor
