#include "ui/help/pass_diagram.h"

#include "app/data/error.h"
#include "app/report/colour_map.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <bit>

namespace phasor {
namespace {

using PassKind = gpu::Radix2Pass::Kind;

/// The points of a line that the pass makes point `n` from.
std::vector<std::size_t> inputsOf(const gpu::Radix2Pass& pass, std::size_t n, std::size_t side) {
    if (pass.kind == PassKind::Butterfly)
        return {n, n ^ (pass.span / 2)};
    if (pass.kind == PassKind::Centre)
        return {n ^ (side / 2)};
    std::size_t reversed = 0;
    for (std::size_t bit = 1; bit < side; bit *= 2)
        reversed = 2 * reversed + ((n & bit) != 0 ? 1 : 0);
    return {reversed};
}

} // namespace

PassDiagram::PassDiagram() {
    setMinimumSize(640, 260);
    setAccessibleName(Text::tr("The textures and the butterfly diagram"));
}

void PassDiagram::setPasses(std::vector<gpu::Radix2Pass> passes) {
    m_passes = std::move(passes);
    showPass(0);
}

void PassDiagram::showPass(std::size_t index) {
    m_shown = index;
    update();
}

std::size_t PassDiagram::side() const {
    return static_cast<std::size_t>(std::lround(std::sqrt(m_passes.front().values.size())));
}

/// Grey while it holds the picture's own values, and then their size on a logarithmic scale.
QImage PassDiagram::pictureOf(std::size_t index) const {
    const auto count = static_cast<int>(side());
    std::vector<float> sizes;
    for (const gpu::Complex value : m_passes[index].values)
        sizes.push_back(std::abs(value));
    const auto [least, most] = std::ranges::minmax(sizes);
    const bool isPlain = index < 2;
    QImage image(count, count, QImage::Format_RGB32);
    for (int i = 0; i < count * count; ++i) {
        const int grey = most > least ? qRound(255 * (sizes[i] - least) / (most - least)) : 128;
        image.setPixel(
            i % count, i / count,
            isPlain ? qRgb(grey, grey, grey)
                    : colourMap().at(1 + std::log10(sizes[i] / (most + 1e-30) + 1e-9) / 3.5));
    }
    return image;
}

void PassDiagram::drawTextures(QPainter& painter, const QRectF& room) const {
    constexpr double gap = 44;
    const double line = fontMetrics().height() + 8;
    const double size = std::min((room.width() - gap) / 2, room.height() - line);
    const double top = room.center().y() - (size - line) / 2;
    const std::size_t drawn = m_shown % 2;
    for (const std::size_t texture : {0, 1}) {
        const QRectF area(room.center().x() + (texture == 0 ? -size - gap / 2 : gap / 2), top, size,
                          size);
        const bool isDrawn = texture == drawn;
        const QString name = texture == 0 ? "A" : "B";
        painter.fillRect(area, theme().canvas);
        if (isDrawn || m_shown > 0)
            painter.drawImage(area, pictureOf(isDrawn ? m_shown : m_shown - 1));
        painter.setPen(isDrawn ? QPen(theme().accent, 2) : QPen(theme().border, 1));
        painter.drawRect(area);
        painter.setPen(isDrawn ? theme().accent : theme().faintText);
        painter.drawText(QRectF(area.left(), top - line, size, line), Qt::AlignCenter,
                         isDrawn       ? Text::tr("Texture %1: drawn", name)
                         : m_shown > 0 ? Text::tr("Texture %1: read", name)
                                       : Text::tr("Texture %1: empty", name));
    }
    if (m_shown == 0)
        return;
    const double way = drawn == 1 ? 1 : -1;
    const QPointF tip(room.center().x() + 14 * way, top + size / 2);
    painter.setPen(QPen(theme().accent, 2.5, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF tail : {QPointF(28, 0), QPointF(9, 8), QPointF(9, -8)})
        painter.drawLine(tip, tip - QPointF(tail.x() * way, tail.y()));
}

void PassDiagram::drawFlow(QPainter& painter, const QRectF& room) const {
    const int axis = m_passes[m_shown].axis;
    const std::size_t count = side();
    std::vector<std::size_t> stages;
    for (std::size_t index = 1; index < m_passes.size(); ++index)
        if (m_passes[index].axis == axis)
            stages.push_back(index);
    const double line = fontMetrics().height() + 8;
    const QRectF area = room.adjusted(6, line + 4, -6, -4);
    const auto placeOf = [&](std::size_t column, std::size_t n) {
        return area.topLeft() +
               QPointF(area.width() * static_cast<double>(column) /
                           static_cast<double>(stages.size()),
                       area.height() * static_cast<double>(n) / static_cast<double>(count - 1));
    };
    painter.setPen(theme().faintText);
    painter.drawText(QRectF(room.topLeft(), QSizeF(room.width(), line)), Qt::AlignCenter,
                     axis == 0 ? Text::tr("The %1 points of each row", count)
                               : Text::tr("The %1 points of each column", count));
    for (std::size_t column = 0; column < stages.size(); ++column) {
        const bool isShown = stages[column] == m_shown;
        painter.setPen(isShown ? QPen(theme().accent, 1.3)
                               : QPen(withAlpha(theme().faintText, 0.3), 1));
        for (std::size_t n = 0; n < count; ++n)
            for (const std::size_t input : inputsOf(m_passes[stages[column]], n, count))
                painter.drawLine(placeOf(column, input), placeOf(column + 1, n));
    }
    painter.setPen(QPen(theme().faintText, 3.5, Qt::SolidLine, Qt::RoundCap));
    for (std::size_t point = 0; point < count * (stages.size() + 1); ++point)
        painter.drawPoint(placeOf(point / count, point % count));
}

void PassDiagram::paintEvent(QPaintEvent* /*event*/) {
    if (m_passes.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double split = 0.62 * width();
    drawTextures(painter, QRectF(2, 0, split - 20, height() - 2));
    drawFlow(painter, QRectF(split, 0, width() - split, height()));
}

} // namespace phasor
