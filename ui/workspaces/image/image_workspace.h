#pragma once

#include "ui/views/frame_hold.h"
#include "ui/workspaces/image/display_settings.h"
#include "ui/workspaces/image/image_tool.h"
#include "ui/workspaces/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QTimer>

namespace phasor {

class FieldForm;
class ImageAnalysis;
class LiveImage;
class NumberSlider;
class PictureView;
class SpectrumView;
class StackSliders;
class TonePanel;

class ImageWorkspace : public Workspace {
    Q_OBJECT

public:
    ImageWorkspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent);

    PictureView& pictureView() const { return *m_picture; }
    SpectrumView& spectrumView() const { return *m_spectrum; }

    std::vector<Export> exports() override;
    std::function<Subject(Job&)> subject() const override;
    Measurement suggest(const Measurement& usual) const override;
    QJsonObject ownViewState() const override;
    void restoreOwnViewState(const QJsonObject& state) override;
    Action suggestStep(const Action& usual) const override;
    int pageInView() const override;
    Scope selectedScope() const override;
    void fitViews() override;
    void leaveOpenGl() override;

signals:
    /// The views have been given new pictures.
    void framePresented();

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    const Image& image() const { return document().image(); }
    void addTools();
    void addStepChoices();
    QWidget* makePicturePane();
    QWidget* makeSpectrumPane();
    void followSource();
    void chooseTool(ImageTool tool);

    LiveRequest request() const;
    Export::Reporter pictureFigure() const;
    Export::Reporter spectrumFigure() const;
    void finishDrag();
    void refine();
    void survey(bool forCursor = false);
    void present(const LiveFrame& frame);

    live::Viewer m_viewer;
    ToolChoice m_choice;
    JobLane& m_liveLane;
    JobLane& m_refineLane;
    JobLane& m_surveyLane;
    QTimer m_pause; ///< slow steps wait for the mouse to rest
    FrameHold m_hold;
    bool m_keepsUp = false; ///< the last result came soon enough to hold a frame for the next
    std::shared_ptr<LiveImage> m_live;
    std::optional<std::pair<LiveRequest, gpu::Engine>> m_asked;
    QString m_problem;
    std::optional<std::pair<Recipe, int>> m_surveyed; ///< with the page; also while under way

    PictureView* m_picture;
    SpectrumView* m_spectrum;
    DisplaySettings m_display;
    TonePanel* m_tone = nullptr;
    FieldForm* m_displayForm = nullptr;
    QComboBox* m_valueChoice = nullptr;
    ImageAnalysis* m_analysis = nullptr;
    StackSliders* m_page;
    NumberSlider* m_slice;
    NumberSlider* m_brushSize;
    QCheckBox* m_protectSelected;
    Section* m_brushSection = nullptr;
    QList<QAction*> m_modes;
};

} // namespace phasor
