#include "ui/views/band_overlay.h"

#include "app/data/numbers.h"
#include "ui/theme/theme.h"
#include "ui/views/column_fill.h"

namespace phasor {
namespace {

constexpr double edgeReach = 7; ///< pixels

} // namespace

void BandOverlay::setSampling(const std::optional<Sampling>& sampling) {
    m_sampling = sampling;
    repaint();
}

void BandOverlay::setAutomaticCutoff(double cutoff) {
    m_automaticCutoff = cutoff;
    repaint();
}

void BandOverlay::setGain(std::function<double(double, double)> gain) {
    m_gain = std::move(gain);
    repaint();
}

const Sampling& BandOverlay::sampling() const {
    return m_sampling ? *m_sampling : m_document.sampling();
}

std::optional<Band> BandOverlay::shownBand(const Step& step) const {
    if (!step.enabled || !std::holds_alternative<Band>(step.action))
        return std::nullopt;
    Band band = std::get<Band>(step.action);
    if (std::exchange(band.automatic, false)) {
        if (!(m_automaticCutoff > 0))
            return std::nullopt;
        band.high = {m_automaticCutoff};
    }
    if (!sampling().understands(band.low.unit) || !sampling().understands(band.high.unit))
        return std::nullopt;
    return band;
}

std::vector<BandOverlay::Edge> BandOverlay::edges() const {
    std::vector<Edge> found;
    const std::vector<Step>& filters = m_document.rows();
    for (int index = 0; index < std::ssize(filters); ++index) {
        const auto band = !showsRow || showsRow(index) ? shownBand(filters[index]) : std::nullopt;
        for (const auto member : {&Band::low, &Band::high}) {
            if (!band || !(member == &Band::low ? band->usesLow() : band->usesHigh()))
                continue;
            const double frequency = sampling().toNative((*band).*member);
            found.push_back({index, member, frequency});
            if (xAxis()->range().lower < 0 && !isOneSided(*band))
                found.push_back({index, member, -frequency});
        }
    }
    return found;
}

bool BandOverlay::isOneSided(const Band& band) const {
    return band.hasTwoEdges() && sampling().isSigned();
}

Frequency BandOverlay::frequencyAt(QPointF position, const Band& band, const QString& unit) const {
    const QCPAxis* axis = xAxis();
    const double signedNative =
        std::clamp(axis->pixelToCoord(position.x()), axis->range().lower, axis->range().upper);
    const double native = std::max(std::abs(signedNative), sampling().binWidth() / 4);
    // No more digits than a pixel can tell apart.
    const double perPixel =
        std::abs(axis->pixelToCoord(position.x() + 1) - axis->pixelToCoord(position.x()));
    const auto digits =
        static_cast<int>(std::clamp(std::ceil(std::log10(native / perPixel)) + 1, 2.0, 12.0));
    Frequency frequency =
        sampling().express(isOneSided(band) ? std::copysign(native, signedNative) : native, unit);
    frequency.value = asShown(frequency.value, digits);
    return frequency;
}

std::optional<StepOverlay::Handle> BandOverlay::handleAt(QPointF position) const {
    const auto handle = [this](int row, Frequency Band::*member, Qt::CursorShape cursor) {
        const auto move = [this, member](Step& step, QPointF to) mutable {
            Band* band = step.as<Band>();
            if (band == nullptr)
                return;
            band->automatic = false;
            band->*member = frequencyAt(to, *band, (band->*member).unit);
            if (band->hasTwoEdges() && shownBand(step) &&
                sampling().toNative(band->low) > sampling().toNative(band->high)) {
                std::swap(band->low, band->high);
                member = member == &Band::low ? &Band::high : &Band::low;
            }
        };
        return Handle{row, cursor, tr("Move Cut-off"), move};
    };
    const auto distance = [&](const Edge& edge) {
        return std::abs(xAxis()->coordToPixel(edge.frequency) - position.x());
    };
    const std::vector<Edge> all = edges();
    if (const auto edge = std::ranges::min_element(all, {}, distance);
        edge != all.end() && distance(*edge) <= edgeReach)
        return handle(edge->step, edge->member, Qt::SizeHorCursor);
    if (!m_newBandType)
        return std::nullopt;
    Band band{*m_newBandType};
    if (band.usesLow())
        band.low = frequencyAt(position, band, {});
    if (band.usesHigh())
        band.high = frequencyAt(position + QPointF(band.usesLow() ? 24 : 0, 0), band, {});
    Handle fresh = handle(-1, band.usesHigh() ? &Band::high : &Band::low, Qt::CrossCursor);
    fresh.added = band;
    return fresh;
}

std::function<double(double, double)> BandOverlay::bandGain() const {
    std::vector<std::pair<Step, BandGain>> bands;
    for (const Step& step : m_document.rows())
        if (const auto band = shownBand(step))
            bands.emplace_back(step, BandGain(*band, sampling()));
    return [bands](double from, double to) {
        double gain = 1;
        for (const auto& [step, band] : bands)
            gain *= step.finish(band((from + to) / 2));
        return gain;
    };
}

void BandOverlay::draw(QCPPainter* painter) {
    const std::vector<Step>& filters = m_document.rows();
    if (std::ranges::none_of(filters,
                             [this](const Step& step) { return m_gain || shownBand(step); }))
        return;
    drawGain(painter);
    for (const Edge& edge : edges())
        drawEdge(painter, edge);
}

void BandOverlay::drawGain(QCPPainter* painter) const {
    const QCPAxis* axis = xAxis();
    const QRect area = clipRect();
    const auto gainOver = m_gain ? m_gain : bandGain();
    QPolygonF curve;
    ColumnFill veil(*painter, area);
    for (int x = area.left(); x <= area.right(); ++x) {
        const double gain =
            std::clamp(gainOver(axis->pixelToCoord(x), axis->pixelToCoord(x + 1)), 0.0, 1.0);
        if (gain < 0.99)
            veil.add(QRect(x, area.top(), 1, area.height()),
                     withAlpha(theme().mask, 0.09 * (1 - gain)));
        curve << QPointF(x, rowOfGain(gain));
    }
    painter->setAntialiasing(true);
    painter->setPen(QPen(theme().mask, 1));
    painter->drawPolyline(curve);
}

void BandOverlay::drawEdge(QCPPainter* painter, const Edge& edge) const {
    const QRect area = clipRect();
    const double x = std::round(xAxis()->coordToPixel(edge.frequency));
    if (!(x >= area.left() - edgeReach && x <= area.right() + edgeReach))
        return;
    const bool selected = edge.step == m_document.selectedStep();
    painter->setPen(QPen(withAlpha(theme().mask, selected ? 0.9 : 0.5), 1, Qt::DashLine));
    painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
    // The handle sits where the gain is one half.
    painter->setPen(QPen(theme().mask, 1.5));
    painter->setBrush(selected ? theme().mask : theme().canvas);
    painter->drawEllipse(QPointF(x, rowOfGain(0.5)), 5, 5);
}

} // namespace phasor
