#include "ui/views/band_overlay.h"

#include "app/data/numbers.h"
#include "app/document/document.h"
#include "ui/theme/theme.h"
#include "ui/views/column_fill.h"

namespace phasor {
namespace {

constexpr double edgeReach = 7; ///< pixels

} // namespace

BandOverlay::BandOverlay(PlotView* plot, Document& document)
    : PlotOverlay(plot), m_document(document) {
    connect(&document, &Document::recipeChanged, this, &PlotOverlay::repaint);
    connect(&document, &Document::selectionChanged, this, &PlotOverlay::repaint);
}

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

void BandOverlay::setNewBandType(std::optional<Band::Type> type) {
    m_newBandType = type;
}

const Sampling& BandOverlay::sampling() const {
    return m_sampling ? *m_sampling : m_document.sampling();
}

std::optional<Band> BandOverlay::shownBand(const Filter& filter) const {
    if (!filter.enabled || !std::holds_alternative<Band>(filter.shape))
        return std::nullopt;
    Band band = std::get<Band>(filter.shape);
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
    const std::vector<Filter>& filters = m_document.recipe().filters;
    for (int index = 0; index < std::ssize(filters); ++index) {
        const auto band = shownBand(filters[index]);
        for (const auto member : {&Band::low, &Band::high}) {
            if (!band || !(member == &Band::low ? band->usesLow() : band->usesHigh()))
                continue;
            const double frequency = sampling().toNative((*band).*member);
            found.push_back({index, member, frequency});
            if (parentPlot()->xAxis->range().lower < 0 && !isOneSided(*band))
                found.push_back({index, member, -frequency});
        }
    }
    return found;
}

std::optional<BandOverlay::Edge> BandOverlay::edgeAt(QPointF position) const {
    std::optional<Edge> nearest;
    double least = edgeReach;
    for (const Edge& edge : edges()) {
        const double distance =
            std::abs(parentPlot()->xAxis->coordToPixel(edge.frequency) - position.x());
        if (distance <= least) {
            least = distance;
            nearest = edge;
        }
    }
    return nearest;
}

bool BandOverlay::isOneSided(const Band& band) const {
    return band.hasTwoEdges() && sampling().isSigned();
}

Frequency BandOverlay::frequencyAt(QPointF position, const Band& band, const QString& unit) const {
    const QCPAxis* axis = parentPlot()->xAxis;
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
    frequency.value = parseNumber(roundedNumber(frequency.value, digits)).value_or(frequency.value);
    return frequency;
}

bool BandOverlay::press(QPointF position, Qt::KeyboardModifiers) {
    m_dragged = edgeAt(position);
    m_adding = !m_dragged && m_newBandType;
    if (!m_dragged && !m_adding)
        return false;
    m_document.beginGesture();
    if (m_adding) {
        Band band{*m_newBandType};
        const Frequency here = frequencyAt(position, band, {});
        if (band.usesLow())
            band.low = here;
        if (band.usesHigh())
            band.high = band.usesLow() ? frequencyAt(position + QPointF(24, 0), band, {}) : here;
        m_document.addFilter(band);
        m_dragged = {m_document.selectedFilter(), band.usesHigh() ? &Band::high : &Band::low, 0};
    }
    m_document.selectFilter(m_dragged->filter);
    return true;
}

void BandOverlay::drag(QPointF position) {
    m_document.editFilter(m_dragged->filter, tr("Move Cut-off"), [&](Filter& filter) {
        auto* band = std::get_if<Band>(&filter.shape);
        if (band == nullptr)
            return;
        band->automatic = false;
        band->*m_dragged->member = frequencyAt(position, *band, (band->*m_dragged->member).unit);
        if (band->hasTwoEdges() && shownBand(filter) &&
            sampling().toNative(band->low) > sampling().toNative(band->high)) {
            std::swap(band->low, band->high);
            m_dragged->member = m_dragged->member == &Band::low ? &Band::high : &Band::low;
        }
    });
}

void BandOverlay::release(QPointF) {
    m_dragged.reset();
    m_document.endGesture();
    if (m_adding)
        emit bandAdded();
}

std::optional<Qt::CursorShape> BandOverlay::cursorAt(QPointF position) const {
    if (edgeAt(position))
        return Qt::SizeHorCursor;
    return m_newBandType ? std::optional(Qt::CrossCursor) : std::nullopt;
}

std::function<double(double, double)> BandOverlay::bandGain() const {
    std::vector<std::pair<Filter, BandGain>> bands;
    for (const Filter& filter : m_document.recipe().filters)
        if (const auto band = shownBand(filter))
            bands.emplace_back(filter, BandGain(*band, sampling()));
    return [bands](double from, double to) {
        double gain = 1;
        for (const auto& [filter, band] : bands)
            gain *= filter.finish(band((from + to) / 2));
        return gain;
    };
}

void BandOverlay::draw(QCPPainter* painter) {
    const std::vector<Filter>& filters = m_document.recipe().filters;
    if (std::none_of(filters.begin(), filters.end(),
                     [this](const Filter& filter) { return m_gain || shownBand(filter); }))
        return;
    drawGain(painter);
    for (const Edge& edge : edges())
        drawEdge(painter, edge);
}

void BandOverlay::drawGain(QCPPainter* painter) const {
    const QCPAxis* axis = parentPlot()->xAxis;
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
    const double x = std::round(parentPlot()->xAxis->coordToPixel(edge.frequency));
    if (!(x >= area.left() - edgeReach && x <= area.right() + edgeReach))
        return;
    const bool selected = edge.filter == m_document.selectedFilter();
    painter->setPen(QPen(withAlpha(theme().mask, selected ? 0.9 : 0.5), 1, Qt::DashLine));
    painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
    // The handle sits where the gain is one half.
    painter->setPen(QPen(theme().mask, 1.5));
    painter->setBrush(selected ? theme().mask : theme().canvas);
    painter->drawEllipse(QPointF(x, rowOfGain(0.5)), 5, 5);
}

} // namespace phasor
