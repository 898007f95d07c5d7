#include "ui/workspaces/stroke/stroke_canvas.h"

#include "app/data/numbers.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/stroke/epicycle_view.h"
#include "ui/workspaces/stroke/ink_layer.h"
#include "ui/workspaces/stroke/pen_tool.h"
#include "ui/workspaces/stroke/pick_tool.h"
#include "ui/workspaces/stroke/stroke_editor.h"

namespace phasor {

StrokeCanvas::StrokeCanvas(StrokeEditor& editor, JobLane& lane)
    : m_editor(editor), m_ink(new InkLayer(this, lane)), m_note(new PlotNote(this)),
      m_epicycles(new EpicycleView(this)), m_pick(new PickTool(this, editor, *m_ink)),
      m_pen(new PenTool(this, editor)) {
    setAccessibleName(tr("Drawing"));
    const auto& drawing = std::get<Strokes>(editor.document().source()->data);
    setAxis(xAxis, Text::tr("x (%1)", drawing.unitName()), {}, false, drawing.unitSize);
    setAxis(yAxis, Text::tr("y (%1)", drawing.unitName()), {}, false, drawing.unitSize);
    yAxis->setRangeReversed(true);
    // Wide enough for most tick labels, so that the sheet does not slide under the pen.
    axisRect()->setMinimumMargins(axisRect()->minimumMargins() +
                                  QMargins(3 * fontMetrics().height(), 0, 0, 0));
    connect(this, &QCustomPlot::afterLayout, this, [this] {
        const QSize room = axisRect()->size();
        if (m_editor.strokes().empty() && std::exchange(m_blankSize, room) != room)
            updateHome();
    });
    setEqualAspect(true);
    updateHome();
    updateNote();
    // The strokes as drawn stand in until the first result, which may wait for shaders to build.
    const auto& source = editor.document().source();
    setFrame({.request = {source}, .results = {source, &editor.strokes()}});

    connect(&editor.document(), &Document::sourceChanged, this, &StrokeCanvas::followSource);
    connect(m_pen, &PenTool::grew, this, &StrokeCanvas::sketching);
    connect(m_pen, &PenTool::grew, this, &StrokeCanvas::updateNote);
    connect(&editor, &StrokeEditor::selectionChanged, this, &StrokeCanvas::updateScene);
    connect(&editor, &StrokeEditor::revealRequested, this, &StrokeCanvas::revealFocus);
    connect(this, &PlotView::clicked, this, [this] { m_editor.unpick(); });
    connect(this, &PlotView::cursorLeft, this, [this] { emit readoutChanged({}); });
    connect(this, &PlotView::cursorMoved, this,
            [this, unit = drawing.unitName(), size = drawing.unitSize](double x, double y) {
                const Point place =
                    Point(x, y) - m_editor.sheet().offsetOf(m_editor.sheet().drawingAt({x, y}));
                emit readoutChanged(Text::tr("x %1 %3, y %2 %3",
                                             roundedNumber(place.real() * size, 5),
                                             roundedNumber(place.imag() * size, 5), unit));
            });
}

void StrokeCanvas::setTool(Tool tool) {
    m_tool = tool;
    m_pen->setChosen(tool == Tool::Pen);
    m_pick->setMode(tool == Tool::Select   ? PickTool::Mode::Select
                    : tool == Tool::Eraser ? PickTool::Mode::Erase
                                           : PickTool::Mode::Off);
    updateNote();
}

void StrokeCanvas::setFrame(const StrokeFrame& frame) {
    if (frame.request.source != m_editor.document().source())
        return;
    m_frame = frame;
    updateScene();
    m_pen->dry();
    const int focus = frame.request.focus;
    m_epicycles->setEpicycles(
        frame.epicycles,
        focus < 0 ? Point() : m_editor.sheet().offsetOf(m_editor.strokes()[focus].drawing));
}

void StrokeCanvas::setOriginalShown(bool shown) {
    m_originalShown = shown;
    updateScene();
}

void StrokeCanvas::followSource() {
    m_pick->setSceneCurrent(false);
    holdView();
    updateHome();
    updateNote();
}

void StrokeCanvas::holdView() {
    if (isVisible())
        restoreViewState({QJsonArray{xAxis->range().lower, xAxis->range().upper},
                          QJsonArray{yAxis->range().lower, yAxis->range().upper}});
}

void StrokeCanvas::updateHome() {
    const auto& drawing = std::get<Strokes>(m_editor.document().source()->data);
    Bounds bounds = m_editor.sheet().boundsOf(drawing);
    if (const auto& page = drawing.page;
        page && !page->isEmpty() &&
        std::hypot(page->width(), page->height()) < 3 * bounds.diagonal()) {
        bounds.add(Point(page->left(), page->top()));
        bounds.add(Point(page->right(), page->bottom()));
    }
    if (bounds.isEmpty()) {
        setHome({0, double(axisRect()->width())}, {0, double(axisRect()->height())});
        return;
    }
    const double margin = bounds.diagonal() > 0 ? 0.06 * bounds.diagonal() : 100;
    setHome({bounds.low.real() - margin, bounds.high.real() + margin},
            {bounds.low.imag() - margin, bounds.high.imag() + margin});
}

// After an edit the old scene stays until the new strokes have been smoothed, so nothing flickers.
void StrokeCanvas::updateScene() {
    if (m_frame.request.source != m_editor.document().source())
        return;
    InkScene scene{
        .averages = m_frame.averages,
        .results = m_frame.results,
        .sheet = m_editor.sheet(),
        .drawing = {m_frame.request.source, &std::get<Strokes>(m_frame.request.source->data)},
        .selected = std::vector<bool>(m_editor.strokes().size()),
        .faded = m_frame.epicycles.has_value(),
        .isPicked = !m_editor.picked().empty() || m_editor.selection().size() > 1};
    if (m_originalShown)
        scene.originals = {m_frame.request.source, &m_editor.strokes()};
    for (const int stroke : m_editor.selection())
        scene.selected[stroke] = true;
    m_ink->setScene(std::move(scene));
    m_pick->setSceneCurrent(true);
}

void StrokeCanvas::updateNote() {
    if (!m_editor.strokes().empty() || m_pen->isDown())
        m_note->setText({});
    else if (m_tool == Tool::Pen)
        m_note->setText(tr("Draw here: a loop, a star, your name.\nA shaky hand is welcome."));
    else
        m_note->setText(tr("Choose the Pen to draw here."));
}

void StrokeCanvas::revealFocus() {
    const Stroke& stroke = m_editor.strokes()[m_editor.focus()];
    Bounds bounds;
    bounds.add(Bounds::of(stroke.points), m_editor.sheet().offsetOf(stroke.drawing));
    const Point centre = bounds.centre();
    if (xAxis->range().contains(centre.real()) && yAxis->range().contains(centre.imag()))
        return;
    xAxis->moveRange(centre.real() - xAxis->range().center());
    yAxis->moveRange(centre.imag() - yAxis->range().center());
    holdView();
}

bool StrokeCanvas::event(QEvent* event) {
    if (event->isPointerEvent())
        m_pen->setEventTime(static_cast<QPointerEvent*>(event)->timestamp());
    return PlotView::event(event);
}

// An ignored tablet event comes back as a mouse event, which serves every other tool.
void StrokeCanvas::tabletEvent(QTabletEvent* event) {
    const QPointF position = event->position();
    if (event->type() == QEvent::TabletPress && event->button() == Qt::LeftButton && !m_stylus &&
        axisRect()->rect().contains(position.toPoint())) {
        setFocus(Qt::MouseFocusReason);
        if (event->pointerType() == QPointingDevice::PointerType::Eraser) {
            m_stylus = Tool::Eraser;
            m_pick->startErasing(position);
        } else if (m_tool == Tool::Pen) {
            m_stylus = Tool::Pen;
        }
    }
    event->setAccepted(m_stylus.has_value());
    if (!m_stylus)
        return;
    const bool lifted = !event->buttons().testFlag(Qt::LeftButton);
    if (m_stylus == Tool::Pen)
        lifted ? m_pen->lift() : m_pen->touch(position, event->pressure());
    else
        lifted ? m_pick->release(position) : m_pick->drag(position);
    if (lifted)
        m_stylus.reset();
}

void StrokeCanvas::mousePressEvent(QMouseEvent* event) {
    if (!m_stylus)
        PlotView::mousePressEvent(event);
}

void StrokeCanvas::keyPressEvent(QKeyEvent* event) {
    constexpr double nudgePixels = 8;
    static const std::map<int, Point> directions = {{Qt::Key_Left, {-1, 0}},
                                                    {Qt::Key_Right, {1, 0}},
                                                    {Qt::Key_Up, {0, -1}},
                                                    {Qt::Key_Down, {0, 1}}};
    if (event->matches(QKeySequence::SelectAll))
        m_editor.selectAll();
    else if (event->modifiers().testFlag(Qt::ShiftModifier) && directions.contains(event->key()))
        m_editor.moveSelected(directions.at(event->key()) * nudgePixels / placementIn(*this).scale);
    else
        PlotView::keyPressEvent(event);
}

} // namespace phasor
