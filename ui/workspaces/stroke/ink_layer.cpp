#include "ui/workspaces/stroke/ink_layer.h"

#include "app/document/job_lane.h"
#include "ui/theme/theme.h"

namespace phasor {
namespace {

constexpr int guiPaintMilliseconds = 16;
/// A stroke is painted in one go, so a longer one than this could overrun that time.
constexpr std::size_t mostPointsOnGui = 3000;

void paintPaper(QPainter& painter, const std::optional<QRectF>& page, const InkPlacement& place,
                QSize size) {
    QRectF paper({}, size);
    if (page && !page->isEmpty()) {
        painter.fillRect(paper, QColor(0xd9dde3));
        paper &= QRectF(toPointF(place({page->left(), page->top()})),
                        toPointF(place({page->right(), page->bottom()})));
    }
    painter.fillRect(paper, Qt::white);
}

bool paintLooks(QPainter& painter, const InkScene& scene, const InkPlacement& place,
                const std::function<bool(const Stroke&)>& giveUp) {
    painter.setOpacity(scene.faded ? 0.3 : 1);
    for (std::size_t i = 0; i < scene.results->size();) {
        const auto shape = shapeFrom(*scene.results, i);
        if (std::ranges::any_of(shape, giveUp))
            return false;
        const Point offset =
            scene.sheet.offsetOf(shape.front().drawing) + (scene.selected[i] ? scene.shift : 0);
        paintShape(painter, shape, {place.scale, place(offset)}, Qt::black, screenInkWidth);
        i += shape.size();
    }
    paintCaptions(painter, scene.drawing->captions, place);
    painter.setOpacity(1);
    return true;
}

/// Null if `giveUp`, which is asked before each stroke, said so.
QImage paintInk(const InkScene& scene, const Theme& colours, const InkPlacement& place, QSize size,
                double pixelRatio, const std::function<bool(const Stroke&)>& giveUp) {
    QImage picture(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF visible = QRectF({}, size).adjusted(-8, -8, 8, 8);

    // A drawing with colours of its own was made for paper.
    const bool onPaper = scene.drawing && isForPaper(*scene.drawing);
    const QColor ground = onPaper ? Qt::white : colours.canvas;
    if (onPaper)
        paintPaper(painter, scene.drawing->page, place, size);
    // Blended rather than translucent, since a line's pieces overlap.
    const auto toned = [&](const QColor& colour) {
        const auto blend = [&](int ink, int paper) {
            return scene.faded ? (ink + 2 * paper) / 3 : ink;
        };
        return QColor(blend(colour.red(), ground.red()), blend(colour.green(), ground.green()),
                      blend(colour.blue(), ground.blue()));
    };
    const auto paintList = [&](const InkScene::List& list, const QColor& colour,
                               const QColor& selectedColour, double width, bool all = true) {
        for (std::size_t i = 0; list && i < list->size(); ++i) {
            const Stroke& stroke = (*list)[i];
            if (giveUp(stroke))
                return false;
            if (!all && !scene.selected[i])
                continue;
            const Point offset =
                scene.sheet.offsetOf(stroke.drawing) + (scene.selected[i] ? scene.shift : 0);
            const InkPlacement here{place.scale, place(offset)};
            const Bounds bounds = Bounds::of(stroke.points);
            const QRectF box(toPointF(here(bounds.low)), toPointF(here(bounds.high)));
            // Small shapes would clog at full width.
            const double thinning = std::clamp(bounds.diagonal() * place.scale / 120, 0.75, 1.0);
            if (visible.intersects(box.adjusted(-1, -1, 1, 1)))
                paintStroke(painter,
                            onPaper && !stroke.pressure.empty()
                                ? Stroke{.points = stroke.points, .closed = stroke.closed}
                                : stroke,
                            here, toned(scene.selected[i] ? selectedColour : colour),
                            width * thinning);
        }
        return true;
    };
    const QColor faint = onPaper ? QColor(0xb4bac4) : colours.original;
    const bool whole =
        paintList(scene.originals, faint, faint, 1) &&
        (onPaper ? paintLooks(painter, scene, place, giveUp) &&
                       paintList(scene.averages, colours.removed, colours.removed, 1.6) &&
                       (!scene.isPicked || paintList(scene.results, {}, colours.accent, 1.6, false))
                 : paintList(scene.averages, colours.removed, colours.removed, 1.6) &&
                       paintList(scene.results, colours.text, colours.accent, screenInkWidth));
    painter.end();
    return whole ? picture : QImage();
}

} // namespace

bool isForPaper(const Strokes& drawing) {
    return std::ranges::any_of(drawing.strokes,
                               [](const Stroke& stroke) { return stroke.look.has_value(); });
}

InkPlacement placementIn(const QCustomPlot& plot) {
    return {plot.axisRect()->width() / plot.xAxis->range().size(),
            {plot.xAxis->coordToPixel(0), plot.yAxis->coordToPixel(0)}};
}

InkLayer::InkLayer(PlotView* plot, JobLane& lane) : PlotLayer(plot), m_lane(lane) {
    onThemeChange(this, [this] { ++m_revision; });
}

void InkLayer::setScene(InkScene scene) {
    m_scene = std::move(scene);
    ++m_revision;
    replotSoon();
}

void InkLayer::draw(QCPPainter* painter) {
    const View view{placementIn(*parentPlot()), parentPlot()->viewport().size(),
                    parentPlot()->bufferDevicePixelRatio(), m_revision};
    if (view.size.isEmpty() || !(view.place.scale > 0))
        return;
    if (std::exchange(m_requested, view) != view)
        paintFor(view);
    if (m_picture.isNull())
        return;
    const double stretch = view.place.scale / m_painted.place.scale;
    painter->translate(toPointF(view.place.offset - m_painted.place.offset * stretch));
    painter->scale(stretch, stretch);
    painter->drawImage(0, 0, m_picture);
}

void InkLayer::paintFor(const View& view) {
    if (!m_slow) {
        const QDeadlineTimer deadline(guiPaintMilliseconds);
        const QImage picture = paintInk(
            m_scene, theme(), view.place, view.size, view.pixelRatio, [&](const Stroke& stroke) {
                return stroke.points.size() > mostPointsOnGui || deadline.hasExpired();
            });
        if (!picture.isNull()) {
            m_lane.cancel();
            m_picture = picture;
            m_painted = view;
            return;
        }
    }
    m_slow = true;
    m_lane.run(
        [scene = m_scene, colours = theme(), view](const Job& job) {
            const QDeadlineTimer quick(guiPaintMilliseconds / 2);
            QImage picture = paintInk(scene, colours, view.place, view.size, view.pixelRatio,
                                      [&](const Stroke&) {
                                          job.checkCancelled();
                                          return false;
                                      });
            return std::pair(std::move(picture), quick.hasExpired());
        },
        [this, view](const std::pair<QImage, bool>& painted) {
            std::tie(m_picture, m_slow) = painted;
            m_painted = view;
            replotSoon();
        });
}

} // namespace phasor
