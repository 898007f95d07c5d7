#include "ui/views/figure_plots.h"

#include "app/data/numbers.h"
#include "app/report/figure/marks.h"
#include "ui/theme/theme.h"
#include "ui/views/plot_view.h"

#include <QVBoxLayout>

namespace phasor {
namespace {

/// Of the values from `x.lower` to `x.upper`, or else of the places.
Extent extentOf(const Figure& panel, const FigureAxis& axis, const std::optional<QCPRange>& x) {
    Extent extent;
    for (const FigureCurve& curve : panel.curves)
        for (std::size_t i = 0; i < pointCount(curve); ++i)
            if (!x || x->contains(xOf(curve, i)))
                extent.include(x ? curve.y[i] : xOf(curve, i), axis);
    return extent.low <= extent.high ? extent : Extent{0.1, 1};
}

void addCurve(PlotView& plot, const FigureCurve& curve, const QColor& colour, bool logarithmic) {
    QVector<QCPGraphData> points;
    for (std::size_t i = 0; i < pointCount(curve); ++i)
        points.push_back(
            {xOf(curve, i),
             std::isfinite(curve.y[i]) && (curve.y[i] > 0 || !logarithmic) ? curve.y[i] : qQNaN()});
    QCPGraph* graph = plot.addGraph();
    graph->data()->set(points, !curve.dotted);
    graph->setName(curve.name);
    // A wide pen takes seconds on a long, jagged line.
    graph->setPen(
        QPen(colour, points.size() < 600 ? 1.6 : 1, curve.dashed ? Qt::DashLine : Qt::SolidLine));
    if (curve.dotted) {
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle({QCPScatterStyle::ssDisc, withAlpha(colour, 0.6), 3});
    }
    if (curve.name.isEmpty())
        graph->removeFromLegend();
}

void addMarker(PlotView& plot, const FigureMarker& marker, bool labelled) {
    auto* ring = new QCPItemTracer(&plot);
    ring->position->setCoords(marker.x, marker.y);
    ring->setStyle(QCPItemTracer::tsCircle);
    ring->setPen(theme().text);
    if (!labelled)
        return;
    auto* label = new QCPItemText(&plot);
    label->position->setParentAnchor(ring->position);
    label->position->setCoords(0, -5);
    label->setPositionAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    label->setFont(plot.xAxis->tickLabelFont());
    label->setColor(theme().text);
    label->setText(marker.label);
}

} // namespace

FigurePlots::FigurePlots() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    onThemeChange(this, [this] { draw(); });
}

PlotView& FigurePlots::plotAt(std::size_t index) {
    while (m_plots.size() <= index) {
        PlotView* plot = m_plots.emplace_back(new PlotView);
        plot->setMinimumHeight(60);
        static_cast<QVBoxLayout*>(layout())->addWidget(plot);
        connect(
            plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this, plot, own = m_plots.size() - 1](const QCPRange& range) {
                for (PlotView* other : m_plots)
                    if (other != plot && plot->isVisible() && other->xAxis->range() != range)
                        plot->isZoomed(Qt::Horizontal) ? other->setUserRange(other->xAxis, range)
                                                       : other->fit(Qt::Horizontal);
                fitHeight(own);
            },
            Qt::QueuedConnection);
        connect(plot, &PlotView::cursorMoved, this, &FigurePlots::readOut);
        connect(plot, &PlotView::cursorLeft, this, [this] { emit pointedAt({}); });
    }
    return *m_plots[index];
}

const Figure& FigurePlots::panelAt(std::size_t index) const {
    return index == 0 ? m_figure.value() : m_figure.value().below[index - 1];
}

void FigurePlots::setFigure(std::optional<Figure> figure) {
    const bool isAlike = figure && m_figure && figure->title == m_figure->title &&
                         figure->y.unit == m_figure->y.unit &&
                         figure->x.logarithmic == m_figure->x.logarithmic;
    m_figure = std::move(figure);
    for (std::size_t i = 0; !isAlike && i < m_plots.size(); ++i)
        m_plots[i]->fit();
    draw();
}

void FigurePlots::draw() {
    const std::size_t count = m_figure ? 1 + m_figure->below.size() : 0;
    for (std::size_t i = 0; i < std::max(count, m_plots.size()); ++i) {
        PlotView& plot = plotAt(i);
        plot.clearGraphs();
        plot.clearItems();
        plot.setVisible(i < count);
        if (!m_figure || i >= count)
            continue;
        const Figure& panel = panelAt(i);
        const bool isLowest = i + 1 == count;
        static_cast<QVBoxLayout*>(layout())->setStretch(static_cast<int>(i), i == 0     ? 10
                                                                             : isLowest ? 5
                                                                                        : 4);
        plot.setAccessibleName(panel.y.label);
        plot.setAxis(plot.xAxis, isLowest ? m_figure->x.label : QString(),
                     isLowest ? m_figure->x.unit : QString(), m_figure->x.logarithmic);
        plot.setAxis(plot.yAxis, panel.y.label, panel.y.unit, panel.y.logarithmic);
        plot.xAxis->setTickLabels(isLowest);
        plot.yAxis->setRangeReversed(panel.y.reversed);
        plot.axisRect()->setMinimumMargins(
            {fontMetrics().horizontalAdvance("-0.0000") + fontMetrics().height() + 8, 8, 14, 4});
        for (std::size_t c = 0; c < panel.curves.size(); ++c)
            addCurve(plot, panel.curves[c], theme().curve(c), panel.y.logarithmic);
        for (const FigureMarker& marker : panel.markers)
            addMarker(plot, marker, panel.markers.size() <= 8);
        plot.legend->setVisible(plot.legend->itemCount() > 0);
        fitHeight(i);
    }
}

void FigurePlots::fitHeight(std::size_t index) {
    if (!m_figure || index > m_figure->below.size())
        return;
    PlotView& plot = *m_plots[index];
    const FigureAxis& axis = panelAt(index).y;
    const Extent places = extentOf(*m_figure, m_figure->x, {});
    const QCPRange whole(m_figure->x.minimum.value_or(places.low),
                         m_figure->x.maximum.value_or(places.high));
    const Extent values =
        extentOf(panelAt(index), axis, plot.isZoomed(Qt::Horizontal) ? plot.xAxis->range() : whole);
    const double low = axis.logarithmic ? std::max(values.low, 1e-6 * values.high) : values.low;
    const auto beyond = [&](double share) {
        return axis.logarithmic ? low * std::pow(values.high / low, share)
                                : std::lerp(low, values.high, share);
    };
    plot.setHome(whole,
                 {axis.minimum.value_or(beyond(-0.05)), axis.maximum.value_or(beyond(1.14))});
}

void FigurePlots::readOut(double x) {
    if (!m_figure)
        return;
    QStringList parts{m_figure->x.label + ' ' + withUnit(x, m_figure->x.unit, 5)};
    for (std::size_t i = 0; i <= m_figure->below.size(); ++i)
        for (int c = 0; c < m_plots[i]->graphCount() && parts.size() < 7; ++c)
            if (const QCPGraph* graph = m_plots[i]->graph(c);
                graph->dataCount() > 0 && graph->lineStyle() != QCPGraph::lsNone)
                if (const double value =
                        graph->dataMainValue(std::min(graph->findBegin(x), graph->dataCount() - 1));
                    !std::isnan(value))
                    parts << (graph->name().isEmpty() ? panelAt(i).y.label : graph->name()) + ' ' +
                                 withUnit(value, panelAt(i).y.unit);
    emit pointedAt(parts.join("   "));
}

} // namespace phasor
