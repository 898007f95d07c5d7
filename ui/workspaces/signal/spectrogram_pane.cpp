#include "ui/workspaces/signal/spectrogram_pane.h"

#include "ui/panels/controls.h"
#include "ui/workspaces/signal/curve_layer.h"
#include "ui/workspaces/signal/erase_overlay.h"
#include "ui/workspaces/signal/spectrogram_layer.h"
#include "ui/workspaces/signal/time_overlay.h"
#include "ui/workspaces/standard_exports.h"

#include <bit>

namespace phasor {
namespace {

constexpr int shortestFrameBits = 4;
constexpr int longestFrameBits = 15;

QStringList frameChoices() {
    QStringList choices = {Text::tr("Auto frames")};
    for (int bits = shortestFrameBits; bits <= longestFrameBits; ++bits)
        choices << Text::tr("%1 samples", 1 << bits);
    return choices;
}

} // namespace

SpectrogramPane::SpectrogramPane(SignalModel& model, Player& player, PlotView* plot)
    : Pane(Text::tr("Spectrogram"), plot), m_model(model), m_plot(plot),
      m_layer(new SpectrogramLayer(plot, model.axes())),
      m_lane(model.addLane(Text::tr("Drawing the spectrogram"),
                           [this] {
                               m_requested = {};
                               measure();
                           })),
      m_frames(choiceBox(
          Text::tr("Frame length"),
          Text::tr("Longer frames tell frequencies apart better, and shorter ones moments"),
          frameChoices(),
          [&model](int index) {
              model.set(&AnalyserSettings::frameLength,
                        index == 0 ? 0 : std::size_t{1} << (index - 1 + shortestFrameBits));
          })),
      m_log(headerSwitch(Text::tr("Log"), Text::tr("Logarithmic spectrogram"),
                         Text::tr("Give each octave the same height"), [this](bool on) {
                             m_model.set(&AnalyserSettings::logSpectrogram, on);
                             m_plot->fit(Qt::Vertical);
                         })) {
    new PlotCaption(plot);
    new TimeOverlay(plot, model, player);
    new EraseOverlay(plot, model);
    plot->moreLimits = [this] {
        Limit limit = numberLimit(Text::tr("Colours"), "dB");
        std::tie(limit.low, limit.high) = m_layer->range();
        limit.set = [this](std::optional<std::pair<double, double>> range) {
            m_model.set(&AnalyserSettings::colourRange, range);
        };
        return limit;
    };
    addControl(m_frames);
    addControl(m_log);
    connect(&model, &SignalModel::signalChanged, m_layer, &SpectrogramLayer::clear);
    connect(&model, &SignalModel::settingsChanged, this, &SpectrogramPane::showSettings);
    connect(&model, &SignalModel::curvesChanged, this, &SpectrogramPane::showSettings);
    connect(&model, &SignalModel::settled, this, &SpectrogramPane::measure);
    connect(plot, &QCustomPlot::afterReplot, this, &SpectrogramPane::measure);
    connect(plot, &PlotView::cursorMoved, this, &SpectrogramPane::readOut);
}

void SpectrogramPane::setTimeRange(const QCPRange& range) {
    m_timeRange = range;
    showSettings();
}

void SpectrogramPane::follow(const std::optional<QCPRange>& frequencies) {
    if (std::exchange(m_followed, frequencies) == frequencies)
        return;
    showSettings();
    m_plot->fit(Qt::Vertical);
}

void SpectrogramPane::showSettings() {
    const AnalyserSettings& settings = m_model.settings();
    const SignalAxes& axes = m_model.axes();
    const bool isComplex = m_model.signal().isComplex();
    const bool logarithmic = settings.logSpectrogram && !isComplex;
    const bool plain =
        m_model.signal().channels.size() == 1 && m_model.document().recipe().changesNothing();
    setTitle(plain ? Text::tr("Spectrogram")
                   : Text::tr("Spectrogram of %1", m_model.subjectName()));
    m_frames->setCurrentIndex(settings.frameLength == 0
                                  ? 0
                                  : std::countr_zero(settings.frameLength) - shortestFrameBits + 1);
    m_log->setChecked(logarithmic);
    m_log->setVisible(!isComplex);

    const double nyquist = axes.rate / 2;
    const double cycles =
        std::clamp(static_cast<double>(m_model.signal().length()) / 16, 4.0, 500.0);
    QCPRange frequencies(logarithmic ? nyquist / cycles : isComplex ? -nyquist : 0, nyquist);
    if (m_followed && m_followed->upper > frequencies.lower && m_followed->lower < nyquist)
        frequencies = {std::max(m_followed->lower, frequencies.lower),
                       std::min(m_followed->upper, nyquist)};
    if (logarithmic != (m_plot->yAxis->scaleType() == QCPAxis::stLogarithmic) ||
        m_plot->yAxis->label().isEmpty() || !m_model.original()) {
        showTimeAxis(*m_plot, axes);
        m_plot->setAxis(m_plot->yAxis, Text::tr("Frequency"), axes.frequencyUnit, logarithmic, 1,
                        axes.centre);
    }
    if (std::pair(m_timeRange, frequencies) != m_home) {
        m_home = {m_timeRange, frequencies};
        m_plot->setHome(m_timeRange, frequencies);
    }
    if (std::exchange(m_typedRange, settings.colourRange) != m_typedRange && m_shown) {
        m_rangeFor = {};
        showMeasured(m_requested, std::shared_ptr(m_shown));
    }
    measure();
}

SpectrogramView SpectrogramPane::viewInSight() const {
    const SignalAxes& axes = m_model.axes();
    const QCPRange time = m_plot->xAxis->range();
    const QCPRange frequency = m_plot->yAxis->range();
    SpectrogramView view{
        .firstSample = std::max(axes.sampleAt(time.lower), 0.0),
        .lastSample =
            std::min(axes.sampleAt(time.upper), static_cast<double>(m_model.signal().length() - 1)),
        .low = std::max(frequency.lower / axes.rate, m_model.signal().isComplex() ? -0.5 : 0),
        .high = std::min(frequency.upper / axes.rate, 0.5),
        .logarithmic = m_plot->yAxis->scaleType() == QCPAxis::stLogarithmic,
        .frameLength = m_model.settings().frameLength};
    const auto pixels = [&](const QCPAxis* axis, double from, double to) {
        return static_cast<int>(
            std::clamp(std::round(std::abs(axis->coordToPixel(to) - axis->coordToPixel(from)) *
                                  devicePixelRatioF()),
                       1.0, 8192.0));
    };
    view.columns =
        pixels(m_plot->xAxis, axes.timeAt(view.firstSample), axes.timeAt(view.lastSample));
    view.rows = pixels(m_plot->yAxis, view.low * axes.rate, view.high * axes.rate);
    return view;
}

void SpectrogramPane::measure() {
    const SharedTraces& traces = m_model.front();
    const SpectrogramView view = viewInSight();
    if (!traces || !m_plot->isVisible() ||
        !(view.lastSample > view.firstSample && view.high > view.low))
        return;
    const Request request{traces->serial(), m_model.settings().channel,
                          m_model.workspace().worker().engine(), view};
    if (request == m_requested)
        return;
    if (request == m_overview.first) {
        m_lane.cancel();
        m_requested = request;
        showMeasured(request, m_overview.second);
        return;
    }
    const auto samples = static_cast<std::size_t>(view.lastSample - view.firstSample);
    const bool otherCurve = std::get<0>(request) != std::get<0>(m_requested) ||
                            std::get<1>(request) != std::get<1>(m_requested);
    // A picture of something else must not stand under this title for long.
    if (otherCurve && SignalFilter::isLong(m_model.signal())) {
        m_lane.cancel();
        m_layer->clear();
        m_shown = nullptr;
    }
    if (m_model.shouldWait(samples / 4)) {
        m_requested = {};
        return;
    }
    m_requested = request;
    m_lane.run(
        [traces, view, channel = std::get<1>(request)](Job& job) {
            return std::make_shared<const Spectrogram>(
                measureSpectrogram(traces->trace(channel), view, job));
        },
        [this, request](const std::shared_ptr<const Spectrogram>& spectrogram) {
            showMeasured(request, spectrogram);
        });
}

void SpectrogramPane::showMeasured(const Request& request,
                                   const std::shared_ptr<const Spectrogram>& spectrogram) {
    constexpr double narrowestRange = 30; // dB
    constexpr double widestRange = 90;
    const SpectrogramView& view = spectrogram->view;
    const auto rangeFor = std::tuple(std::get<1>(request), m_model.shown() == Shown::Removed, view);
    const double high = 5 * std::ceil(spectrogram->highest / 5);
    const auto sameView = [](SpectrogramView a, const SpectrogramView& b) {
        a.columns = b.columns;
        a.rows = b.rows;
        return a == b;
    };
    if (m_typedRange)
        m_layer->setRange(m_typedRange->first, m_typedRange->second, levelUnit());
    else if (std::get<0>(rangeFor) != std::get<0>(m_rangeFor) || std::get<1>(rangeFor) ||
             std::get<1>(m_rangeFor) || !sameView(view, std::get<2>(m_rangeFor)) ||
             m_model.shown() == Shown::Original)
        m_layer->setRange(std::clamp(5 * std::floor(spectrogram->floor / 5.0), high - widestRange,
                                     high - narrowestRange),
                          high, levelUnit());
    m_rangeFor = rangeFor;
    const bool isOverview =
        view.lastSample - view.firstSample > static_cast<double>(m_model.signal().length()) - 2;
    if (isOverview)
        m_overview = {request, spectrogram};
    m_shown = spectrogram;
    m_layer->setSpectrogram(*spectrogram, isOverview);
}

std::size_t SpectrogramPane::frameLength() const {
    return m_shown ? m_shown->view.frameLength : m_model.settings().frameLength;
}

Export::Reporter SpectrogramPane::figure() const {
    const SignalAxes& axes = m_model.axes();
    const SpectrogramView seen = viewInSight();
    const double centre = seen.logarithmic ? 0 : axes.centre;
    Figure frame{.title = Text::tr("Spectrogram"),
                 .x = axes.timeAxis(),
                 .y = {Text::tr("Frequency"), axes.frequencyUnit, seen.logarithmic,
                       centre + seen.low * axes.rate, centre + seen.high * axes.rate}};
    frame.x.minimum = axes.timeAt(seen.firstSample);
    frame.x.maximum = axes.timeAt(seen.lastSample);
    if (frameLength() > 0)
        frame.subtitle =
            Text::tr("Hann window of %1",
                     axes.durationText(static_cast<double>(frameLength()) * axes.timeStep, 3));
    frame.pictureFor = [axes, centre, length = frameLength(), traces = m_model.front(),
                        channel = m_model.settings().channel,
                        scale = FigureAxis{Text::tr("Level"), levelUnit(), false,
                                           m_layer->range().first, m_layer->range().second}](
                           const FigureAxis& x, const FigureAxis& y, Job& job) {
        if (!traces)
            throw Error("the spectrogram is still being computed");
        const Signal& signal = traces->signal();
        // The figure spaces the rows itself, and needs more of them to stretch.
        const SpectrogramView view{.firstSample = std::max(axes.sampleAt(x.minimum.value()), 0.0),
                                   .lastSample = std::min(axes.sampleAt(x.maximum.value()),
                                                          static_cast<double>(signal.length() - 1)),
                                   .low = std::max((y.minimum.value() - centre) / axes.rate,
                                                   signal.isComplex() ? -0.5 : 0),
                                   .high = std::min((y.maximum.value() - centre) / axes.rate, 0.5),
                                   .columns = 2000,
                                   .rows = y.logarithmic ? 4000 : 1200,
                                   .frameLength = length};
        if (!(view.lastSample > view.firstSample && view.high > view.low))
            throw Error("the spectrogram has nothing in that range");
        Spectrogram measured = measureSpectrogram(traces->trace(channel), view, job);
        return FigurePicture{.width = measured.view.columns,
                             .height = measured.view.rows,
                             .values = std::move(measured.levels),
                             .xFirst = axes.timeAt(view.firstSample),
                             .xLast = axes.timeAt(view.lastSample),
                             .yFirst = centre + view.high * axes.rate,
                             .yLast = centre + view.low * axes.rate,
                             .scale = scale};
    };
    return [frame](Job& job) {
        Figure figure = frame;
        figure.picture = frame.pictureFor(frame.x, frame.y, job);
        return reporterOf(std::move(figure))(job);
    };
}

QString SpectrogramPane::levelUnit() const {
    return scaleUnit(SpectrumScale::Decibel,
                     valueUnit(m_model.signal(), m_model.settings().channel), {});
}

void SpectrogramPane::readOut(double time, double frequency) {
    const SignalAxes& axes = m_model.axes();
    QStringList parts = {m_model.signal().rate ? axes.timeText(time)
                                               : Text::tr("sample %1", std::lround(time)),
                         axes.frequencyText(axes.centre + frequency, axes.centre > 0 ? 9 : 4)};
    if (m_shown)
        if (const auto level = m_shown->levelAt(axes.sampleAt(time), frequency / axes.rate))
            parts << QString::number(*level, 'f', 1) + ' ' + levelUnit();
    m_model.workspace().setReadout(parts.join("   "));
}

} // namespace phasor
