#include "ui/workspaces/image/analysis/region_view.h"

#include "app/analysis/image/profiles.h"
#include "app/data/numbers.h"
#include "ui/panels/labels.h"
#include "ui/workspaces/image/analysis/period_text.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace phasor {
namespace {

constexpr int regionInset = 8;

QString waveText(const Document& document, double fx, double fy) {
    return RegionView::tr("%1 at %2°")
        .arg(periodText(document, fx, fy))
        .arg(std::lround(directionDegrees(fx, fy)) % 180);
}

} // namespace

RegionView::RegionView(const Document& document)
    : m_document(document), m_text(noteLabel()),
      m_openButton(new QPushButton(tr("Open in a New Tab"))) {
    setAccessibleName(tr("Spectrum of the region"));
    setMouseTracking(true);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_openButton->setToolTip(tr("Study this region with every tool"));
    connect(m_openButton, &QPushButton::clicked, this, &RegionView::openRequested);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_openButton, 0, Qt::AlignLeft);
}

void RegionView::setSpectrum(RegionSpectrum spectrum) {
    m_spectrum = std::move(spectrum);
    const QRect& region = m_spectrum.region;
    QStringList lines{
        tr("From x %1, y %2. The spectrum spans ±0.5 cycles/px.").arg(region.x()).arg(region.y()),
        {},
        m_spectrum.peaks.empty() ? tr("No peak stands out.") : tr("Strongest peaks:")};
    for (const ImagePeak& peak :
         std::span(m_spectrum.peaks).first(std::min<std::size_t>(m_spectrum.peaks.size(), 3)))
        lines << tr("%1, amplitude %2")
                     .arg(waveText(m_document, peak.fx, peak.fy), roundedNumber(peak.amplitude, 3));
    m_text->setText(region.isEmpty() ? tr("Choose the Region tool and drag over the picture to see "
                                          "the spectrum of that part alone.")
                                     : lines.join('\n'));
    m_openButton->setVisible(!region.isEmpty());
    makeRoom();
    update();
}

QRect RegionView::square() const {
    const int side = m_spectrum.picture.isNull()
                         ? 0
                         : std::max(std::min(height() - 2 * regionInset, width() / 2), mostBins);
    return {regionInset, regionInset, side, side};
}

void RegionView::makeRoom() {
    layout()->setContentsMargins(square().right() + 12, regionInset, regionInset, regionInset);
}

void RegionView::paintEvent(QPaintEvent*) {
    QPainter(this).drawImage(square(), m_spectrum.picture);
}

void RegionView::resizeEvent(QResizeEvent*) {
    makeRoom();
}

void RegionView::mouseMoveEvent(QMouseEvent* event) {
    const QRectF area = square();
    // The origin is the middle of bin count / 2, rounded down.
    const auto frequencyAt = [](double share, int count) {
        return share - (std::floor(count / 2.0) + 0.5) / count;
    };
    if (!area.contains(event->position())) {
        emit readoutChanged({});
        return;
    }
    const double fx = frequencyAt((event->position().x() - area.left()) / area.width(),
                                  m_spectrum.region.width());
    const double fy = frequencyAt((event->position().y() - area.top()) / area.height(),
                                  m_spectrum.region.height());
    emit readoutChanged(fx == 0 && fy == 0 ? QString()
                                           : tr("period %1").arg(waveText(m_document, fx, fy)));
}

void RegionView::leaveEvent(QEvent*) {
    emit readoutChanged({});
}

} // namespace phasor
