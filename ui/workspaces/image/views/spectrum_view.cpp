#include "ui/workspaces/image/views/spectrum_view.h"

#include "app/pipeline/image/spectrum_print.h"
#include "app/pipeline/image/spectrum_probe.h"
#include "app/report/colour_map.h"
#include "app/report/table.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/image/readout.h"
#include "ui/workspaces/image/views/rulers.h"

namespace phasor {
namespace {

constexpr int barGap = 10;
constexpr int barWidth = 9;
constexpr double mostPixelsPerBin = 80;

int frequencyRoom(const QFont& font, Qt::Edge edge) {
    return rulerRoom(font, edge, edge == Qt::RightEdge ? "−100" : "−0.0025");
}

} // namespace

SpectrumView::SpectrumView(Document& document, const ToolChoice& choice, live::Viewer viewer)
    : ZoomView(viewer), m_document(document), m_choice(choice), m_editor(document, choice) {
    setAccessibleName(tr("Spectrum"));
    setAccessibleDescription(tr("The wheel, + and - zoom. The arrow keys pan, and Home fits."));
    const auto follow = [this] {
        const auto& image = m_document.image();
        setWorld({live::centredStart(image.width), live::centredStart(image.height), 1, 1},
                 mostPixelsPerBin * std::max(image.width, image.height));
    };
    follow();
    connect(&document, &Document::sourceChanged, this, follow);
    for (const auto changed : {&Document::recipeChanged, &Document::selectionChanged})
        connect(&document, changed, this, &ZoomView::redrawMarks);
}

QList<QRect> SpectrumView::viewports() const {
    return {rect().adjusted(frequencyRoom(font(), Qt::LeftEdge), 10,
                            -barGap - barWidth - frequencyRoom(font(), Qt::RightEdge),
                            -frequencyRoom(font(), Qt::BottomEdge))};
}

live::SpectrumView SpectrumView::wantedView() const {
    // Whole device pixels, so that each one's maximum is drawn as it is.
    const double ratio = devicePixelRatioF();
    const QRectF device = QTransform::fromScale(ratio, ratio).mapRect(frame());
    const QPoint first(qRound(device.left()), qRound(device.top()));
    const QSize size =
        QSize(qRound(device.right()) - first.x(), qRound(device.bottom()) - first.y())
            .expandedTo({1, 1});
    const QRectF part = lens().toWorld(QRectF(QPointF(first) / ratio, QSizeF(size) / ratio));
    return {part.left(), part.top(), part.right(), part.bottom(), size.width(), size.height()};
}

void SpectrumView::present(const LiveFrame& frame) {
    // The overlay is repainted only if it has to be, as this is on the path of every drag.
    if (m_editor.setAutomaticCutoff(frame.automaticCutoff))
        redrawMarks();
    if (!frame.spectrum)
        return;
    if (!m_shown || m_shown->style != frame.spectrum->style ||
        m_shown->probe != frame.spectrum->probe)
        redrawOverlay();
    if (!m_shown || m_shown->picture != frame.spectrum->picture)
        redrawPictures();
    m_shown = frame.spectrum;
    m_editor.setProbe(frame.spectrum->probe, frame.spectrum->view.slice);
}

void SpectrumView::setAxisUnit(const QString& unit) {
    if (std::exchange(m_axisUnit, unit) == unit)
        return;
    redrawOverlay();
    emit axisUnitChanged(unit);
}

void SpectrumView::setMarkedPeaks(const QList<QPointF>& frequencies) {
    m_markedPeaks = frequencies;
    if (frequencies.size() == 1 && !visibleWorld().contains(frequencies[0]) &&
        !visibleWorld().contains(-frequencies[0]))
        zoomTo(lens().scale, frequencies[0]);
    redrawOverlay();
}

std::vector<Layer> SpectrumView::layers() const {
    if (!m_shown)
        return {};
    const auto& view = m_shown->view;
    const QRectF part(QPointF(view.left, view.top), QPointF(view.right, view.bottom));
    return {{m_shown->picture, lens().toScreen(part), frame(), false}};
}

void SpectrumView::paintMarks(QPainter& painter) {
    if (!m_shown) {
        painter.setPen(theme().faintText);
        painter.drawText(frame(), Qt::AlignCenter, tr("Transforming…"));
        return;
    }
    painter.setClipRect(frame());
    const auto& cursor = cursorPosition();
    m_editor.draw(painter, lens(), cursor && frame().contains(*cursor) ? cursor : std::nullopt);
    for (const QPointF peak : m_markedPeaks)
        for (const int sign : {1, -1})
            drawOutlined(painter, Qt::white, 1.5,
                         [&] { painter.drawEllipse(lens().toScreen(sign * peak), 11, 11); });
}

PixelSize SpectrumView::axisScale() const {
    const Frequency one = m_document.sampling().express(1, m_axisUnit);
    const auto& size = m_document.image().pixelSize;
    const double down = one.value * (size && one.unit != "/px" ? size->x / size->y : 1);
    return {.x = one.value, .y = down, .unit = frequencyUnitText(one.unit)};
}

void SpectrumView::paintRulers(QPainter& painter) {
    const PixelSize scale = axisScale();
    const QRectF part = visibleWorld();
    drawRuler(painter, frame(),
              {Qt::BottomEdge, part.left() * scale.x, part.right() * scale.x,
               Text::tr("Frequency across (%1)", scale.unit)},
              frequencyRoom(font(), Qt::BottomEdge));
    drawRuler(painter, frame(),
              {Qt::LeftEdge, part.top() * scale.y, part.bottom() * scale.y,
               Text::tr("Frequency down (%1)", scale.unit)},
              frequencyRoom(font(), Qt::LeftEdge));
    if (m_shown)
        drawColourBar(painter);
}

void SpectrumView::drawColourBar(QPainter& painter) const {
    const SpectrumFrame& shown = m_shown.value();
    const QRectF bar(frame().right() + barGap, frame().top(), barWidth, frame().height());
    const auto& colours = colourMap(shown.style.shownColourMap()).colours;
    painter.drawImage(
        bar, QImage(reinterpret_cast<const uchar*>(colours.data()), 1, 256, QImage::Format_RGB32)
                 .transformed(QTransform::fromScale(1, -1)));

    const FigureAxis scale = colourBarOf(shown);
    const Ruler ruler{Qt::RightEdge, scale.maximum.value_or(1), scale.minimum.value_or(0),
                      nameWithUnit(scale.label, scale.unit)};
    drawRuler(painter, bar, ruler, frequencyRoom(font(), Qt::RightEdge));
}

QString SpectrumView::readoutAt(QPointF position) const {
    if (!m_shown || !frame().contains(position))
        return {};
    const QPointF frequency = lens().toWorld(position);
    return spectrumReadout(
        m_document.image(), frequency,
        m_shown->probe->strongest(frequency, 0.5 / lens().scale, m_shown->view.slice));
}

std::optional<Qt::CursorShape> SpectrumView::cursorAt(QPointF position) const {
    return frame().contains(position) ? m_editor.cursorAt(position, lens()) : std::nullopt;
}

bool SpectrumView::press(QPointF position, Qt::KeyboardModifiers modifiers) {
    return frame().contains(position) && m_editor.press(position, modifiers, lens());
}

void SpectrumView::drag(QPointF position, Qt::KeyboardModifiers modifiers) {
    m_editor.drag(position, modifiers, lens());
}

void SpectrumView::release() {
    if (m_editor.release())
        emit toolSpent();
}

} // namespace phasor
