#include "ui/workspaces/signal/lanes.h"

#include "app/data/numbers.h"
#include "ui/theme/theme.h"

namespace phasor {

void Lanes::arrange(std::vector<PlotSeries>& series, const QStringList& units,
                    const QStringList& order) {
    constexpr double margin = 0.08;
    m_count = std::max(1, static_cast<int>(order.size()));
    if (m_count == 1)
        return;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int lane = 0; lane < m_count; ++lane) {
        const auto isOwn = [&](std::size_t i) {
            return units[static_cast<qsizetype>(i)] == order[lane];
        };
        Extremes range;
        for (std::size_t i = 0; i < series.size(); ++i)
            if (isOwn(i))
                range.include(series[i].range());
        const double span =
            range.high > range.low ? range.high - range.low : std::max(1.0, std::abs(range.low));
        const auto placeOf = [middle = (range.low + range.high) / 2, span,
                              centre = m_count - lane - 0.5](double value) {
            return centre + (value - middle) / span * (1 - 2 * margin);
        };
        for (std::size_t i = 0; i < series.size(); ++i)
            if (isOwn(i)) {
                for (QPointF& dot : series[i].dots)
                    dot.setY(placeOf(dot.y()));
                series[i].extremes = [own = series[i].extremes, placeOf](Stretch samples) {
                    const Extremes found = own(samples);
                    return Extremes{placeOf(found.low), placeOf(found.high)};
                };
            }
        const QString unit = order[lane].section('\n', 0, 0);
        const double rough = span / (m_count > 3 ? 1.2 : 2);
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        const double step = decade * (rough >= 5 * decade ? 5 : rough >= 2 * decade ? 2 : 1);
        for (int i = 0; i < 8; ++i)
            if (const double value = (std::ceil(range.low / step) + i) * step + 0.0;
                value <= range.high)
                ticker->addTick(placeOf(value), withUnit(value, unit.size() > 4 ? QString() : unit,
                                                         digitsFor(value, step)));
    }
    yAxis()->setTicker(ticker);
    yAxis()->setLabel({});
}

void Lanes::draw(QCPPainter* painter) {
    painter->setPen(theme().border);
    for (int edge = 1; edge < m_count; ++edge)
        painter->drawLine(QLineF(clipRect().left(), yAxis()->coordToPixel(edge), clipRect().right(),
                                 yAxis()->coordToPixel(edge)));
}

} // namespace phasor
