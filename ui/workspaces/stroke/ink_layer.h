#pragma once

#include "app/formats/strokes/ink.h"
#include "ui/views/plot_view.h"

namespace phasor {

class JobLane;

/// The width of a smoothed line on screen, in pixels.
inline constexpr double screenInkWidth = 2.2;

bool isForPaper(const Strokes& drawing);

/// From the plot's coordinates to its pixels.
InkPlacement placementIn(const QCustomPlot& plot);

inline QPointF toPointF(Point point) {
    return {point.real(), point.imag()};
}

/// All the strokes to draw. It is a value, so that the worker can paint it.
struct InkScene {
    using List = std::shared_ptr<const std::vector<Stroke>>;

    List originals; ///< each list is absent, or has an entry for every stroke
    List averages;
    List results;
    DrawingSheet sheet;
    std::shared_ptr<const Strokes> drawing; ///< for its page and its text
    std::vector<bool> selected;
    Point shift;           ///< of the selected strokes, during a drag
    bool faded = false;    ///< so that something on top stands out
    bool isPicked = false; ///< on paper, only strokes that the user has picked are marked
};

/// Draws a scene under a plot's overlays. One that would hold up the window is painted by the
/// worker, and the last picture is stretched to stand in for it meanwhile.
class InkLayer : public PlotLayer {
public:
    InkLayer(PlotView* plot, JobLane& lane);

    const InkScene& scene() const { return m_scene; }
    void setScene(InkScene scene);

protected:
    void draw(QCPPainter* painter) override;

private:
    /// What a picture was painted for.
    struct View {
        InkPlacement place;
        QSize size;
        double pixelRatio = 1;
        int revision = -1;
        bool operator==(const View&) const = default;
    };

    void paintFor(const View& view);

    JobLane& m_lane;
    InkScene m_scene;
    int m_revision = 0;
    bool m_slow = false;
    View m_requested;
    View m_painted;
    QImage m_picture;
};

} // namespace phasor
