#include "ui/workspaces/image/views/picture_view.h"

#include "app/data/numbers.h"
#include "app/steps/own_units.h"
#include "app/steps/scope.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/image/readout.h"
#include "ui/workspaces/image/views/rulers.h"

#include <QKeyEvent>
#include <QPainterPath>

namespace phasor {
namespace {

constexpr int viewportGap = 8;
constexpr double mostPictureZoom = 64;

constexpr int leastRegionSide = 8;

int pixelRoom(const QFont& font, Qt::Edge edge, const ImageInfo& image) {
    return rulerRoom(font, edge,
                     rulerOf(image).unit != "px" ? "0.000"
                                                 : QString::number(std::max(image.height, 100)));
}

/// Outlines what is left alone, and tints it too while it is being painted.
void drawProtected(QPainter& painter, const std::vector<Protection>& protections, const Lens& lens,
                   const QRectF& visible, bool tints) {
    constexpr double screenPixelsPerSample = 2;
    const int factor = std::max(1, qRound(screenPixelsPerSample / lens.scale));
    const QRect part = QRectF(visible.topLeft() / factor, visible.size() / factor).toAlignedRect();
    if (protections.empty() || part.isEmpty())
        return;
    const auto effect =
        effectWithin(protections, {part.x(), part.y(), part.width(), part.height(), factor});
    QImage tint(part.size(), QImage::Format_ARGB32);
    auto* pixels = reinterpret_cast<QRgb*>(tint.bits());
    const std::size_t width = part.width();
    for (std::size_t i = 0; i < effect.size(); ++i) {
        const auto differs = [&](std::size_t other) {
            return (effect[i] < 0.5F) != (effect[other] < 0.5F);
        };
        const bool isEdge = (i % width > 0 && differs(i - 1)) || (i >= width && differs(i - width));
        pixels[i] = qRgba(60, 220, 140,
                          isEdge ? 230 : static_cast<int>((tints ? 80 : 14) * (1 - effect[i])));
    }
    painter.drawImage(lens.toScreen(QRectF(part.topLeft() * factor, part.size() * factor)), tint);
}

} // namespace

PictureView::PictureView(Document& document, const ToolChoice& choice, live::Viewer viewer)
    : ZoomView(viewer), m_document(document), m_choice(choice) {
    setAccessibleName(tr("Picture"));
    setAccessibleDescription(tr("The wheel, + and - zoom. The arrow keys pan, and Home fits. With "
                                "Shift, they move the wipe."));
    const auto follow = [this] {
        setWorld(QRectF(0, 0, image().width, image().height), mostPictureZoom);
    };
    follow();
    connect(&document, &Document::sourceChanged, this, follow);
    connect(&document, &Document::selectionChanged, this, &ZoomView::redrawOverlay);
    connect(&document, &Document::recipeChanged, this,
            [this, drawn = std::pair(shownProtections(), kept())]() mutable {
                if (const std::pair now(shownProtections(), kept());
                    std::exchange(drawn, now) != now)
                    redraw();
            });
}

QRect PictureView::kept() const {
    return keptBy(m_document.rows(), image().rectangle());
}

std::vector<Protection> PictureView::shownProtections() const {
    std::vector<Protection> shown;
    if (m_choice.paintsPicture())
        shown = m_document.recipe().scope.protections;
    if (const int row = m_document.selectedStep(); row >= 0)
        for (const Protection& area : m_document.rows()[row].scope.protections)
            shown.push_back(area);
    return shown;
}

const Crop* PictureView::selectedCrop() const {
    const int row = m_document.selectedStep();
    return row >= 0 && m_document.rows()[row].enabled ? m_document.rows()[row].as<Crop>() : nullptr;
}

std::optional<RectangleGrip> PictureView::cropGripAt(QPointF position) const {
    const Crop* crop = selectedCrop();
    const auto grip =
        crop != nullptr
            ? RectangleGrip::at(position, lensAt(position).toScreen(QRectF(crop->rectangle())))
            : std::nullopt;
    // Inside the crop, the wipe comes first.
    return grip && isOnWipe(position) && grip->edges.testFlags(Qt::LeftEdge | Qt::RightEdge)
               ? std::nullopt
               : grip;
}

void PictureView::setMode(Mode mode) {
    m_mode = mode;
    relayout();
}

void PictureView::showActualSize() {
    zoomTo(1 / devicePixelRatioF(), visibleWorld().center());
}

QList<QRect> PictureView::viewports() const {
    const QRect room = rect().adjusted(pixelRoom(font(), Qt::LeftEdge, image()), 10, -14,
                                       -pixelRoom(font(), Qt::BottomEdge, image()));
    if (m_mode != Mode::SideBySide)
        return {room};
    // Beside or above each other, whichever shows the image larger.
    const QSize beside((room.width() - viewportGap) / 2, room.height());
    const QSize above(room.width(), (room.height() - viewportGap) / 2);
    const auto fitted = [this](QSize size) {
        return world().size().scaled(size, Qt::KeepAspectRatio).width();
    };
    const bool stacks = fitted(above) > fitted(beside);
    const QRect first(room.topLeft(), stacks ? above : beside);
    return {first, first.translated(stacks ? QPoint(0, above.height() + viewportGap)
                                           : QPoint(beside.width() + viewportGap, 0))};
}

Area PictureView::wantedArea() const {
    // Steps let a small pan stay within what has been drawn.
    constexpr int step = 64;
    const int factor = std::max(1, static_cast<int>(1 / zoom() + 0.35));
    const auto whole = Area::whole(image().width, image().height, factor);
    const QRectF visible = visibleWorld();
    const auto down = [&](double at) {
        return std::max(0, static_cast<int>(at / factor - 8) / step * step);
    };
    const auto up = [&](double at, int most) {
        return std::min(most, (static_cast<int>(at / factor + 8) / step + 1) * step);
    };
    const int left = std::min(down(visible.left()), whole.width - 1);
    const int top = std::min(down(visible.top()), whole.height - 1);
    return {left, top, up(visible.right(), whole.width) - left,
            up(visible.bottom(), whole.height) - top, factor};
}

void PictureView::present(const ResultFrame& frame) {
    if (frame.area == Area::whole(image().width, image().height, frame.area.factor))
        m_overview = frame;
    const auto captions = [this] {
        return std::tuple(wipes(), m_shown.exact, m_shown.removed, m_shown.removedRange);
    };
    const auto before = captions();
    m_shown = frame;
    redrawPictures();
    if (captions() != before)
        redrawOverlay();
}

void PictureView::setResult(const Image& page, QPoint origin) {
    m_result = page;
    m_resultOrigin = origin;
    if (const auto& cursor = cursorPosition(); cursor && page.width > 0)
        emit readoutChanged(readoutAt(*cursor));
}

void PictureView::setOverlay(const QImage& overlay) {
    m_peakMap = overlay;
    redrawOverlay();
}

void PictureView::setRegion(const QRect& region) {
    m_region = region;
    redrawOverlay();
}

bool PictureView::wipes() const {
    return m_mode == Mode::Wipe && m_shown.result != m_shown.original;
}

std::vector<Layer> PictureView::layers() const {
    std::vector<Layer> layers;
    const auto add = [&](live::PicturePointer ResultFrame::*picture, int viewport,
                         const QRectF& clip) {
        for (const ResultFrame* source : {&m_overview, &m_shown}) {
            const bool isResult = picture == &ResultFrame::result;
            const Area& area = isResult ? source->resultArea : source->area;
            const QRectF part(QPointF(area.left, area.top) * area.factor +
                                  (isResult ? source->resultOrigin : QPoint()),
                              QSizeF(area.width, area.height) * area.factor);
            if (!(source->*picture) ||
                (source == &m_overview &&
                 (source->area == m_shown.area || source->resultOrigin != m_shown.resultOrigin ||
                  source->removed != m_shown.removed)))
                continue;
            layers.push_back({source->*picture, lens(viewport).toScreen(part), clip});
        }
    };
    QRectF result = frame(m_mode == Mode::SideBySide ? 1 : 0);
    if (wipes()) {
        add(&ResultFrame::original, 0, QRectF(result.topLeft(), QPointF(wipeX(), result.bottom())));
        result.setLeft(wipeX());
    } else if (m_mode == Mode::SideBySide) {
        add(&ResultFrame::original, 0, frame());
    }
    const int viewport = m_mode == Mode::SideBySide ? 1 : 0;
    if (kept() != image().rectangle()) {
        add(&ResultFrame::original, viewport, result);
        result &= lens(viewport).toScreen(QRectF(kept()));
    }
    if (!result.isEmpty())
        add(&ResultFrame::result, viewport, result);
    return layers;
}

void PictureView::paintMarks(QPainter& painter) {
    for (int viewport = 0; viewport < viewports().size(); ++viewport)
        drawAreas(painter, viewport);
    if (wipes())
        drawWipe(painter);
    drawCaptions(painter);
}

void PictureView::paintRulers(QPainter& painter) {
    const PixelSize pixel = rulerOf(image());
    const QRectF part = QTransform::fromScale(pixel.x, pixel.y).mapRect(visibleWorld());
    const int last = static_cast<int>(viewports().size()) - 1;
    for (int viewport = 0; viewport <= last; ++viewport) {
        const QRectF own = frame(viewport);
        if (own.bottom() + 1 > frame(last).bottom())
            drawRuler(painter, own,
                      {Qt::BottomEdge, part.left(), part.right(), Text::tr("x (%1)", pixel.unit)},
                      pixelRoom(font(), Qt::BottomEdge, image()));
        if (own.left() - 1 < frame().left())
            drawRuler(painter, own,
                      {Qt::LeftEdge, part.top(), part.bottom(), Text::tr("y (%1)", pixel.unit)},
                      pixelRoom(font(), Qt::LeftEdge, image()));
    }
}

void PictureView::drawAreas(QPainter& painter, int viewport) const {
    const Lens own = lens(viewport);
    painter.save();
    painter.setClipRect(frame(viewport));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    if (!m_peakMap.isNull())
        painter.drawImage(own.toScreen(world()), m_peakMap);
    drawProtected(painter, shownProtections(), own, visibleWorld(), m_choice.paintsPicture());
    drawCrop(painter, own);
    if (!m_region.isEmpty())
        drawOutlined(painter, Qt::white, 1,
                     [&] { painter.drawRect(own.toScreen(QRectF(m_region))); });
    if (const auto& cursor = cursorPosition(); cursor && m_choice.paintsPicture()) {
        const QPointF centre = own.toScreen(lensAt(*cursor).toWorld(*cursor));
        drawOutlined(painter, Qt::white, 1, [&] {
            painter.drawEllipse(centre, m_choice.brushRadius, m_choice.brushRadius);
        });
    }
    painter.restore();
}

void PictureView::drawCrop(QPainter& painter, const Lens& lens) const {
    if (kept() != image().rectangle()) {
        QPainterPath outside;
        outside.addRect(lens.toScreen(world()));
        outside.addRect(lens.toScreen(QRectF(kept())));
        painter.fillPath(outside,
                         withAlpha(theme().canvas, selectedCrop() != nullptr ? 0.6 : 0.85));
    }
    if (const Crop* crop = selectedCrop()) {
        const QRectF box = lens.toScreen(QRectF(crop->rectangle()));
        drawOutlined(painter, Qt::white, 1, [&] { painter.drawRect(box); });
        for (const QPointF corner :
             {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()})
            drawOutlined(painter, Qt::white, 3, [&] { painter.drawEllipse(corner, 2, 2); });
    }
}

void PictureView::drawWipe(QPainter& painter) const {
    const QPointF grip(wipeX(), frame().center().y());
    drawOutlined(painter, Qt::white, 1, [&] {
        painter.drawLine(QLineF(grip.x(), frame().top(), grip.x(), frame().bottom()));
    });
    painter.setBrush(QColor(20, 24, 30, 220));
    painter.drawEllipse(grip, 11, 11);
    painter.setPen(QPen(Qt::white, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const double side : {-1.0, 1.0})
        painter.drawPolyline(
            QPolygonF({grip + QPointF(3 * side, -3.5), grip + QPointF(6.5 * side, 0),
                       grip + QPointF(3 * side, 3.5)}));
}

void PictureView::drawCaptions(QPainter& painter) const {
    QRectF result = frame(m_mode == Mode::SideBySide ? 1 : 0);
    if (wipes() || m_mode == Mode::SideBySide) {
        QRectF original = frame();
        if (wipes()) {
            original.setRight(wipeX());
            result.setLeft(wipeX());
        }
        drawBadge(painter, original, Qt::AlignTop | Qt::AlignLeft, tr("Original"));
        drawBadge(painter, result, Qt::AlignTop | (wipes() ? Qt::AlignRight : Qt::AlignLeft),
                  tr("Result"));
    } else if (m_shown.removed) {
        drawBadge(painter, result, Qt::AlignTop | Qt::AlignLeft,
                  Text::tr("Removed, from −%1 to +%1", roundedNumber(m_shown.removedRange, 5)));
    }
    if (!m_peakMap.isNull())
        drawBadge(painter, frame(), Qt::AlignBottom | Qt::AlignLeft,
                  tr("Bright where the peak is strong"));
    if (!m_shown.exact)
        drawBadge(painter, result, Qt::AlignBottom | Qt::AlignRight, tr("Preview"));
}

QString PictureView::readoutAt(QPointF position) const {
    const QPointF point = lensAt(position).toWorld(position);
    const QPoint pixel(qFloor(point.x()), qFloor(point.y()));
    if (!visibleWorld().contains(point) || !world().toRect().contains(pixel))
        return {};
    return pixelReadout(image(), std::min(m_page, image().pages - 1), pixel) +
           resultReadout(m_result, pixel - m_resultOrigin);
}

bool PictureView::isOnWipe(QPointF position) const {
    const double reach = std::abs(position.y() - frame().center().y()) < 12 ? 12 : 5;
    return wipes() && std::abs(position.x() - wipeX()) <= reach;
}

std::optional<Qt::CursorShape> PictureView::cursorAt(QPointF position) const {
    if (m_choice.paintsPicture() || m_choice.tool == ImageTool::Region)
        return Qt::CrossCursor;
    if (const auto grip = cropGripAt(position))
        return grip->cursor();
    return isOnWipe(position) ? std::optional(Qt::SplitHCursor) : std::nullopt;
}

bool PictureView::press(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    if (m_choice.paintsPicture()) {
        m_stroke.emplace(m_document,
                         m_choice.protectsSelected ? BrushStroke::Target::SelectedSteps
                                                   : BrushStroke::Target::AllSteps,
                         m_choice.tool == ImageTool::Eraser, m_choice.brushRadius, lensAt(position),
                         position);
    } else if (m_choice.tool == ImageTool::Region) {
        m_grip = RectangleGrip::corner(position);
        setRegion({});
    } else if ((m_grip = cropGripAt(position))) {
        m_document.beginGesture();
    }
    redrawOverlay();
    return m_stroke || m_grip || isOnWipe(position);
}

void PictureView::drag(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    const QRect box =
        m_grip ? (lensAt(position).toWorld(m_grip->draggedTo(position)) & world()).toRect() &
                     image().rectangle()
               : QRect();
    if (m_stroke)
        m_stroke->moveTo(position);
    else if (!m_grip)
        setWipe((position.x() - frame().left()) / frame().width());
    else if (m_choice.tool == ImageTool::Region)
        setRegion(box);
    else if (!box.isEmpty() && selectedCrop() != nullptr)
        m_document.editStep(m_document.selectedStep(), tr("Move Crop"),
                            [&](Step& step) { step.action = Crop::of(box); });
}

void PictureView::release() {
    m_document.endGesture();
    m_stroke.reset();
    if (!std::exchange(m_grip, std::nullopt) || m_choice.tool != ImageTool::Region)
        return;
    if (std::min(m_region.width(), m_region.height()) < leastRegionSide)
        setRegion({});
    emit regionChosen(m_region);
}

void PictureView::setWipe(double share) {
    m_wipe = std::clamp(share, 0.0, 1.0);
    redraw();
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    if (event->modifiers().testFlag(Qt::ShiftModifier) &&
        (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        setWipe(m_wipe + (event->key() == Qt::Key_Left ? -0.05 : 0.05));
    else
        ZoomView::keyPressEvent(event);
}

} // namespace phasor
