#include "ui/workspaces/signal/waveform_pane.h"

#include "app/data/numbers.h"
#include "app/measure/uneven/observations.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/signal/time_overlay.h"

namespace phasor {
namespace {

/// A line across wide gaps would show what nobody measured.
std::vector<QPointF> dotsOf(const Curve& curve) {
    constexpr std::size_t mostDots = 20'000;
    const Trace trace = curve.traces->trace(curve.channel);
    const auto seen = isUneven(trace.channel()) && trace.channel().readings[0]->count <= mostDots
                          ? Observations::of(trace, {})
                          : std::nullopt;
    std::vector<QPointF> dots;
    for (std::size_t i = 0, count = seen && !seen->coverSpan() ? seen->size() : 0;
         seen && i < count; ++i)
        dots.emplace_back(curve.start + seen->places[i] / curve.rate, seen->values[i]);
    return dots;
}

/// Its unit. Channels that name none share a lane with the first that lies near them.
QString laneOf(const Curve& curve, const SignalModel& model) {
    if (!curve.look.unit.isEmpty())
        return curve.look.unit;
    const auto rangeOf = [&](std::size_t channel) {
        return model.original()->envelope(channel).extremes();
    };
    const Extremes own = curve.look.role == CurveLook::Role::OtherFile
                             ? curve.traces->envelope(curve.channel).extremes()
                             : rangeOf(curve.channel);
    for (const std::size_t c : model.settings().visible)
        if (const Extremes other = rangeOf(c);
            valueUnit(model.signal(), c).isEmpty() &&
            std::max(own.low - other.high, other.low - own.high) <=
                3 * std::max(own.high - own.low, other.high - other.low))
            return '\n' + QString::number(c);
    return {};
}

/// A complex channel's imaginary part takes a colour well away from its real part's.
QColor partColour(CurveLook look, int part) {
    if (part == 1) {
        look.index += 2;
        look.alone = false;
    }
    return look.colour();
}

} // namespace

WaveformPane::WaveformPane(SignalModel& model, Player& player, PlotView* plot)
    : Pane(Text::tr("Waveform"), plot), m_model(model), m_plot(plot),
      m_curves(new CurveLayer(plot)), m_lanes(new Lanes(plot)), m_legend(new PlotCaption(plot)),
      m_shown(choiceBox(Text::tr("Shown"),
                        Text::tr("What the plots and tables show, and what Play plays"),
                        {Text::tr("Result over original"), Text::tr("Original"), Text::tr("Result"),
                         Text::tr("Removed part")},
                        [&model](int index) {
                            model.set(&AnalyserSettings::shown, static_cast<Shown>(index));
                        })) {
    new TimeOverlay(plot, model, player);
    addControl(m_shown);
    QToolButton* play = iconButton("play", Text::tr("Play"));
    play->setToolTip(Text::tr("Play or stop what is shown (Space)"));
    play->setFocusPolicy(Qt::TabFocus);
    addControl(play);
    connect(play, &QToolButton::clicked, &player, &Player::toggle);
    connect(&player, &Player::playingChanged, play,
            [play, &player] { play->setIcon(icon(player.isPlaying() ? "stop" : "play")); });

    connect(&model, &SignalModel::curvesChanged, this, &WaveformPane::showCurves);
    connect(&model, &SignalModel::settingsChanged, this, &WaveformPane::showSettings);
    connect(plot, &PlotView::cursorMoved, this, &WaveformPane::readOut);
    connect(plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [&model](const QCPRange& range) {
                const auto sampleAt = [&](double time) {
                    return static_cast<std::size_t>(
                        std::clamp(model.axes().sampleAt(time), 0.0,
                                   static_cast<double>(model.signal().length())));
                };
                model.setViewed({sampleAt(range.lower), sampleAt(range.upper) + 2});
            });
    onThemeChange(this, [this] { showCurves(); });
}

QCPRange WaveformPane::timeRange() const {
    const SignalAxes& axes = m_model.axes();
    QCPRange range(axes.timeStart, axes.timeAt(static_cast<double>(m_model.signal().length() - 1)));
    for (const PlotSeries& series : m_series)
        range.expand(QCPRange(series.start,
                              series.start + series.step * static_cast<double>(series.size - 1)));
    return range;
}

void WaveformPane::showCurves() {
    const std::vector<Curve> curves = m_model.waveforms();
    m_series.clear();
    std::vector<CurveLook> looks;
    QStringList units;
    for (const Curve& curve : curves) {
        looks.emplace_back(curve.look).unit = laneOf(curve, m_model);
        units.insert(units.size(), curve.traces->trace(curve.channel).parts(), looks.back().unit);
        for (int part = curve.traces->trace(curve.channel).parts() - 1; part >= 0; --part)
            m_series.push_back(
                {curve.traces->signal().length(), curve.start, 1 / curve.rate,
                 [traces = curve.traces, &envelope = curve.traces->envelope(curve.channel, part)](
                     Stretch samples) { return envelope.extremes(samples); },
                 partColour(curve.look, part), true, dotsOf(curve)});
    }
    std::ranges::sort(looks, {}, &CurveLook::index);
    QStringList order;
    for (const CurveLook& look : looks)
        order << look.unit;
    order.removeDuplicates();
    showTimeAxis(*m_plot, m_model.axes());
    m_plot->setAxis(m_plot->yAxis, order.size() > 1 ? QString() : Text::tr("Value"),
                    order.value(0).section('\n', 0, 0));
    m_lanes->arrange(m_series, units, order);
    m_curves->setSeries(m_series);
    fitHeight();
    showLegend(curves);
    showSettings();
}

void WaveformPane::fitHeight() {
    Extremes range;
    for (const PlotSeries& series : m_series)
        range.include(series.range());
    if (range.empty())
        range = {-1, 1};
    const double room = 0.05 * (range.high - range.low);
    m_plot->setHome(timeRange(), m_lanes->count() > 1
                                     ? QCPRange(0, m_lanes->count())
                                     : QCPRange(range.low - room, range.high + room));
}

void WaveformPane::showLegend(const std::vector<Curve>& curves) {
    using Role = CurveLook::Role;
    std::vector<CurveLook> looks;
    QSet<QString> units;
    for (const Curve& curve : curves) {
        units << curve.look.unit;
        if (curve.look.role != Role::Behind || curve.channel == m_model.settings().channel)
            looks.push_back(curve.look);
    }
    std::ranges::sort(looks, [](const CurveLook& a, const CurveLook& b) {
        return std::pair(a.role == Role::Behind, a.index) <
               std::pair(b.role == Role::Behind, b.index);
    });
    std::vector<PlotCaption::Entry> entries;
    for (const CurveLook& look : looks) {
        QString name = nameWithUnit(look.name, units.size() > 1 ? look.unit : QString());
        if (look.role == Role::Front && m_model.showsPreview())
            name += ", " + Text::tr("preview");
        else if (look.role != Role::OtherFile && look.alone && m_model.shown() != Shown::Original)
            name += ", " + m_model.frontName();
        if (look.role == Role::Behind) {
            entries.push_back({Text::tr("original"), look.colour()});
        } else if (look.role != Role::OtherFile && m_model.signal().isComplex()) {
            entries.push_back({name + ": I", look.colour()});
            entries.push_back({"Q", partColour(look, 1)});
        } else {
            entries.push_back({name, look.colour()});
        }
    }
    m_legend->setEntries(std::move(entries));
}

void WaveformPane::showSettings() {
    m_shown->setCurrentIndex(static_cast<int>(m_model.settings().shown));
    m_shown->setVisible(!m_model.document().recipe().changesNothing());
    const auto& selection = m_model.settings().selection;
    const SignalAxes& axes = m_model.axes();
    setTitle(selection ? Text::tr("Waveform, %1 selected",
                                  axes.durationText(static_cast<double>(selection->size()) *
                                                    axes.timeStep))
                       : Text::tr("Waveform"));
}

void WaveformPane::readOut(double time) {
    const SignalAxes& axes = m_model.axes();
    const double sample = std::round(axes.sampleAt(time));
    if (!m_model.front() || sample < 0 ||
        sample >= static_cast<double>(m_model.signal().length())) {
        m_model.workspace().setReadout(axes.timeText(time));
        return;
    }
    const auto index = static_cast<std::size_t>(sample);
    QStringList parts = {m_model.signal().rate ? axes.timeText(axes.timeAt(sample))
                                               : Text::tr("sample %1", index)};
    for (const std::size_t c : m_model.settings().visible) {
        const Trace trace = m_model.front()->trace(c);
        const Extremes span = m_model.front()->envelope(c).extremes();
        const auto text = [&](int part) {
            const double value = trace.at(index, part);
            return withUnit(value, valueUnit(m_model.signal(), c),
                            std::max(4, digitsFor(value, (span.high - span.low) / 1000)));
        };
        parts << trace.channel().name + ": " +
                     (trace.parts() == 1 ? text(0) : Text::tr("I %1, Q %2", text(0), text(1)));
    }
    m_model.workspace().setReadout(parts.join("   "));
}

} // namespace phasor
