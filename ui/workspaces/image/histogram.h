#pragma once

#include "app/pipeline/image/picture_look.h"

#include <QWidget>

namespace phasor {

/// How often each value occurs in the original and in the result, with the range that is shown.
/// Dragging moves the nearer end of that.
class Histogram : public QWidget {
    Q_OBJECT

public:
    Histogram();

    void setValues(const ValueSample& original, const ValueSample& result);
    void setRange(double black, double white);

signals:
    void rangeDragged(double black, double white);
    void shown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRectF plotArea() const;
    double xOf(double value) const;
    void fitAxis();
    QPolygonF outlineOf(const ValueSample& sample) const;

    ValueSample m_original;
    ValueSample m_result;
    std::array<double, 2> m_range{0, 1};
    double m_low = 0; ///< the ends of the axis
    double m_high = 1;
    std::optional<int> m_dragged; ///< which end of the range
};

} // namespace phasor
