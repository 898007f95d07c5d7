#include "ui/workspaces/signal/signal_model.h"

#include "ui/theme/theme.h"

#include <QFileInfo>

namespace phasor {
namespace {

std::vector<SharedSpectrum> spectraFor(const std::vector<Curve>& curves,
                                       const std::vector<SpectrumRequest>& requests,
                                       std::vector<SharedSpectrum> spectra, Job& job) {
    const auto missing =
        static_cast<std::size_t>(std::count(spectra.begin(), spectra.end(), nullptr));
    for (std::size_t i = 0, done = 0; i < spectra.size(); ++i)
        if (!spectra[i]) {
            Job step = stepOf(job, done++, missing);
            spectra[i] =
                std::make_shared<const PlottedSpectrum>(*curves[i].traces, requests[i], step);
        }
    return spectra;
}

/// Whether the strongest peak would be squeezed against the left edge of a linear axis.
bool suitsLogAxis(const PlottedSpectrum& plotted) {
    const Spectrum& spectrum = plotted.spectrum();
    return !spectrum.isComplex && !plotted.peaks().empty() &&
           plotted.peaks().front().frequency < spectrum.rate / 80;
}

} // namespace

QColor CurveLook::colour() const {
    if (role == Role::Behind)
        return alone ? withAlpha(theme().original, 0.75) : withAlpha(theme().curve(index), 0.28);
    if (role == Role::Removed && alone)
        return theme().removed;
    return alone && role == Role::Front ? theme().curve(index)
                                        : withAlpha(theme().curve(index), 0.82);
}

SignalModel::SignalModel(Workspace& workspace)
    : QObject(&workspace), m_workspace(workspace), m_filterLane(workspace.addLane(tr("Filtering"))),
      m_originalLane(addLane(tr("Preparing the waveform"), [this] { prepareOriginal(); })),
      m_spectrumLane(addLane(tr("Measuring the spectrum"), [this] { measureSpectra(); })),
      m_readingsLane(addLane(tr("Measuring"),
                             [this] {
                                 m_readingsOf = {};
                                 measureReadings();
                             })),
      m_signal(signalIn(document().source())), m_axes(*m_signal),
      m_engine(workspace.worker().engine()), m_settings(AnalyserSettings::usualFor(*m_signal)) {
    connect(&m_filterLane, &JobLane::failed, this, [this] { showFiltered({}); });
    connect(&m_filterLane, &JobLane::interrupted, this, [this] { showFiltered(m_filtered); });
    connect(&m_spectrumLane, &JobLane::succeeded, this,
            [this](const QStringList&, gpu::Engine engine, double milliseconds) {
                // With no filter, measuring is the live job.
                if (!m_filtered.result)
                    emit m_workspace.liveJobFinished(engine, milliseconds);
            });
    connect(&m_spectrumLane, &JobLane::failed, this, [this] { showSpectra({}); });
    connect(&m_spectrumLane, &JobLane::interrupted, this, [this] { showSpectra({}); });
    connect(&document(), &Document::gestureEnded, this, &SignalModel::settled);
    connect(this, &SignalModel::settled, this, &SignalModel::measureReadings);
}

JobLane& SignalModel::addLane(const QString& label, const std::function<void()>& again) {
    JobLane& lane = m_workspace.addLane(label);
    connect(&lane, &JobLane::interrupted, this, [this, label, again] {
        m_workspace.notices().post({tr("%1 was cancelled.").arg(label), Notice::Level::Warning,
                                    tr("Start Again"), again, label});
    });
    connect(&lane, &JobLane::succeeded, this,
            [this, label] { m_workspace.notices().dismiss(label); });
    return lane;
}

void SignalModel::refresh() {
    if (!m_live || m_signal != signalIn(document().source()))
        adoptSource();
    if (std::exchange(m_engine, m_workspace.worker().engine()) != m_engine) {
        m_knownSpectra.clear();
        m_readingsOf = {};
    }
    filter();
}

void SignalModel::adoptSource() {
    const double oldRate = m_axes.rate;
    const bool replaced = m_live != nullptr;
    m_signal = signalIn(document().source());
    m_axes = SignalAxes(*m_signal);
    m_live = m_workspace.worker().own<LiveSignal>(document().source());
    for (JobLane* lane : {&m_filterLane, &m_spectrumLane, &m_readingsLane})
        lane->cancel();
    m_original = nullptr;
    m_filtered = {};
    m_spectra.clear();
    m_readings.reset();
    for (std::optional<double>* frequency :
         {&m_settings.chosenPeak, &m_settings.cursors.front(), &m_settings.cursors.back()})
        if (*frequency)
            **frequency *= m_axes.rate / oldRate;
    m_settings.fitTo(*m_signal);
    prepareOriginal();
    if (replaced)
        emit signalChanged();
    emit settingsChanged();
    emit curvesChanged();
    emit spectraChanged();
    emit readingsChanged();
}

void SignalModel::prepareOriginal() {
    m_originalLane.run(
        [signal = m_signal](Job& job) {
            return std::make_shared<const SignalTraces>(signal, nullptr, job);
        },
        [this](SharedTraces traces) {
            m_original = std::move(traces);
            showCurves();
        });
}

void SignalModel::filter() {
    m_awaitingLongResult = SignalFilter::isLong(*m_signal) && !document().recipe().changesNothing();
    if (m_awaitingLongResult && m_filtered.result) {
        // There may be no room for two results, so the old one goes first.
        m_spectrumLane.cancel();
        m_readingsLane.cancel();
        m_readingsOf = {};
        m_filtered = {};
        showCurves();
    }
    m_filterLane.run([live = m_live, recipe = document().recipe()](
                         Job& job) { return live->filtered(recipe, job); },
                     [this](FilteredTraces filtered) { showFiltered(std::move(filtered)); });
}

void SignalModel::showFiltered(FilteredTraces filtered) {
    m_filtered = std::move(filtered);
    m_awaitingLongResult = m_awaitingLongResult && m_filterLane.isBusy();
    showCurves();
}

void SignalModel::showCurves() {
    measureSpectra();
    emit curvesChanged();
    measureReadings();
}

void SignalModel::change(const std::function<void(AnalyserSettings&)>& edit) {
    const AnalyserSettings before = m_settings;
    edit(m_settings);
    m_settings.fitTo(*m_signal);
    if (m_settings == before) {
        emit settingsChanged(); // so that a control that asked for the impossible goes back
        return;
    }
    const auto curvesOf = [](const AnalyserSettings& s) {
        return std::tie(s.shown, s.visible, s.channel);
    };
    const auto measureOf = [](const AnalyserSettings& s) {
        return std::tie(s.selection, s.options, s.automaticSegment, s.twoSided);
    };
    if (curvesOf(before) != curvesOf(m_settings)) {
        showCurves();
    } else if (measureOf(before) != measureOf(m_settings)) {
        measureSpectra();
        measureReadings();
    }
    emit settingsChanged();
}

void SignalModel::setTool(SignalTool tool) {
    m_tool = tool;
    emit toolChanged();
}

void SignalModel::setDragging(bool dragging) {
    m_dragging = dragging;
    if (!dragging)
        emit settled();
}

bool SignalModel::shouldWait(std::size_t samples) const {
    constexpr std::size_t quickSamples = std::size_t{1} << 18;
    return m_awaitingLongResult ||
           (samples > quickSamples && (m_dragging || document().inGesture()));
}

void SignalModel::setOtherFiles(std::vector<OtherFile> files) {
    m_otherFiles = std::move(files);
    showCurves();
}

SpectrumOptions SignalModel::optionsFor(const Signal& signal, std::size_t samples) const {
    SpectrumOptions options = m_settings.options;
    // Sound changes as it goes, so an average says more than one long transform.
    const bool isSound = signal.audioFormat != 0;
    const std::size_t longestWhole = std::size_t{1} << (isSound ? 18 : 21);
    if (m_settings.showsPhase())
        options.segment = 0;
    else if (m_settings.automaticSegment)
        options.segment = samples > longestWhole ? std::size_t{1} << (isSound ? 15 : 20) : 0;
    if (options.segment >= samples)
        options.segment = 0;
    return options;
}

SpectrumOptions SignalModel::spectrumOptions() const {
    return optionsFor(*m_signal, stretch().size());
}

Shown SignalModel::shown() const {
    return m_filtered.result ? m_settings.shown : Shown::Original;
}

QString SignalModel::frontName() const {
    const QString names[] = {tr("result"), tr("original"), tr("result"), tr("removed part")};
    return names[static_cast<int>(shown())];
}

QString SignalModel::subject() const {
    const QString& name = m_signal->channels[m_settings.channel].name;
    if (m_signal->channels.size() == 1)
        return tr("the %1").arg(frontName());
    return m_filtered.result ? name + ", " + frontName() : name;
}

const SharedTraces& SignalModel::front() const {
    if (shown() == Shown::Original)
        return m_original;
    return shown() == Shown::Removed ? m_filtered.removed : m_filtered.result;
}

std::optional<double> SignalModel::automaticCutoff() const {
    const std::vector<Filter>& asked = document().recipe().filters;
    for (std::size_t i = 0; asked.size() == m_filtered.filters.size() && i < asked.size(); ++i) {
        const auto* band = std::get_if<Band>(&asked[i].shape);
        const auto* settledBand = std::get_if<Band>(&m_filtered.filters[i].shape);
        if (band != nullptr && band->automatic && asked[i].enabled && settledBand != nullptr &&
            !settledBand->automatic && m_axes.sampling.understands(settledBand->high.unit))
            return m_axes.sampling.toNative(settledBand->high);
    }
    return std::nullopt;
}

std::vector<Curve> SignalModel::curves() const {
    using Role = CurveLook::Role;
    std::vector<Curve> found;
    if (!m_original)
        return found;
    std::vector<std::size_t> order(m_settings.visible.rbegin(), m_settings.visible.rend());
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t c) { return c != m_settings.channel; });
    const auto addOwn = [&](const SharedTraces& traces, Role role) {
        for (const std::size_t c : order)
            found.push_back({{m_signal->channels[c].name, valueUnit(*m_signal, c), role, c,
                              order.size() == 1, role != Role::Behind && c == m_settings.channel},
                             traces,
                             c,
                             m_axes.timeStart,
                             m_axes.rate});
    };
    if (shown() == Shown::ResultOverOriginal)
        addOwn(m_original, Role::Behind);
    addOwn(front(), shown() == Shown::Removed ? Role::Removed : Role::Front);

    std::size_t colour = m_signal->channels.size();
    for (const OtherFile& file : m_otherFiles) {
        const Signal& other = file.traces->signal();
        const double rate = plottedRate(other, *m_signal);
        const SignalAxes own(other);
        for (std::size_t c = 0; rate > 0 && c < file.shownChannels(); ++c) {
            QString name = QFileInfo(file.path).fileName();
            if (other.channels.size() > 1)
                name += ": " + other.channels[c].name;
            found.push_back({{name, valueUnit(other, c), Role::OtherFile, colour++},
                             file.traces,
                             c,
                             own.timeUnit == m_axes.timeUnit ? own.timeStart : m_axes.timeStart,
                             rate});
        }
    }
    return found;
}

void SignalModel::measureSpectra() {
    const std::vector<Curve> wanted = curves();
    std::vector<SpectrumRequest> requests;
    std::vector<SharedSpectrum> known;
    for (const Curve& curve : wanted) {
        const Signal& own = curve.traces->signal();
        const Stretch part =
            curve.look.role == CurveLook::Role::OtherFile ? Stretch{0, own.length()} : stretch();
        SpectrumRequest request{
            curve.traces->serial(),       curve.channel, curve.rate,
            optionsFor(own, part.size()), part,          m_settings.twoSided || own.isComplex()};
        request.options.scale = {};
        const auto found =
            std::find_if(m_knownSpectra.begin(), m_knownSpectra.end(),
                         [&](const SharedSpectrum& old) { return old->request() == request; });
        known.push_back(found != m_knownSpectra.end() ? *found : nullptr);
        requests.push_back(request);
    }
    std::vector<SpectrumCurve> looks;
    looks.reserve(wanted.size());
    for (const Curve& curve : wanted)
        looks.push_back({curve.look});
    auto show = [this, looks](const std::vector<SharedSpectrum>& spectra) mutable {
        for (std::size_t i = 0; i < spectra.size(); ++i)
            looks[i].plotted = spectra[i];
        showSpectra(std::move(looks));
    };
    if (std::find(known.begin(), known.end(), nullptr) == known.end()) {
        m_spectrumLane.cancel();
        show(known);
        return;
    }
    m_spectrumLane.run(
        [wanted, requests, known](Job& job) { return spectraFor(wanted, requests, known, job); },
        show);
}

void SignalModel::showSpectra(std::vector<SpectrumCurve> spectra) {
    m_spectra = std::move(spectra);
    const SpectrumCurve* measured = measuredSpectrum();
    // Spectra that only the choice of curves has put out of view stay known.
    std::erase_if(m_knownSpectra, [&](const SharedSpectrum& old) {
        const SpectrumRequest& was = old->request();
        const auto isFrom = [&](const SharedTraces& traces) {
            return traces && traces->serial() == was.traces;
        };
        return measured == nullptr || was.options != measured->plotted->request().options ||
               was.stretch != measured->plotted->request().stretch ||
               !(isFrom(m_original) || isFrom(m_filtered.result) || isFrom(m_filtered.removed));
    });
    for (const SpectrumCurve& curve : m_spectra)
        if (std::find(m_knownSpectra.begin(), m_knownSpectra.end(), curve.plotted) ==
            m_knownSpectra.end())
            m_knownSpectra.push_back(curve.plotted);
    if (measured != nullptr && !m_settings.logFrequency) {
        m_settings.logFrequency = suitsLogAxis(*measured->plotted);
        emit settingsChanged();
    }
    emit spectraChanged();
}

const SpectrumCurve* SignalModel::measuredSpectrum() const {
    for (const SpectrumCurve& curve : m_spectra)
        if (curve.look.measured)
            return &curve;
    return nullptr;
}

std::optional<std::size_t> SignalModel::chosenPeak() const {
    const SpectrumCurve* measured = measuredSpectrum();
    if (measured == nullptr || measured->plotted->peaks().empty())
        return std::nullopt;
    const std::vector<SignalPeak>& peaks = measured->plotted->peaks();
    for (std::size_t i = 0; m_settings.chosenPeak && i < peaks.size(); ++i)
        if (std::abs(peaks[i].frequency - *m_settings.chosenPeak) <
            0.9 * measured->plotted->spectrum().resolution())
            return i;
    return 0;
}

QString SignalModel::frequencyText(double frequency) const {
    const SpectrumCurve* measured = measuredSpectrum();
    const double precision = (measured != nullptr ? measured->plotted->spectrum().resolution()
                                                  : m_axes.sampling.binWidth()) /
                             100;
    return m_axes.shortFrequencyText(frequency,
                                     std::clamp(digitsFor(frequency, 3 * precision), 4, 9));
}

QString SignalModel::levelText(double frequency) const {
    const SpectrumCurve* measured = measuredSpectrum();
    if (measured == nullptr)
        return {};
    const PlottedSpectrum& plotted = *measured->plotted;
    if (m_settings.showsPhase()) {
        const auto phase = plotted.phaseAt(frequency);
        return phase ? QString::number(*phase, 'f', 1) + u'°' : QString();
    }
    const SpectrumScale scale = m_settings.options.scale;
    return scaledText(plotted.levelAt(frequency, scale), scale, measured->look.unit,
                      m_axes.frequencyUnit);
}

Frequency SignalModel::notchWidthAt(double frequency) const {
    const SpectrumCurve* measured = measuredSpectrum();
    const double resolution = measured != nullptr ? measured->plotted->spectrum().resolution()
                                                  : m_axes.sampling.binWidth();
    // Real tones wander, so a notch of a few bins would leave their skirts.
    const double width = std::max(4 * resolution, std::abs(frequency) / 50);
    return m_axes.sampling.express(roundedTo(width, width / 10));
}

std::vector<std::size_t> SignalModel::delayChannels() const {
    constexpr std::size_t mostDelays = 3;
    std::vector<std::size_t> others;
    for (const std::size_t c : m_settings.visible)
        if (c != m_settings.channel && others.size() < mostDelays)
            others.push_back(c);
    return others;
}

void SignalModel::measureReadings() {
    const SharedTraces& traces = front();
    const std::vector<std::size_t> others = delayChannels();
    const auto wanted =
        std::tuple(traces ? traces->serial() : 0, m_settings.channel, stretch(), others);
    if (wanted == m_readingsOf)
        return;
    constexpr std::size_t costOverSpectrum = 16;
    constexpr std::size_t quickSamples = std::size_t{1} << 17;
    const bool waits = !traces || shouldWait(costOverSpectrum * stretch().size());
    const bool otherChannels =
        m_settings.channel != std::get<1>(m_readingsOf) || others != std::get<3>(m_readingsOf);
    // Numbers that belong to something else are worse than none, unless they are about to go.
    if (waits || otherChannels || stretch().size() > quickSamples) {
        m_readingsLane.cancel();
        m_readings.reset();
        emit readingsChanged();
    }
    m_readingsOf = waits ? decltype(m_readingsOf)() : wanted;
    if (waits)
        return;
    m_readingsLane.run(
        [traces, others, channel = m_settings.channel, rate = m_axes.rate,
         part = stretch()](Job& job) {
            std::vector<Trace> otherTraces;
            otherTraces.reserve(others.size());
            for (const std::size_t c : others)
                otherTraces.push_back(traces->trace(c));
            return takeReadings(traces->trace(channel), otherTraces, rate, part, job);
        },
        [this](Readings readings) {
            m_readings = std::move(readings);
            emit readingsChanged();
        });
}

} // namespace phasor
