#pragma once

#include "app/analysis/image/live/live_frame.h"
#include "ui/views/frame_hold.h"
#include "ui/workspaces/image/image_tool.h"
#include "ui/workspaces/workspace.h"

#include <QTimer>

namespace phasor {

class DisplayPanel;
class LiveImage;
class NumberSlider;
class PictureView;
class SpectrumView;

class ImageWorkspace : public Workspace {
    Q_OBJECT

public:
    ImageWorkspace(std::unique_ptr<Document> document, Worker& worker);

    PictureView& pictureView() const { return *m_picture; }
    SpectrumView& spectrumView() const { return *m_spectrum; }

    SpectrumOptions spectrumOptions() const override;
    QJsonObject viewState() const override;
    void restoreViewState(const QJsonObject& state) override;
    void fitViews() override;
    void leaveOpenGl() override;

signals:
    /// The views have been given new pictures.
    void framePresented();

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    const Image& image() const { return std::get<Image>(document().source()->data); }
    void addTools();
    void addFilterChoices();
    void addImageSection();
    QWidget* makePicturePane();
    QWidget* makeSpectrumPane();
    void followSource();
    void chooseTool(ImageTool tool);

    LiveRequest request() const;
    void finishDrag();
    void refine();
    void present(const LiveFrame& frame);

    gpu::live::Viewer m_viewer;
    ToolChoice m_choice;
    JobLane& m_liveLane;
    JobLane& m_refineLane;
    QTimer m_pause; ///< slow steps wait for the mouse to rest
    FrameHold m_hold;
    bool m_keepsUp = false; ///< the last result came soon enough to hold a frame for the next
    std::shared_ptr<LiveImage> m_live;
    std::optional<std::pair<LiveRequest, gpu::Engine>> m_asked;
    QString m_problem;

    PictureView* m_picture;
    SpectrumView* m_spectrum;
    DisplayPanel* m_display;
    NumberSlider* m_page;
    NumberSlider* m_slice;
    NumberSlider* m_brushSize;
    Section* m_brushSection = nullptr;
    QList<QAction*> m_modes;
};

} // namespace phasor
