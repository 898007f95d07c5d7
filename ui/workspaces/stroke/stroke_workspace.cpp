#include "ui/workspaces/stroke/stroke_workspace.h"

#include "app/data/numbers.h"
#include "app/steps/mask/strokes/stroke_smoother.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/panels/text_table.h"
#include "ui/theme/theme.h"
#include "ui/views/pane.h"
#include "ui/workspaces/stroke/epicycle_view.h"
#include "ui/workspaces/stroke/harmonics_plot.h"
#include "ui/workspaces/stroke/pen_options.h"
#include "ui/workspaces/stroke/similar_panel.h"
#include "ui/workspaces/stroke/smoothing_bar.h"
#include "ui/workspaces/stroke/stroke_canvas.h"
#include "ui/workspaces/stroke/stroke_editor.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace phasor {

StrokeWorkspace::StrokeWorkspace(std::unique_ptr<Document> document, Worker& worker,
                                 QWidget* parent)
    : Workspace(std::move(document), worker, parent),
      m_editor(new StrokeEditor(this->document(), this)), m_smoothing(worker.own<LiveSmoothing>()),
      m_lane(addLane(tr("Smoothing"))), m_previewLane(new JobLane(worker, tr("Smoothing"), this)),
      m_clipboardLane(addLane(tr("Using the clipboard"))),
      m_canvas(new StrokeCanvas(*m_editor, addLane(tr("Drawing")))),
      m_harmonics(new HarmonicsPlot(*m_editor)), m_smoothingBar(new SmoothingBar(*m_editor)),
      m_epicycleBar(new EpicycleBar(m_canvas->epicycles())), m_comparison(new TextTable),
      m_similar(new SimilarPanel(*m_editor, addLane(tr("Comparing shapes")))) {
    addTools();
    addCommands();
    setPanes(makeDrawingPane(), makeSpectrumPane(), m_canvas);

    connect(&this->document(), &Document::sourceChanged, this, &Workspace::subjectChanged);
    connect(m_editor, &StrokeEditor::focusChanged, this, &StrokeWorkspace::refresh);
    connect(&m_canvas->epicycles(), &EpicycleView::changed, this, [this] {
        // An open stroke is drawn there and back, so its circles turn twice for each of its bars.
        std::vector<int> turning = m_canvas->epicycles().harmonics();
        for (int& turns : turning)
            turns = m_frame.spectrum.closed ? turns : (turns + (turns > 0 ? 1 : -1)) / 2;
        m_harmonics->markHarmonics(std::move(turning));
    });
    connect(m_canvas, &StrokeCanvas::sketching, this, &StrokeWorkspace::previewSpectrum);
    connect(m_canvas, &StrokeCanvas::readoutChanged, this, &Workspace::setReadout);
    connect(m_harmonics, &HarmonicsPlot::readoutChanged, this, &Workspace::setReadout);
    connect(&m_lane, &JobLane::failed, this, &StrokeWorkspace::showUnsmoothed);
    connect(&m_lane, &JobLane::interrupted, this, &StrokeWorkspace::showUnsmoothed);
    updateControls();
}

void StrokeWorkspace::addTools() {
    using Tool = StrokeCanvas::Tool;
    const auto add = [this](Tool tool, const ActionSpec& spec) {
        QAction* action = addTool(spec);
        connect(action, &QAction::triggered, m_canvas, [this, tool] { m_canvas->setTool(tool); });
        return action;
    };
    add(Tool::Select, {"pointer", tr("&Select"), Qt::Key_V,
                       tr("Click a stroke to see its spectrum, and drag to move it. Hold Shift to "
                          "select several")});
    QAction* pen = add(Tool::Pen, {"pen", tr("&Pen"), Qt::Key_P,
                                   tr("Draw with the mouse or a tablet. Each stroke is smoothed as "
                                      "the pen lifts")});
    add(Tool::Eraser,
        {"eraser", tr("E&raser"), Qt::Key_E, tr("Drag across strokes to delete them")});
    Section* options = addToolSection(
        tr("Pen"), makePenOptions(m_canvas->pen(), std::get<Strokes>(document().source()->data)));
    options->hide();
    connect(pen, &QAction::toggled, options, &QWidget::setVisible);
    if (m_editor->strokes().empty())
        pen->trigger();
}

void StrokeWorkspace::addCommands() {
    const auto addSwitch = [this](const ActionSpec& spec) {
        QAction* action = addCommand(spec, [] {});
        action->setCheckable(true);
        connect(action, &QAction::toggled, this, &StrokeWorkspace::refresh);
        return action;
    };
    m_compare = addSwitch({"compare", tr("&Compare"), Qt::Key_C,
                           tr("Overlay a moving average that is just as smooth, to see how it "
                              "shrinks the stroke")});
    m_epicycles = addSwitch({"epicycles", tr("&Epicycles"), Qt::Key_Y,
                             tr("Watch turning circles redraw the selected stroke")});
    m_findSimilar = addCommand({"similar", tr("&Find Similar"), Qt::Key_S,
                                tr("Rank the other strokes by how like the selected one they are")},
                               [this] { m_similar->find(); });

    m_previous = addMenuCommand({"previous", tr("Pre&vious Stroke"), Qt::Key_BracketLeft,
                                 tr("Select the stroke that was drawn before this one")},
                                [this] { m_editor->step(-1); });
    m_next = addMenuCommand({"next", tr("&Next Stroke"), Qt::Key_BracketRight,
                             tr("Select the stroke that was drawn after this one")},
                            [this] { m_editor->step(1); });
    m_selectAll =
        addMenuCommand({{}, tr("Select A&ll Strokes"), Qt::Key_A, tr("Select every stroke")},
                       [this] { m_editor->selectAll(); });
    addMenuCommand({"copy",
                    tr("Copy as SV&G"),
                    {},
                    tr("Copy the picked strokes, or all, for a drawing program")},
                   [this] { copyAsSvg(); });
    m_toggleClosed = addMenuCommand({{},
                                     tr("&Open or Close Stroke"),
                                     Qt::Key_O,
                                     tr("Join the selected strokes' ends, or part them")},
                                    [this] { m_editor->toggleClosed(); });
    m_delete = addMenuCommand(
        {"remove", tr("&Delete Strokes"), QKeySequence::Delete, tr("Delete the selected strokes")},
        [this] { m_editor->removeSelected(); });
    // The list of steps has its own use for these keys.
    m_delete->setShortcuts({QKeySequence::Delete, Qt::Key_Backspace});
    m_delete->setShortcutContext(Qt::WidgetShortcut);
    m_canvas->addAction(m_delete);
    m_harmonics->addAction(m_delete);
}

QWidget* StrokeWorkspace::makeDrawingPane() {
    auto* pane = new Pane(tr("Drawing"),
                          stack(new QWidget, {m_canvas, m_epicycleBar, m_smoothingBar}, m_canvas));
    m_showOriginal = new QCheckBox(tr("Original"));
    m_showOriginal->setToolTip(tr("Show each stroke as it was drawn, faintly, under the result"));
    m_showOriginal->setChecked(true);
    connect(m_showOriginal, &QCheckBox::toggled, m_canvas, &StrokeCanvas::setOriginalShown);
    pane->addControl(m_showOriginal);
    return pane;
}

QWidget* StrokeWorkspace::makeSpectrumPane() {
    m_caption = noteLabel();
    m_comparison->setAccessibleName(tr("Comparison"));
    m_comparison->setFixedHeight(5 * fontMetrics().height());
    m_caption->setContentsMargins(10, 6, 10, 6);
    m_spectrumPane = new Pane(
        {}, stack(new QWidget, {m_harmonics, m_comparison, m_caption, m_similar}, m_harmonics));
    m_closed = new QCheckBox(tr("Closed"));
    m_closed->setToolTip(
        tr("A closed stroke is a loop, and keeps its area. An open one keeps its ends"));
    connect(m_closed, &QCheckBox::clicked, m_toggleClosed, &QAction::trigger);
    m_spectrumPane->addControl(m_closed);
    m_spectrumPane->addControl(actionButton(m_previous));
    m_spectrumPane->addControl(actionButton(m_next));
    return m_spectrumPane;
}

StrokeRequest StrokeWorkspace::currentRequest() const {
    return {document().source(), document().recipe(), m_editor->focus(), m_compare->isChecked(),
            m_epicycles->isChecked()};
}

void StrokeWorkspace::refresh() {
    m_previewLane->cancel();
    updateControls();
    m_lane.run([smoothing = m_smoothing,
                request = currentRequest()](Job& job) { return smoothing->render(request, job); },
               [this](StrokeFrame frame) { showFrame(std::move(frame)); });
}

void StrokeWorkspace::previewSpectrum(const Stroke& stroke) {
    constexpr std::size_t fewestPoints = 12;
    if (stroke.points.size() < fewestPoints)
        return;
    m_previewLane->run(
        [strokes = std::vector{stroke}, recipe = document().recipe(),
         index = m_editor->strokes().size()](Job& job) {
            return StrokeSmoother(strokes, recipe, job, index).spectrum(0, recipe, job);
        },
        [this](const StrokeSpectrum& spectrum) {
            m_harmonics->setSpectrum(spectrum, document().recipe());
        });
}

void StrokeWorkspace::showFrame(StrokeFrame frame) {
    m_frame = std::move(frame);
    m_canvas->setFrame(m_frame);
    m_harmonics->setFrame(m_frame);
    m_smoothingBar->setSpectrum(m_frame.spectrum);
    showComparison();
}

void StrokeWorkspace::showComparison() {
    const std::optional<StrokeComparison>& found = m_frame.comparison;
    const auto& drawing = std::get<Strokes>(document().source()->data);
    const auto lengthText = [&](double length) {
        return roundedNumber(length * drawing.unitSize, 3) + ' ' + drawing.unitName();
    };
    m_caption->setText(!found ? tr("Each bar is a turning circle; together they draw the stroke. "
                                   "Big, slow ones make its shape, and small, fast ones its shake.")
                       : found->window > 0
                           ? Text::tr("Averaging over %1 removes as much noise. Length falls as "
                                      "the zigzags go; area shows shrinking.",
                                      lengthText(found->window * m_frame.spectrum.length))
                           : tr("Nothing is being smoothed."));
    if (!found)
        return m_comparison->setRows({}, {});
    const auto change = [](std::optional<double> share) {
        const double tenths = std::round(1000 * share.value_or(0));
        return !share ? "–"
                      : (tenths > 0   ? "+"
                         : tenths < 0 ? "−"
                                      : "") +
                            QString::number(std::abs(tenths) / 10, 'f', 1) + '%';
    };
    const auto row = [&](const QString& method, const Distortion& by) -> TextTable::Row {
        return {{method, change(by.area), change(by.length), lengthText(by.deviation),
                 by.ends ? lengthText(*by.ends) : "–"},
                tr("Deviation is the furthest that a drawn point lies from the line, and Ends how "
                   "far an open stroke's ends moved")};
    };
    m_comparison->setRows(
        {{}, tr("Area"), tr("Length"), tr("Deviation"), tr("Ends")},
        {row(tr("Fourier"), found->fourier), row(tr("Moving average"), found->average)});
    m_comparison->topLevelItem(0)->setForeground(0, theme().accent);
    m_comparison->topLevelItem(1)->setForeground(0, theme().removed);
}

void StrokeWorkspace::showUnsmoothed() {
    const StrokeRequest request = currentRequest();
    showFrame({.request = request, .results = {request.source, &m_editor->strokes()}});
}

void StrokeWorkspace::updateControls() {
    const auto count = std::ssize(m_editor->strokes());
    const int focus = m_editor->focus();
    const StrokeSettings& settings = document().recipe().strokes;
    const QStringList labels = focus >= 0 ? m_editor->strokes()[focus].labels : QStringList();
    m_spectrumPane->setTitle(
        !labels.isEmpty() ? Text::tr("Stroke %1 of %2: %3", focus + 1, count, labels.join(", "))
        : count > 1       ? Text::tr("Spectrum of stroke %1 of %2", focus + 1, count)
                          : tr("Spectrum"));
    for (QAction* action : {m_previous, m_next, m_findSimilar, m_selectAll})
        action->setEnabled(count > 1);
    m_delete->setEnabled(focus >= 0);
    m_toggleClosed->setEnabled(focus >= 0 && settings.closure == StrokeSettings::Closure::Detect);
    m_closed->setEnabled(m_toggleClosed->isEnabled());
    m_closed->setChecked(focus >= 0 && settings.treatsAsClosed(m_editor->strokes()[focus]));
    m_comparison->setVisible(m_compare->isChecked());
    m_epicycleBar->setVisible(m_epicycles->isChecked());
}

QJsonObject StrokeWorkspace::ownViewState() const {
    return {{"drawing", m_canvas->viewState()},  {"spectrum", m_harmonics->viewState()},
            {"stroke", m_editor->focus()},       {"original", m_showOriginal->isChecked()},
            {"compare", m_compare->isChecked()}, {"epicycles", m_epicycles->isChecked()},
            {"circles", m_epicycleBar->count()}};
}

void StrokeWorkspace::restoreOwnViewState(const QJsonObject& state) {
    m_editor->select({state["stroke"].toInt(-1)});
    m_editor->unpick();
    m_canvas->restoreViewState(state["drawing"].toArray());
    m_harmonics->restoreViewState(state["spectrum"].toArray());
    m_showOriginal->setChecked(state["original"].toBool(true));
    m_compare->setChecked(state["compare"].toBool());
    m_epicycles->setChecked(state["epicycles"].toBool());
    m_epicycleBar->setCount(state["circles"].toInt(m_epicycleBar->count()));
}

Band StrokeWorkspace::suggestBand(Band::Type type) const {
    Band band{type};
    if (band.usesLow())
        band.low = {type == Band::Type::BandPass ? 0.5 : 4};
    if (band.usesHigh())
        band.high = {12};
    return band;
}

Scope StrokeWorkspace::selectedScope() const {
    Scope scope;
    for (const int stroke : m_editor->selection())
        scope.strokes.push_back(stroke + 1);
    std::ranges::sort(scope.strokes);
    return scope;
}

} // namespace phasor
