#include "ui/workspaces/signal/spectrum_pane.h"

#include "app/data/numbers.h"
#include "app/measure/signal/spectrum_report.h"
#include "ui/panels/controls.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/signal/measurement_chooser.h"
#include "ui/workspaces/signal/notch_overlay.h"
#include "ui/workspaces/signal/spectrum_marks.h"

namespace phasor {
namespace {

constexpr int phaseChoice = 7;

PlotSeries seriesOf(const SpectrumCurve& curve, const AnalyserSettings& settings) {
    const Spectrum& spectrum = curve.plotted->spectrum();
    PlotSeries series{spectrum.size(),     spectrum.frequency(0), spectrum.spacing(), {},
                      curve.look.colour(), !settings.showsPhase()};
    if (settings.showsPhase())
        series.extremes = [plotted = curve.plotted](Stretch bins) { return plotted->phases(bins); };
    else
        series.extremes = [plotted = curve.plotted, scale = settings.options.scale](Stretch bins) {
            return plotted->levels(bins, scale);
        };
    return series;
}

/// The gain in a pixel. A notch narrower than the pixel is still drawn to its full depth.
std::function<double(double, double)> pixelGain(const SignalGain& gain, double frequencyScale) {
    std::vector<double> centres = gain.notchCentres();
    std::ranges::sort(centres);
    return [gain, centres, frequencyScale](double from, double to) {
        from /= frequencyScale;
        to /= frequencyScale;
        const auto centre = std::ranges::lower_bound(centres, from);
        return gain(centre != centres.end() && *centre < to ? *centre : (from + to) / 2);
    };
}

} // namespace

SpectrumPane::SpectrumPane(SignalModel& model, PlotView* plot)
    : Pane(Text::tr("Spectrum"), plot), m_model(model), m_plot(plot),
      m_curves(new CurveLayer(plot)), m_caption(new PlotCaption(plot)),
      m_bands(new BandOverlay(plot, model.document())),
      m_scale(choiceBox(
          Text::tr("Scale"),
          Text::tr("A sine of peak 1 reads 1 as amplitude, 0 dB peak and -3 dB RMS. Use "
                   "density for noise"),
          {Text::tr("Amplitude"), Text::tr("dB peak"), Text::tr("dB RMS"), Text::tr("RMS"),
           Text::tr("Power"), Text::tr("Density"), Text::tr("Per √Hz"), Text::tr("Phase")},
          [&model](int index) {
              model.change([&](AnalyserSettings& settings) {
                  settings.options.part =
                      index == phaseChoice ? SpectrumPart::Phase : SpectrumPart::Magnitude;
                  if (index == phaseChoice)
                      return;
                  settings.options.scale = static_cast<SpectrumScale>(index);
                  settings.logLevel = settings.options.scale >= SpectrumScale::Power;
              });
          })),
      m_logFrequency(
          headerSwitch(Text::tr("Log x"), Text::tr("Logarithmic frequency"),
                       Text::tr("Give each octave the same width"),
                       [&model](bool on) { model.set(&AnalyserSettings::logFrequency, on); })),
      m_logLevel(headerSwitch(Text::tr("Log y"), Text::tr("Logarithmic level"),
                              Text::tr("Give each factor of ten the same height"),
                              [&model](bool on) { model.set(&AnalyserSettings::logLevel, on); })) {
    m_notches = new NotchOverlay(plot, model);
    new SpectrumMarks(plot, model);
    leadWith(makeMeasurementChooser(model));
    addControl(m_logLevel);
    addControl(m_logFrequency);
    addControl(m_scale);
    connect(&model, &SignalModel::spectraChanged, this, &SpectrumPane::showSpectra);
    connect(&model, &SignalModel::settingsChanged, this, &SpectrumPane::showSettings);
    connect(&model, &SignalModel::curvesChanged, this, &SpectrumPane::showGain);
    connect(&model, &SignalModel::toolChanged, this, &SpectrumPane::followTool);
    connect(&model.document(), &Document::recipeChanged, this, &SpectrumPane::showGain);
    connect(m_bands, &StepOverlay::stepAdded, this,
            [&model] { model.workspace().tools().first()->trigger(); });
    connect(plot, &PlotView::cursorMoved, this, &SpectrumPane::readOut);
    onThemeChange(this, [this] { showSpectra(); });
}

void SpectrumPane::followTool() {
    const int band = static_cast<int>(m_model.tool()) - static_cast<int>(SignalTool::LowPass);
    const bool addsBands = band >= 0 && m_model.tool() <= SignalTool::BandStop;
    m_bands->setNewBandType(addsBands ? std::optional(static_cast<Band::Type>(band))
                                      : std::nullopt);
}

void SpectrumPane::showSettings() {
    const AnalyserSettings& settings = m_model.settings();
    m_scale->setCurrentIndex(settings.showsPhase() ? phaseChoice
                                                   : static_cast<int>(settings.options.scale));
    m_logFrequency->setChecked(settings.hasLogFrequency());
    m_logFrequency->setVisible(!settings.twoSided);
    m_logLevel->setChecked(settings.hasLogLevel());
    m_logLevel->setVisible(!settings.showsPhase() && !isDecibels(settings.options.scale));

    const auto axesFor =
        std::tuple(settings.options.scale, settings.showsPhase(), settings.hasLogLevel(),
                   settings.hasLogFrequency(), settings.twoSided, settings.options.envelope,
                   settings.options.conditioning.integrations);
    const auto before = std::exchange(m_axesFor, axesFor);
    if (before == axesFor)
        return;
    showSpectra();
    // Until there is a spectrum, a zoom can only have come from a project file.
    if (m_model.spectra().curves().empty())
        return;
    const bool sameFrequencies = std::get<3>(before) == std::get<3>(axesFor) &&
                                 std::get<4>(before) == std::get<4>(axesFor) &&
                                 std::get<5>(before) == std::get<5>(axesFor);
    m_plot->fit(sameFrequencies ? Qt::Vertical : Qt::Vertical | Qt::Horizontal);
}

void SpectrumPane::showSpectra() {
    const AnalyserSettings& settings = m_model.settings();
    const SignalAxes& axes = m_model.axes();
    std::vector<PlotSeries> series;
    QStringList units;
    for (const SpectrumCurve& curve : m_model.spectra().curves()) {
        series.push_back(seriesOf(curve, settings));
        const QString unit = scaleUnit(settings.options.scale, curve.look.unit, axes.frequencyUnit);
        if (!unit.isEmpty() && !units.contains(unit))
            units.prepend(unit);
    }
    if (const SpectrumCurve* measured = m_model.spectra().measured();
        measured != nullptr && !settings.showsPhase())
        if (const Spectrum& own = measured->plotted->spectrum(); own.falseAlarmLevel > 0)
            series.push_back(
                {own.size(), own.frequency(0), own.spacing(),
                 [level = own.toneValue(own.falseAlarmLevel, settings.options.scale)](Stretch) {
                     return Extremes{level, level};
                 },
                 theme().faintText});
    m_curves->setSeries(std::move(series));
    // The filters act on the signal's frequencies, not on its envelope's.
    m_bands->setVisible(!settings.options.envelope);
    m_notches->setVisible(!settings.options.envelope);
    if (const auto shaft = m_model.shaftSpeed())
        m_plot->setAxis(m_plot->xAxis, Text::tr("Order"), {}, settings.hasLogFrequency(),
                        1 / *shaft);
    else
        m_plot->setAxis(m_plot->xAxis, Text::tr("Frequency"), axes.frequencyUnit,
                        settings.hasLogFrequency(), 1, axes.centre);
    if (settings.showsPhase())
        m_plot->setAxis(m_plot->yAxis, Text::tr("Phase"), Text::tr("degrees"));
    else
        m_plot->setAxis(m_plot->yAxis, scaleLabel(settings.options.scale), units.join(", "),
                        settings.hasLogLevel());
    m_plot->setGainScale(settings.showsPhase()                ? GainScale::Amplitude
                         : isDecibels(settings.options.scale) ? GainScale::Decibels
                         : isSquared(settings.options.scale)  ? GainScale::Power
                                                              : GainScale::Amplitude);
    m_plot->setHome(frequencyRange(), levelRange());
    setTitle(settings.selection ? Text::tr("of the selection") : QString());
    showCaption();
}

QCPRange SpectrumPane::frequencyRange() const {
    double highest = m_model.axes().rate / 2;
    double lowest = highest / 4;
    for (const SpectrumCurve& curve : m_model.spectra().curves()) {
        highest = std::max(highest, curve.plotted->spectrum().rate / 2);
        lowest = std::min(lowest, curve.plotted->spectrum().resolution());
    }
    const AnalyserSettings& settings = m_model.settings();
    if (const SpectrumCurve* measured = m_model.spectra().measured();
        measured != nullptr && measured->plotted->spectrum().envelopeHigh != 0)
        highest = envelopeReach(measured->plotted->spectrum());
    if (settings.twoSided)
        return {-highest, highest};
    // A little room on the left keeps a peak in the first bin off the axis.
    return {settings.hasLogFrequency() ? 0.8 * lowest : 0, highest};
}

QCPRange SpectrumPane::levelRange() const {
    const AnalyserSettings& settings = m_model.settings();
    if (settings.showsPhase())
        return {-200, 200};
    // A result is drawn on the original's scale, so that the axis holds still under a drag.
    const bool hasOriginal =
        !m_model.spectra().curves().empty() &&
        m_model.spectra().curves().front().look.role == CurveLook::Role::Behind;
    const SpectrumScale scale = settings.options.scale;
    Extremes range;
    for (const SpectrumCurve& curve : m_model.spectra().curves()) {
        if (hasOriginal && curve.look.role == CurveLook::Role::Front)
            continue;
        const PlottedSpectrum& plotted = *curve.plotted;
        range.include({plotted.floor(scale), plotted.levels({}, scale).high});
        if (!plotted.peaks().empty())
            range.include(plotted.spectrum().toneValue(plotted.peaks().front().amplitude, scale));
    }
    constexpr double deepest = 160; // dB; below this lies only rounding
    const auto inDecibels = [&](double low, double high) {
        low = std::clamp(low - 10, high - deepest, high - 40);
        return QCPRange(low, high + 0.25 * (high - low));
    };
    if (isDecibels(scale))
        return range.empty() ? inDecibels(-90, 0) : inDecibels(range.low, range.high);
    if (!(range.high > 0))
        range = {1e-3, 1};
    if (!settings.hasLogLevel())
        return {0, 1.18 * range.high};
    const double perDecade = isSquared(scale) ? 10 : 20;
    const QCPRange levels =
        inDecibels(perDecade * std::log10(range.low), perDecade * std::log10(range.high));
    return {std::pow(10, levels.lower / perDecade), std::pow(10, levels.upper / perDecade)};
}

void SpectrumPane::showCaption() {
    const SpectrumCurve* measured = m_model.spectra().measured();
    if (measured == nullptr) {
        m_caption->setEntries({});
        return;
    }
    const Spectrum& spectrum = measured->plotted->spectrum();
    const SignalAxes& axes = m_model.axes();
    std::vector<PlotCaption::Entry> entries = {
        {Text::tr("Resolution %1", axes.shortFrequencyText(spectrum.resolution(), 4))},
        {Text::tr("Noise bandwidth %1", axes.shortFrequencyText(spectrum.noiseBandwidth, 4))}};
    if (spectrum.options.automaticWindow && spectrum.options.window != Window())
        entries.push_back({Text::tr("No taper, for a transient")});
    for (const auto& [name, value] : spectrum.method)
        entries.push_back({name.left(1).toUpper() + name.mid(1) + ": " + value});
    if (spectrum.falseAlarmLevel > 0)
        entries.push_back({Text::tr("1% false alarms"), theme().faintText});
    if (spectrum.options.detrend != Detrend::None && spectrum.method.empty())
        entries.push_back({Text::tr("Removed mean %1",
                                    complexText(spectrum.removedMean, measured->look.unit, 4))});
    m_caption->setEntries(std::move(entries));
}

void SpectrumPane::showGain() {
    m_bands->setSampling(m_model.axes().sampling);
    const std::optional<double> cutoff = m_model.automaticCutoff();
    m_bands->setAutomaticCutoff(cutoff.value_or(0));
    std::vector<Step> steps = m_model.document().rows();
    for (Step& step : steps)
        if (auto* band = step.as<Band>(); band != nullptr && band->automatic && cutoff) {
            band->automatic = false;
            band->high = m_model.axes().sampling.express(*cutoff);
        }
    m_gain = {};
    try {
        const SignalGain gain(steps, m_model.signal());
        const auto drawn = pixelGain(gain, m_model.axes().frequencyScale);
        m_bands->setGain(drawn);
        if (!gain.empty())
            m_gain = drawn;
    } catch (const Error&) {
        m_bands->setGain({}); // the filtering job reports the unit that does not fit
    }
}

void SpectrumPane::readOut(double frequency) {
    const QCPAxis* axis = m_plot->xAxis;
    const double x = axis->coordToPixel(frequency);
    const SpectrumCurve* measured = m_model.spectra().measured();
    // Beyond the measured curve's ends lies only another file's.
    const bool onCurve = std::abs(frequency) <= m_model.axes().rate / 2;
    frequency = drawnFrequencyAt(onCurve ? measured : nullptr, axis, x);
    const QString place = m_model.spectra().placeText(frequency);
    QStringList parts = {peakNear(measured, axis, x) ? Text::tr("Peak at %1", place) : place};
    if (frequency != 0)
        parts << Text::tr("period %1", m_model.axes().durationText(1 / std::abs(frequency)));
    if (onCurve)
        parts << m_model.spectra().levelText(frequency);
    m_model.workspace().setReadout(parts.join("   "));
}

} // namespace phasor
