#pragma once

#include "app/report/figure.h"
#include "ui/views/limits_dialog.h"
#include <map>
#include <qcustomplot.h>

namespace phasor {

/// Something drawn within a plot's axes. The plot owns it.
class PlotLayer : public QCPLayerable {
public:
    explicit PlotLayer(QCustomPlot* plot, const QString& layer = "main")
        : QCPLayerable(plot, layer) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setAntialiasing(layer()->name() == "overlay");
    }
    QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
    QCPAxis* xAxis() const { return parentPlot()->xAxis; }
    QCPAxis* yAxis() const { return parentPlot()->yAxis; }
    void replotSoon() { parentPlot()->replot(QCustomPlot::rpQueuedReplot); }
};

/// A layer on top that may take the mouse. Positions are in the widget's pixels. Of several, the
/// one made last is asked first.
class PlotOverlay : public PlotLayer {
    Q_OBJECT

public:
    explicit PlotOverlay(QCustomPlot* plot) : PlotLayer(plot, "overlay") {}

    /// True starts a drag: drag() and release() follow, and the plot does not pan.
    virtual bool press(QPointF /*position*/, Qt::KeyboardModifiers /*modifiers*/) { return false; }
    virtual void drag(QPointF /*position*/) {}
    virtual void release(QPointF /*position*/) {}
    /// The cursor to show where a press would be taken.
    virtual std::optional<Qt::CursorShape> cursorAt(QPointF /*position*/) const { return {}; }

    /// Repaints the overlays without the curves beneath.
    void repaint() { layer()->replot(); }

protected:
    double rowOfGain(double gain) const;
};

/// What a plot's y axis measures, which decides how far a filter's gain moves a curve.
enum class GainScale { Amplitude, Power, Decibels };

/// A themed plot. The wheel zooms (over the y axis or with Shift, vertically), a drag pans, and a
/// double click fits; so do +, -, the arrows and 0. The middle button always pans.
class PlotView : public QCustomPlot {
    Q_OBJECT

public:
    explicit PlotView(QWidget* parent = nullptr);

    /// The unit joins the label with an SI prefix that suits the range in view. One of the plot's
    /// coordinates is `factor` of it.
    void setAxis(QCPAxis* axis, const QString& quantity, const QString& unit,
                 bool logarithmic = false, double factor = 1, double offset = 0);

    /// Dates in UTC along x, whose zero is `epoch` seconds after 1970 began.
    void setDateAxis(double epoch, double secondsPerUnit);
    /// Lets the user type the axes' limits, and those of `more` if that is set.
    void askForLimits();
    std::function<Limit()> moreLimits;

    void setGainScale(GainScale scale) { m_gainScale = scale; }
    /// The row to which a gain would bring a curve that lies near the top of the plot.
    double rowOfGain(double gain) const;

    /// What fit() shows. An axis that the user has not zoomed follows at once.
    void setHome(const QCPRange& x, const QCPRange& y);
    void fit(Qt::Orientations axes = Qt::Horizontal | Qt::Vertical);
    bool isZoomed(Qt::Orientation axis) const { return m_zoomed.testFlag(axis); }
    /// Zooms as the user would.
    void setUserRange(QCPAxis* axis, QCPRange range);
    /// One unit is as long on both axes, and they zoom together.
    void setEqualAspect(bool equal);

    /// Gives the figure's axes the spacing of these, and the ranges that the user has zoomed to.
    void frame(Figure& figure) const;

    /// The visible ranges, for a project file.
    QJsonArray viewState() const;
    void restoreViewState(const QJsonArray& state);

    void replotSoon() { replot(rpQueuedReplot); }

signals:
    /// In plot coordinates.
    void cursorMoved(double x, double y);
    void cursorLeft();
    /// A press and release with no drag, which no overlay took.
    void clicked(double x, double y);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void restyle();
    void zoom(Qt::Orientations axes, double factor, QPointF centre);
    void pan(QPointF pixels);
    void keepAspect();
    QList<PlotOverlay*> overlays() const;
    std::optional<Qt::CursorShape> overlayCursor(QPointF position) const;

    QCPRange m_homeX{0, 1};
    QCPRange m_homeY{0, 1};
    std::map<Qt::Orientation, Limit> m_limits; ///< how each axis is typed
    Qt::Orientations m_zoomed;
    GainScale m_gainScale = GainScale::Amplitude;
    bool m_equalAspect = false;
    QPointer<PlotOverlay> m_dragged;
    std::optional<QPointF> m_panFrom;
    QPointF m_pressedAt;
};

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
