#include "ui/workspaces/signal/spectrogram_layer.h"

#include "app/report/colour_map.h"
#include "ui/theme/theme.h"

namespace phasor {

void SpectrogramLayer::setRange(double low, double high, const QString& unit) {
    m_low = low;
    m_high = high;
    m_unit = unit;
}

void SpectrogramLayer::setSpectrogram(const Spectrogram& spectrogram, bool isOverview) {
    const SpectrogramView& view = spectrogram.view;
    m_newest = {view, colourMap().paint(spectrogram.levels, view.columns, m_low, m_high)};
    if (isOverview)
        m_overview = m_newest;
    replotSoon();
}

void SpectrogramLayer::clear() {
    // A replot asks for the spectrogram again, so a needless one would loop until that came.
    if (m_newest.image.isNull())
        return;
    m_overview = m_newest = {};
    replotSoon();
}

void SpectrogramLayer::draw(QCPPainter* painter) {
    if (m_newest.image.isNull())
        return;
    drawCaption(*painter);
    painter->setClipRect(parentPlot()->axisRect()->rect());
    drawPicture(*painter, m_overview);
    drawPicture(*painter, m_newest);
}

void SpectrogramLayer::drawPicture(QPainter& painter, const Picture& picture) const {
    const SpectrogramView& view = picture.view;
    const QCPAxis* time = xAxis();
    const QCPAxis* frequency = yAxis();
    if (picture.image.isNull() ||
        view.logarithmic != (frequency->scaleType() == QCPAxis::stLogarithmic))
        return;
    // The axis puts its lowest value on the plot's last row of pixels, not below it.
    const QRectF whole(QPointF(time->coordToPixel(m_axes.timeAt(view.firstSample)),
                               frequency->coordToPixel(view.high * m_axes.rate) + 1),
                       QPointF(time->coordToPixel(m_axes.timeAt(view.lastSample)),
                               frequency->coordToPixel(view.low * m_axes.rate) + 1));
    const QRectF target = whole.intersected(parentPlot()->axisRect()->rect());
    if (target.isEmpty())
        return;
    const QTransform toImage =
        QTransform::fromTranslate(-whole.left(), -whole.top()) *
        QTransform::fromScale(view.columns / whole.width(), view.rows / whole.height());
    painter.drawImage(target, picture.image, toImage.mapRect(target));
}

void SpectrogramLayer::drawCaption(QPainter& painter) const {
    constexpr int barWidth = 72;
    constexpr int gap = 5;
    const QRect area = parentPlot()->axisRect()->rect();
    QRect room(area.left(), 0, area.width(), area.top() - 2);
    painter.setFont(xAxis()->tickLabelFont());
    painter.setPen(theme().faintText);
    const auto writeAtRight = [&](const QString& text) {
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, text);
        room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(text) - gap);
    };
    writeAtRight(QString::number(std::lround(m_high)) + ' ' + m_unit);
    for (int x = 0; x < barWidth; ++x)
        painter.fillRect(room.right() - barWidth + x, room.center().y() - 3, 1, 8,
                         QColor(colourMap().at((x + 0.5) / barWidth)));
    room.setRight(room.right() - barWidth - gap);
    writeAtRight(QString::number(std::lround(m_low)));

    const auto length = static_cast<double>(m_newest.view.frameLength);
    const QString cell =
        Text::tr("Resolution %1 by %2", m_axes.durationText(length * m_axes.timeStep, 3),
                 m_axes.shortFrequencyText(m_axes.rate / length, 3));
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(cell, Qt::ElideRight, room.width() - gap));
}

} // namespace phasor
