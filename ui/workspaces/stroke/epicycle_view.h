#pragma once

#include "app/formats/strokes/ink.h"
#include "app/measure/strokes/epicycles.h"
#include "ui/views/plot_view.h"

#include <QElapsedTimer>
#include <QTimer>

class QSlider;
class QSpinBox;
class QToolButton;

namespace phasor {

/// Turning circles over the drawing, and the line that the last one's tip leaves.
class EpicycleView : public PlotOverlay {
    Q_OBJECT

public:
    explicit EpicycleView(PlotView* plot);

    /// `offset` is the stroke's place on the sheet.
    void setEpicycles(const std::optional<Epicycles>& epicycles, Point offset);
    void setCount(int count);
    /// Whether time passes. The circles stay in view when it does not.
    void setPlaying(bool playing);
    /// Moves on by a share of the lap.
    void advance(double share);
    void paint(QPainter& painter, const InkPlacement& place) const;

    const std::optional<Epicycles>& epicycles() const { return m_epicycles; }
    /// The harmonics that turn.
    std::vector<int> harmonics() const;

    double lapSeconds = 10;

signals:
    void changed();
    void moved();

protected:
    void draw(QCPPainter* painter) override;

private:
    void retrace();

    std::optional<Epicycles> m_epicycles;
    std::vector<Point> m_trace;
    std::size_t m_count = 1;
    double m_phase = 0;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

/// Play and pause, and how many circles there are. They turn only while this is in view.
class EpicycleBar : public QWidget {
    Q_OBJECT

public:
    explicit EpicycleBar(EpicycleView& view);

    int count() const;
    void setCount(int count);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void setPaused(bool paused);
    void fillScreen();

    QPointer<EpicycleView> m_view;
    QSpinBox* m_number;
    QToolButton* m_pause;
    bool m_paused = false;
};

} // namespace phasor
