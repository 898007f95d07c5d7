#pragma once

#include "app/measure/image/image_peaks.h"
#include "app/measure/spectrum_options.h"
#include "app/report/table.h"
#include "app/steps/denoise/denoise_image.h"
#include "ui/workspaces/export.h"

#include <QObject>
#include <QPointF>
#include <QRect>

class QComboBox;
class QImage;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace phasor {

class JobLane;
class PeakList;
class ProfilePlot;
class FigureView;
class Workspace;

/// Adds the analysis to an image's workspace: Remove Pattern, Denoise, Keep Lattice, the commands
/// for two images, and a pane that measures the original, or a region of it. Make it after the live
/// lane.
class ImageAnalysis : public QObject {
    Q_OBJECT

public:
    explicit ImageAnalysis(Workspace& workspace);

    /// Goes under the spectrum.
    QWidget* pane() const { return m_pane; }
    void setPage(int page);
    /// That of the spectrum above.
    void setAxisUnit(const QString& unit);
    /// In pixels; an empty one stands for the whole picture.
    void setRegion(const QRect& region);

    /// What is measured: the region, or else all that the crops leave.
    QRect area() const;
    /// How the density in view was measured, if that is the tab in view.
    std::optional<SpectrumOptions> shownDensity() const;

    /// Of the tab in view.
    PaneContent content() const;

signals:
    void invalidated();
    /// Counted from 1.
    void pageWanted(int page);
    void peaksSelected(const QList<QPointF>& cyclesPerPixel);
    /// Where the selected peak lives, to be stretched over the picture; null when there is none.
    void overlayChanged(const QImage& overlay);
    void regionCleared();

private:
    enum Tab { Radial, Angular, Peaks, Density, Region, TabCount };

    QWidget* makeHeader();
    void showTab();
    void invalidate();
    void measureWhenIdle();
    void measure(Tab tab);
    void locate(const std::vector<ImagePeak>& peaks);
    void learnNoise();
    void measureNoiseLevels();
    void copyNumbers() const;
    Table table() const;
    const Image& image() const;

    Workspace& m_workspace;
    JobLane& m_measuring;
    JobLane& m_locating;
    JobLane& m_noiseLane;
    QWidget* m_pane;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    ProfilePlot* m_radial;
    ProfilePlot* m_angular;
    PeakList* m_peaks;
    FigureView* m_regionView;
    FigureView* m_densityView;
    QComboBox* m_profileChoice = nullptr;
    Table m_densityTable;
    QToolButton* m_openButton;
    QToolButton* m_regionButton;
    QToolButton* m_copyButton;
    std::array<bool, TabCount> m_requested{};
    int m_page = 0;
    QRect m_region;
    QRect m_measured;
    std::optional<DenoiseSettings> m_noiseShown;
    bool m_noiseIsStale = true;
};

class Workspace;

/// Find Shift, Convolve and Correlate, in the Tools menu.
void addPairCommands(Workspace& workspace);

} // namespace phasor
