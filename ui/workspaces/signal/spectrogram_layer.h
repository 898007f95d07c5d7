#pragma once

#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrogram.h"
#include "ui/views/plot_view.h"

namespace phasor {

/// Draws a spectrogram where it belongs on the axes, with a colour bar above the plot. Until one
/// for a new view arrives, the last one is stretched, over the whole record's.
class SpectrogramLayer : public PlotLayer {
public:
    /// `axes` must outlive the layer.
    SpectrogramLayer(QCustomPlot* plot, const SignalAxes& axes) : PlotLayer(plot), m_axes(axes) {}

    void setRange(double low, double high, const QString& unit);
    std::pair<double, double> range() const { return {m_low, m_high}; }
    void setSpectrogram(const Spectrogram& spectrogram, bool isOverview);
    void clear();

protected:
    QRect clipRect() const override { return parentPlot()->viewport(); }
    void draw(QCPPainter* painter) override;

private:
    struct Picture {
        SpectrogramView view;
        QImage image;
    };

    void drawPicture(QPainter& painter, const Picture& picture) const;
    void drawCaption(QPainter& painter) const;

    const SignalAxes& m_axes;
    Picture m_overview;
    Picture m_newest;
    double m_low = -1;
    double m_high = 0;
    QString m_unit;
};

} // namespace phasor
