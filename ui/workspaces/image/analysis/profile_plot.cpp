#include "ui/workspaces/image/analysis/profile_plot.h"

#include "app/data/numbers.h"
#include "app/document/document.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/image/readout.h"

namespace phasor {
namespace {

constexpr double widestLevelRange = 120; ///< dB; below lie rounding errors

double levelOf(double magnitude) {
    return 20 * std::log10(std::max(magnitude, 1e-30));
}

} // namespace

ProfilePlot::ProfilePlot(Kind kind, const Document& document) : m_kind(kind), m_document(document) {
    const bool radial = kind == Kind::Radial;
    setAccessibleName(radial ? tr("Radial profile") : tr("Angular profile"));

    const auto useMultiples = [](QCPAxis* axis, double step, int count) {
        auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
        ticker->setTickStep(step);
        ticker->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        ticker->setTickCount(count);
        axis->setTicker(ticker);
    };
    useMultiples(yAxis, 10, 4);
    yAxis->setLabel(tr("Level (dB)"));
    if (radial) {
        setFrequencyUnit("/px");
    } else {
        useMultiples(xAxis, 15, 4);
        xAxis->setLabel(tr("Angle (°)"));
    }
    setHome({0, radial ? 0.5 : 180}, {-60, 20});
    setPlottingHint(QCP::phFastPolylines);
    m_highest->setName(tr("Highest"));
    m_mean->setName(tr("Mean"));
    m_noise->setName(tr("Noise"));
    m_noise->removeFromLegend();
    legend->setVisible(true);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst, true);
    onThemeChange(this, [this] {
        m_highest->setPen(QPen(theme().original, 1));
        m_mean->setPen(QPen(theme().accent, 1));
        m_noise->setPen(QPen(theme().text, 1.5, Qt::DashLine));
        replotSoon();
    });
    connect(this, &PlotView::cursorMoved, this, &ProfilePlot::readOut);
    connect(this, &PlotView::cursorLeft, this, [this] { emit readoutChanged({}); });
    setGainScale(GainScale::Decibels);
}

void ProfilePlot::setFrequencyUnit(const QString& unit) {
    // Where pixels are not square, a ring of the profile has no one physical frequency.
    const auto& size = m_document.image().pixelSize;
    const bool square = size && std::abs(size->x / size->y - 1) < 1e-3;
    const Frequency one = m_document.sampling().express(1, square ? unit : "/px");
    m_unit = one;
    setAxis(xAxis, tr("Frequency"), frequencyUnitText(one.unit), false, one.value);
}

void ProfilePlot::setProfile(SpectrumProfile profile) {
    m_profile = std::move(profile);
    m_highest->data()->clear();
    m_mean->data()->clear();
    if (!m_profile.position.empty()) {
        const double top = levelOf(std::ranges::max(m_profile.maximum));
        const double bottom =
            std::max(levelOf(std::ranges::min(m_profile.mean)), top - widestLevelRange);
        for (std::size_t i = 0; i < m_profile.position.size(); ++i) {
            m_highest->addData(m_profile.position[i],
                               std::max(levelOf(m_profile.maximum[i]), bottom));
            m_mean->addData(m_profile.position[i], std::max(levelOf(m_profile.mean[i]), bottom));
        }
        const double room = std::max(top - bottom, 10.0);
        setHome({0, m_kind == Kind::Radial ? std::max(m_profile.position.back(), 0.5) : 180},
                {bottom - 0.05 * room, top + 0.3 * room});
    }
    replotSoon();
}

void ProfilePlot::setNoise(const SpectrumProfile& noise) {
    m_noise->data()->clear();
    for (std::size_t i = 0; i < noise.position.size(); ++i)
        m_noise->addData(noise.position[i], levelOf(noise.mean[i]));
    if (noise.position.empty())
        m_noise->removeFromLegend();
    else
        m_noise->addToLegend();
    replotSoon();
}

std::function<Table(const SpectrumProfile&)> ProfilePlot::tabulator() const {
    return [radial = m_kind == Kind::Radial, one = m_unit](const SpectrumProfile& profile) {
        Table table = profileTable(profile, radial ? "frequency (cycles/px)" : "angle (degrees)");
        const auto derive = [&](const QString& name, std::size_t from, const auto& convert) {
            table.columns.push_back({name,
                                     [value = table.columns[from].value, convert](std::size_t row) {
                                         return convert(value(row));
                                     },
                                     true});
        };
        if (radial && one.unit != "/px")
            derive(nameWithUnit("frequency", frequencyUnitText(one.unit)), 0,
                   [one](double perPixel) { return perPixel * one.value; });
        derive("mean level (dB)", 1, &levelOf);
        derive("highest level (dB)", 2, &levelOf);
        return table;
    };
}

Figure ProfilePlot::figure() const {
    const bool radial = m_kind == Kind::Radial;
    Figure figure{.title = accessibleName(),
                  .x = {radial ? tr("Frequency") : tr("Angle"),
                        radial ? frequencyUnitText(m_unit.unit) : "°"},
                  .y = {tr("Level"), "dB"}};
    for (const QCPGraph* graph : {m_highest, m_mean, m_noise}) {
        FigureCurve curve{.name = graph->name(),
                          .colour = graph == m_highest ? QColor(0xb4bac4) : QColor(),
                          .dashed = graph == m_noise};
        for (const QCPGraphData& point : *graph->data()) {
            curve.x.push_back(point.key * m_unit.value);
            curve.y.push_back(point.value);
        }
        if (!curve.y.empty())
            figure.curves.push_back(std::move(curve));
    }
    frame(figure);
    for (std::optional<double>* end : {&figure.x.minimum, &figure.x.maximum})
        if (*end)
            **end *= m_unit.value;
    return figure;
}

void ProfilePlot::readOut(double position) {
    const std::vector<double>& positions = m_profile.position;
    if (positions.empty())
        return;
    const auto index =
        std::ranges::min_element(positions, {},
                                 [position](double at) { return std::abs(at - position); }) -
        positions.begin();
    const double at = positions[index];
    const QString place = m_kind == Kind::Angular ? roundedNumber(at) + "°"
                          : at == 0               ? tr("0 cycles/px")
                                    : Text::tr("%1 cycles/px, period %2", roundedNumber(at),
                                               periodText(m_document.image(), at, 0));
    emit readoutChanged(Text::tr("%1, mean %2 dB, highest %3 dB", place,
                                 roundedNumber(levelOf(m_profile.mean[index]), 3),
                                 roundedNumber(levelOf(m_profile.maximum[index]), 3)));
}

} // namespace phasor
