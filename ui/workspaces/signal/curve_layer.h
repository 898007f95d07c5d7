#pragma once

#include "app/measure/signal/envelope.h"
#include "app/measure/signal/signal_axes.h"
#include "ui/views/plot_view.h"

namespace phasor {

/// Evenly spaced values that can be asked for their extremes.
struct PlotSeries {
    std::size_t size = 0;
    double start = 0;
    double step = 1;
    std::function<Extremes(Stretch)> extremes; ///< empty where there is nothing to draw
    QColor colour;
    bool joined = true;
    std::vector<QPointF> dots; ///< readings at their own times, drawn in place of the values

    /// Of the values and the dots.
    Extremes range() const;

    /// The values whose positions lie from `from` up to but not including `to`.
    Stretch between(double from, double to) const;
};

/// Draws series of any length in a time that depends only on the plot's width. Where values share
/// a pixel, their whole range is drawn, so no peak is lost.
class CurveLayer : public PlotLayer {
public:
    using PlotLayer::PlotLayer;

    /// Back to front.
    void setSeries(std::vector<PlotSeries> series);

protected:
    QRect clipRect() const override { return PlotLayer::clipRect().adjusted(0, -1, 1, 1); }
    void draw(QCPPainter* painter) override;

private:
    double heightOf(double value) const;
    void drawPoints(QPainter& painter, const PlotSeries& series, Stretch points) const;
    void drawColumns(QPainter& painter, const PlotSeries& series, double left, double width) const;

    std::vector<PlotSeries> m_series;
};

/// A line or two above a plot, where it covers no data: a legend, or notes.
class PlotCaption : public PlotLayer {
public:
    struct Entry {
        QString text;
        QColor swatch; ///< none when invalid
    };

    explicit PlotCaption(QCustomPlot* plot);

    void setEntries(std::vector<Entry> entries);

protected:
    QRect clipRect() const override { return parentPlot()->viewport(); }
    void draw(QCPPainter* painter) override;

private:
    int widthOf(const Entry& entry) const;
    /// Makes room for a second line once it is needed, and keeps it so that the plot holds still.
    void fitMargin();

    std::vector<Entry> m_entries;
    int m_lines = 1;
    int m_fittedWidth = 0;
};

/// The left margin of plots that share a time axis.
int linkedMargin(const QWidget& plot);

void showTimeAxis(PlotView& plot, const SignalAxes& axes);

} // namespace phasor
