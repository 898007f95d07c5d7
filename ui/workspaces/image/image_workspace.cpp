#include "ui/workspaces/image/image_workspace.h"

#include "app/data/field_json.h"
#include "app/pipeline/image/live_image.h"
#include "app/steps/mask/image/planes.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/workspaces/image/analysis/image_analysis.h"
#include "ui/workspaces/image/stack_sliders.h"
#include "ui/workspaces/image/tone_panel.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

namespace phasor {
namespace {

constexpr int restMilliseconds = 150;
constexpr const char* modeKeys[] = {"wipe", "side_by_side", "result", "removed"};

} // namespace

ImageWorkspace::ImageWorkspace(std::unique_ptr<Document> ownDocument, Worker& worker,
                               QWidget* parent)
    : Workspace(std::move(ownDocument), worker, parent), m_viewer(viewerFor(worker.engine())),
      m_liveLane(addLane(tr("Filtering"))), m_refineLane(addLane(tr("Finishing the picture"))),
      m_surveyLane(addLane(tr("Reading the result"))),
      m_picture(new PictureView(document(), m_choice, m_viewer)),
      m_spectrum(new SpectrumView(document(), m_choice, m_viewer)), m_page(new StackSliders),
      m_slice(new NumberSlider(
          tr("Slice"), tr("The frequency through the stack that is shown, in cycles per stack"))),
      m_brushSize(new NumberSlider(tr("Radius"), tr("The brush's radius on the screen ([ and ])"),
                                   tr(" px"))),
      m_protectSelected(new QCheckBox(tr("For the selected steps only"))) {
    addTools();
    addStepChoices();
    m_tone = new TonePanel(document());
    addSection(tr("Picture Display"), m_tone, false);
    m_display.suit(image());
    m_displayForm = new FieldForm(walkOf(m_display), std::as_const(document()));
    addSection(tr("Spectrum Display"), m_displayForm, false);
    QWidget* picturePane = makePicturePane();
    setPanes(picturePane, makeSpectrumPane(), m_picture);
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
    connect(m_tone, &TonePanel::changed, this, [this] {
        refresh();
        survey();
    });
    connect(m_picture, &ZoomView::readoutChanged, this,
            [this](const QString& text) { survey(!text.isEmpty()); });
    connect(
        &worker, &Worker::busyChanged, this, [this] { survey(); }, Qt::QueuedConnection);
    connect(m_displayForm, &FieldForm::edited, this, &ImageWorkspace::refresh);
    connect(m_page, &StackSliders::changed, this, &ImageWorkspace::refresh);
    connect(m_slice, &NumberSlider::changed, this, &ImageWorkspace::refresh);
    for (ZoomView* view : std::initializer_list<ZoomView*>{m_picture, m_spectrum}) {
        connect(view, &ZoomView::viewChanged, this, &ImageWorkspace::refresh);
        connect(view, &ZoomView::readoutChanged, this, &Workspace::setReadout);
    }
    connect(m_spectrum, &SpectrumView::toolSpent, this, [this] { tools().first()->trigger(); });
}

void ImageWorkspace::followSource() {
    m_live = worker().own<LiveImage>(image(), m_viewer);
    m_asked.reset();
    m_surveyed.reset();
    m_page->setStack(image());
    const int depth = pagesWith(0, image(), {.volume = true}).count;
    m_slice->setRange(-(depth / 2), (depth - 1) / 2);
    refresh();
}

LiveRequest ImageWorkspace::request() const {
    LiveRequest request{.recipe = document().recipe(),
                        .page = pageInView(),
                        .area = m_picture->wantedArea(),
                        .removed = m_picture->mode() == PictureView::Mode::Removed,
                        .dragging = document().inGesture(),
                        .view = m_spectrum->wantedView(),
                        .style = m_display.style(),
                        .tone = m_tone->tone()};
    request.view.slice = request.recipe.image.volume ? m_slice->value() : 0;
    return request;
}

void ImageWorkspace::showEvent(QShowEvent* event) {
    Workspace::showEvent(event);
    refresh();
}

void ImageWorkspace::refresh() {
    m_slice->setVisible(pagesWith(0, image(), document().recipe().image).count > 1);
    m_picture->setPage(m_page->page() - 1);
    m_spectrum->setAxisUnit(m_display.axisUnit());
    if (!isVisible())
        return;
    if (const std::pair asked{request(), worker().engine()}; std::exchange(m_asked, asked) == asked)
        return;
    m_pause.stop();
    m_refineLane.cancel();
    if (m_surveyLane.isBusy() || m_surveyed != std::pair(document().recipe(), pageInView())) {
        m_surveyLane.cancel();
        m_surveyed.reset();
        m_picture->setResult({}, {});
    }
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

/// It costs as much as an export of the page, so it waits until it is wanted and all else is done.
void ImageWorkspace::survey(bool forCursor) {
    const bool isWanted =
        m_tone->needsSurvey() || (forCursor && !document().recipe().changesNothing());
    if (m_surveyed || !isWanted || !isVisible() || worker().isBusy() || document().inGesture() ||
        !m_problem.isEmpty())
        return;
    m_surveyed = {document().recipe(), pageInView()};
    m_surveyLane.run(
        [live = m_live, wanted = request()](Job& job) {
            Job quiet = job.stage(0, 1);
            return live->survey(wanted, quiet);
        },
        [this](const PageSurvey& found) {
            m_picture->setResult(document().recipe().changesNothing() ? Image() : found.resultPage,
                                 found.resultOrigin);
            QMetaObject::invokeMethod(
                this, [this, found] { m_tone->setSurvey(found); }, Qt::QueuedConnection);
        });
}

void ImageWorkspace::present(const LiveFrame& frame) {
    m_hold.end();
    m_picture->present(frame.result);
    m_spectrum->present(frame);
    if (frame.spectrum && m_display.automatic) {
        const std::pair levels(qRound(frame.spectrum->decibels.first),
                               qRound(frame.spectrum->decibels.second));
        if (levels != std::pair(std::exchange(m_display.darkest, levels.first),
                                std::exchange(m_display.brightest, levels.second)))
            m_displayForm->refresh();
    }
    if (std::exchange(m_problem, frame.problem) != frame.problem) {
        notices().dismiss("result");
        if (!m_problem.isEmpty())
            notices().post({.text = Text::tr("The picture is shown unfiltered: %1", m_problem),
                            .level = Notice::Level::Failure,
                            .topic = "result"});
    }
    emit framePresented();
}

int ImageWorkspace::pageInView() const {
    return std::min(m_page->page(), image().pages) - 1;
}

std::function<Subject(Job&)> ImageWorkspace::subject() const {
    const QRect area = m_analysis->area();
    SettingsRecord origin;
    if (image().pages > 1)
        origin.emplace_back("page", QString::number(pageInView() + 1));
    if (area != image().rectangle())
        origin.emplace_back("area", Crop::of(area).optionText());
    return [whole = image(), area, page = pageInView(), origin](Job&) {
        return Subject{.data = std::make_shared<const Data>(whole.part(area, page)),
                       .origin = origin};
    };
}

Measurement ImageWorkspace::suggest(const Measurement& usual) const {
    if (!std::holds_alternative<SpectrumMeasurement>(usual))
        return usual;
    if (const auto density = m_analysis->shownDensity())
        return SpectrumMeasurement{*density};
    return SpectrumMeasurement{{.window = m_display.style().window,
                                .part = m_display.value == live::SpectrumValue::Phase
                                            ? SpectrumPart::Phase
                                            : SpectrumPart::Magnitude}};
}

QJsonObject ImageWorkspace::ownViewState() const {
    DisplaySettings display = m_display;
    return {{"mode", modeKeys[static_cast<int>(m_picture->mode())]},
            {"page", m_page->page()},
            {"slice", m_slice->value()},
            {"picture", m_picture->zoomState()},
            {"spectrum", m_spectrum->zoomState()},
            {"display", fieldsToJson(walkOf(display))},
            {"tone", m_tone->state()}};
}

void ImageWorkspace::restoreOwnViewState(const QJsonObject& state) {
    for (int mode = 0; mode < m_modes.size(); ++mode)
        if (state["mode"] == modeKeys[mode])
            m_modes[mode]->trigger();
    m_page->setPage(state["page"].toInt());
    m_slice->setValue(state["slice"].toInt());
    m_picture->restoreZoom(state["picture"].toObject());
    m_spectrum->restoreZoom(state["spectrum"].toObject());
    m_display.automatic = !state["display"]["darkest"].isDouble();
    restoreFields(walkOf(m_display), state["display"].toObject());
    m_tone->restore(state["tone"].toObject());
    m_valueChoice->setCurrentIndex(static_cast<int>(m_display.value));
    m_displayForm->refresh();
    refresh();
}

void ImageWorkspace::leaveOpenGl() {
    m_viewer = live::Viewer::Host;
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
