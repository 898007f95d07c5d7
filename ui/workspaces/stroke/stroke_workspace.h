#pragma once

#include "app/pipeline/strokes/live_smoothing.h"
#include "ui/workspaces/workspace.h"

class QCheckBox;
class QLabel;

namespace phasor {

class TextTable;
class EpicycleBar;
class HarmonicsPlot;
class Pane;
class SimilarPanel;
class SmoothingBar;
class StrokeCanvas;
class StrokeEditor;

/// A drawing beside the spectrum of its selected stroke.
class StrokeWorkspace : public Workspace {
    Q_OBJECT

public:
    StrokeWorkspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent);

    /// What the views show.
    const StrokeFrame& frame() const { return m_frame; }

    QJsonObject ownViewState() const override;
    void restoreOwnViewState(const QJsonObject& state) override;
    Band suggestBand(Band::Type type) const override;

    Scope selectedScope() const override;
    std::vector<Export> exports() override;
    bool copySelection() override;
    bool paste(const QMimeData& data) override;

protected:
    void refresh() override;

private:
    void addTools();
    void addCommands();
    QWidget* makeDrawingPane();
    QWidget* makeSpectrumPane();
    StrokeRequest currentRequest() const;
    Figure drawingFigure() const;
    void previewSpectrum(const Stroke& stroke);
    void showFrame(StrokeFrame frame);
    void showComparison();
    void showUnsmoothed();
    void copyAsSvg();
    void updateControls();

    StrokeEditor* m_editor;
    std::shared_ptr<LiveSmoothing> m_smoothing;
    JobLane& m_lane;
    JobLane* m_previewLane;
    JobLane& m_clipboardLane;
    StrokeFrame m_frame;

    StrokeCanvas* m_canvas;
    HarmonicsPlot* m_harmonics;
    SmoothingBar* m_smoothingBar;
    EpicycleBar* m_epicycleBar;
    TextTable* m_comparison;
    SimilarPanel* m_similar;
    Pane* m_spectrumPane = nullptr;
    QLabel* m_caption = nullptr;
    QCheckBox* m_showOriginal = nullptr;
    QCheckBox* m_closed = nullptr;
    QAction* m_compare = nullptr;
    QAction* m_epicycles = nullptr;
    QAction* m_findSimilar = nullptr;
    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_toggleClosed = nullptr;
    QAction* m_selectAll = nullptr;
    QAction* m_delete = nullptr;
};

} // namespace phasor
