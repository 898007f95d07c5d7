#include "ui/workspaces/image/image_workspace.h"

#include "app/analysis/image/live/live_image.h"
#include "ui/workspaces/image/display_panel.h"
#include "ui/workspaces/image/number_slider.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"
#include "ui/workspaces/stroke/trace_command.h"

namespace phasor {
namespace {

constexpr int restMilliseconds = 150;
constexpr const char* modeKeys[] = {"wipe", "side_by_side", "result", "removed"};

} // namespace

ImageWorkspace::ImageWorkspace(std::unique_ptr<Document> ownDocument, Worker& worker)
    : Workspace(std::move(ownDocument), worker), m_viewer(viewerFor(worker.engine())),
      m_liveLane(addLane(tr("Filtering"))), m_refineLane(addLane(tr("Finishing the picture"))),
      m_picture(new PictureView(document(), m_choice, m_viewer)),
      m_spectrum(new SpectrumView(document(), m_choice, m_viewer)), m_display(new DisplayPanel),
      m_page(new NumberSlider(tr("Page"),
                              tr("The page of the stack that is shown (Page Up, Page Down)"))),
      m_slice(new NumberSlider(
          tr("Slice"), tr("The frequency through the stack that is shown, in cycles per stack"))),
      m_brushSize(new NumberSlider(tr("Radius"), tr("The brush's radius on the screen ([ and ])"),
                                   tr(" px"))) {
    addImageSection();
    addTools();
    addFilterChoices();
    addSection(tr("Spectrum Display"), m_display, false);
    QWidget* picturePane = makePicturePane();
    setPanes(picturePane, makeSpectrumPane(), m_picture);
    addTraceCommand(*this);
    followSource();

    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &ImageWorkspace::refine);
    connect(&m_liveLane, &JobLane::succeeded, this,
            [this](const QStringList&, gpu::Engine, double milliseconds) {
                m_keepsUp = milliseconds < FrameHold::longest.count();
            });
    connect(&m_refineLane, &JobLane::succeeded, this,
            [this](const QStringList&, gpu::Engine engine, double milliseconds) {
                emit liveJobFinished(engine, milliseconds);
            });
    connect(&document(), &Document::sourceChanged, this, &ImageWorkspace::followSource);
    connect(&document(), &Document::gestureEnded, this, &ImageWorkspace::finishDrag);
    for (const JobLane* lane : {&m_liveLane, &m_refineLane}) {
        connect(lane, &JobLane::interrupted, this, [this] { m_asked.reset(); });
        connect(lane, &JobLane::failed, this, [this] { m_asked.reset(); });
    }
    connect(m_display, &DisplayPanel::changed, this, &ImageWorkspace::refresh);
    for (NumberSlider* slider : {m_page, m_slice})
        connect(slider, &NumberSlider::changed, this, &ImageWorkspace::refresh);
    for (ZoomView* view : std::initializer_list<ZoomView*>{m_picture, m_spectrum}) {
        connect(view, &ZoomView::viewChanged, this, &ImageWorkspace::refresh);
        connect(view, &ZoomView::readoutChanged, this, &Workspace::setReadout);
    }
    connect(m_spectrum, &SpectrumView::toolSpent, this, [this] { tools().first()->trigger(); });
}

void ImageWorkspace::followSource() {
    m_live = worker().own<LiveImage>(image(), m_viewer);
    m_asked.reset();
    m_display->setSampling(document().sampling());
    m_page->setRange(1, image().pages);
    m_page->setVisible(image().pages > 1);
    m_slice->setRange(-(image().pages / 2), (image().pages - 1) / 2);
    refresh();
}

LiveRequest ImageWorkspace::request() const {
    LiveRequest request{.recipe = document().recipe(),
                        .page = std::min(m_page->value(), image().pages) - 1,
                        .area = m_picture->wantedArea(),
                        .removed = m_picture->mode() == PictureView::Mode::Removed,
                        .dragging = document().inGesture(),
                        .view = m_spectrum->wantedView(),
                        .style = m_display->spectrumStyle()};
    request.view.slice = request.recipe.image.volume ? m_slice->value() : 0;
    return request;
}

void ImageWorkspace::showEvent(QShowEvent* event) {
    Workspace::showEvent(event);
    refresh();
}

void ImageWorkspace::refresh() {
    m_slice->setVisible(document().recipe().image.volume && image().pages > 1);
    m_picture->setPage(m_page->value() - 1);
    m_spectrum->setAxisUnit(m_display->axisUnit());
    if (!isVisible())
        return;
    if (const std::pair asked{request(), worker().engine()}; std::exchange(m_asked, asked) == asked)
        return;
    m_pause.stop();
    m_refineLane.cancel();
    if (m_keepsUp && document().inGesture())
        m_hold.begin(*window());
    m_liveLane.run([live = m_live, wanted = request()](
                       Job& job) { return live->draw(wanted, Effort::Quick, job); },
                   [this](const LiveFrame& frame) {
                       present(frame);
                       if (frame.complete || m_liveLane.isBusy())
                           return;
                       if (document().inGesture())
                           m_pause.start(restMilliseconds);
                       else
                           refine();
                   });
}

void ImageWorkspace::finishDrag() {
    const ResultFrame& shown = m_picture->shown();
    if (m_liveLane.isBusy() || shown.forDrag)
        refresh();
    else if (m_pause.isActive())
        refine();
}

void ImageWorkspace::refine() {
    m_pause.stop();
    m_refineLane.run([live = m_live, wanted = request()](
                         Job& job) { return live->draw(wanted, Effort::Full, job); },
                     [this](const LiveFrame& frame) {
                         present(frame);
                         if (!frame.complete)
                             refine();
                     });
}

void ImageWorkspace::present(const LiveFrame& frame) {
    m_hold.end();
    m_picture->present(frame.result);
    m_spectrum->present(frame);
    if (frame.spectrum)
        m_display->showLevels(frame.spectrum->decibels);
    if (std::exchange(m_problem, frame.problem) != frame.problem) {
        notices().dismiss("result");
        if (!m_problem.isEmpty())
            notices().post({.text = tr("The picture is shown unfiltered: %1").arg(m_problem),
                            .level = Notice::Level::Failure,
                            .topic = "result"});
    }
    emit framePresented();
}

SpectrumOptions ImageWorkspace::spectrumOptions() const {
    const SpectrumStyle shown = m_display->spectrumStyle();
    return {.window = shown.window,
            .part = shown.value == gpu::live::SpectrumValue::Phase ? SpectrumPart::Phase
                                                                   : SpectrumPart::Magnitude,
            .page = m_page->value() - 1};
}

QJsonObject ImageWorkspace::viewState() const {
    return {{"mode", modeKeys[static_cast<int>(m_picture->mode())]},
            {"page", m_page->value()},
            {"slice", m_slice->value()},
            {"picture", m_picture->zoomState()},
            {"spectrum", m_spectrum->zoomState()},
            {"display", m_display->state()}};
}

void ImageWorkspace::restoreViewState(const QJsonObject& state) {
    for (int mode = 0; mode < m_modes.size(); ++mode)
        if (state["mode"] == modeKeys[mode])
            m_modes[mode]->trigger();
    m_page->setValue(state["page"].toInt());
    m_slice->setValue(state["slice"].toInt());
    m_picture->restoreZoom(state["picture"].toObject());
    m_spectrum->restoreZoom(state["spectrum"].toObject());
    m_display->restore(state["display"].toObject());
}

void ImageWorkspace::leaveOpenGl() {
    m_viewer = gpu::live::Viewer::Host;
    m_picture->leaveOpenGl();
    m_spectrum->leaveOpenGl();
    followSource();
}

void ImageWorkspace::fitViews() {
    Workspace::fitViews();
    m_picture->fit();
    m_spectrum->fit();
}

} // namespace phasor
