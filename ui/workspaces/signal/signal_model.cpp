#include "ui/workspaces/signal/signal_model.h"
#include <QFileInfo>
#include <numeric>

namespace phasor {
namespace {

/// Whether the strongest peak would be squeezed against the left edge of a linear axis.
bool suitsLogAxis(const PlottedSpectrum& plotted) {
    const Spectrum& spectrum = plotted.spectrum();
    return !spectrum.isComplex && !plotted.peaks().empty() &&
           plotted.peaks().front().frequency < spectrum.rate / 80;
}

} // namespace

SignalModel::SignalModel(Workspace& workspace)
    : QObject(&workspace), m_workspace(workspace),
      m_previewLane(workspace.addLane(tr("Filtering"))),
      m_filterLane(workspace.addLane(tr("Filtering"))),
      m_originalLane(addLane(tr("Preparing the waveform"), [this] { prepareOriginal(); })),
      m_signal(signalIn(document().source())), m_axes(*m_signal),
      m_engine(workspace.worker().engine()), m_settings(AnalyserSettings::usualFor(*m_signal)),
      m_spectra(*this), m_readings(*this) {
    connect(&m_filterLane, &JobLane::failed, this, [this] { showFiltered({}); });
    connect(&m_filterLane, &JobLane::interrupted, this, [this] { showFiltered(m_filtered); });
    connect(&m_spectra.lane(), &JobLane::succeeded, this,
            [this](const QStringList&, gpu::Engine engine, double milliseconds) {
                // With no filter, measuring is the live job.
                if (!m_filtered.result)
                    emit m_workspace.liveJobFinished(engine, milliseconds);
            });
    connect(&m_spectra, &SignalSpectra::changed, this, &SignalModel::announceSpectra);
    connect(&m_readings, &SignalReadings::changed, this, &SignalModel::readingsChanged);
    connect(&document(), &Document::gestureEnded, this, &SignalModel::settled);
    connect(this, &SignalModel::settled, &m_readings, &SignalReadings::measure);
}

JobLane& SignalModel::addLane(const QString& label, const std::function<void()>& again) {
    JobLane& lane = m_workspace.addLane(label);
    connect(&lane, &JobLane::interrupted, this, [this, label, again] {
        m_workspace.notices().post({Text::tr("%1 was cancelled.", label), Notice::Level::Warning,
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
        m_spectra.forget();
        m_readings.forget();
    }
    filter();
}

void SignalModel::adoptSource() {
    const double oldRate = m_axes.rate;
    const bool replaced = m_live != nullptr;
    m_signal = signalIn(document().source());
    m_axes = SignalAxes(*m_signal);
    m_live = m_workspace.worker().own<LiveSignal>(document().source());
    m_filterLane.cancel();
    m_previewLane.cancel();
    m_preview.reset();
    m_original = nullptr;
    m_filtered = {};
    m_spectra.clear();
    m_readings.clear();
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
    if (m_awaitingLongResult && m_original)
        preview();
    if (m_awaitingLongResult && m_filtered.result) {
        // There may be no room for two results, so the old one goes first.
        m_spectra.lane().cancel();
        m_readings.lane().cancel();
        m_readings.forget();
        m_filtered = {};
        showCurves();
    }
    m_filterLane.run([live = m_live, recipe = document().recipe()](
                         Job& job) { return live->filtered(recipe, job); },
                     [this](FilteredTraces filtered) { showFiltered(std::move(filtered)); });
}

/// It takes its turn before all else that is asked of the worker for this tab.
void SignalModel::preview() {
    for (JobLane* lane : {&m_filterLane, &m_spectra.lane(), &m_readings.lane()})
        lane->cancel();
    m_previewLane.run(
        [live = m_live, recipe = document().recipe(), original = m_original, view = m_viewed](
            Job& job) { return previewOf(live->pipeline(), recipe, *original, view, job); },
        [this](std::optional<SignalPreview> made) {
            m_preview = std::move(made);
            emit curvesChanged();
        });
}

void SignalModel::showFiltered(FilteredTraces filtered) {
    m_preview.reset();
    m_filtered = std::move(filtered);
    m_awaitingLongResult = m_awaitingLongResult && m_filterLane.isBusy();
    showCurves();
}

void SignalModel::showCurves() {
    m_spectra.measure();
    emit curvesChanged();
    m_readings.measure();
    emit m_workspace.subjectChanged();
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
        return std::tie(s.shown, s.visible, s.channel, s.compared);
    };
    const auto measureOf = [](const AnalyserSettings& s) {
        return std::tie(s.selection, s.options, s.automaticSegment, s.twoSided);
    };
    if (curvesOf(before) != curvesOf(m_settings)) {
        showCurves();
    } else if (measureOf(before) != measureOf(m_settings)) {
        m_spectra.measure();
        m_readings.measure();
        emit m_workspace.subjectChanged();
    } else if (before.chosenPeak != m_settings.chosenPeak) {
        emit m_workspace.subjectChanged();
    }
    m_readings.measureBand();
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
    m_settings.compared.reset();
    showCurves();
}

SpectrumOptions SignalModel::spectrumOptions() const {
    SpectrumOptions options = m_settings.optionsFor(stretch().size());
    if (m_settings.picksSegment())
        options.segment = m_spectra.automaticSegment();
    return options;
}

Stretch SignalModel::kept() const {
    try {
        return keptBy(document().recipe().steps, *m_signal);
    } catch (const Error&) {
        return {0, m_signal->length()}; // The filtering job reports the time that does not fit.
    }
}

Stretch SignalModel::stretch() const {
    const Stretch whole = kept();
    return m_settings.selection.value_or(whole.size() > 0 ? whole : Stretch{0, m_signal->length()});
}

std::optional<Curve> SignalModel::measuredCurve() const {
    for (Curve& curve : curves())
        if (curve.look.measured)
            return std::move(curve);
    return std::nullopt;
}

Shown SignalModel::shown() const {
    return m_filtered.result ? m_settings.shown : Shown::Original;
}

QString SignalModel::frontName() const {
    const QString names[] = {tr("result"), tr("original"), tr("result"), tr("removed part")};
    return names[static_cast<int>(shown())];
}

QString SignalModel::subjectName() const {
    const QString& name = m_signal->channels[m_settings.channel].name;
    if (m_signal->channels.size() == 1)
        return Text::tr("the %1", frontName());
    return m_filtered.result ? name + ", " + frontName() : name;
}

const SharedTraces& SignalModel::front() const {
    if (shown() == Shown::Original)
        return m_original;
    return shown() == Shown::Removed ? m_filtered.removed : m_filtered.result;
}

std::function<Subject(Job&)> SignalModel::subject(Shown version) const {
    constexpr const char* versions[] = {"result", "original", "result", "removed part"};
    version = document().recipe().changesNothing() ? Shown::Original : version;
    const auto& source = document().source();
    Subject subject{{source, &source->data},
                    nullptr,
                    stretch(),
                    {m_settings.visible.begin(), m_settings.visible.end()},
                    {{"of", versions[static_cast<int>(version)]}}};
    for (const OtherFile& file : m_otherFiles)
        if (plottedRate(file.traces->signal(), *m_signal) > 0) {
            Subject& other = subject.others.emplace_back(
                Subject{.data = file.data, .fileName = QFileInfo(file.path).fileName()});
            other.channels.resize(file.shownChannels());
            std::iota(other.channels.begin(), other.channels.end(), 0);
        }
    if (m_settings.chosenPeak)
        subject.chosenFrequency = *m_settings.chosenPeak / m_axes.rate;
    std::stable_partition(subject.channels.begin(), subject.channels.end(),
                          [this](std::size_t c) { return c == m_settings.channel; });
    return [subject, version, live = m_live, recipe = document().recipe()](Job& job) {
        Subject own = subject;
        if (version != Shown::Original)
            (version == Shown::Removed ? own.less : own.data) =
                live->pipeline().result(recipe, job);
        return own;
    };
}

bool SignalModel::hasTraces(std::uint64_t serial) const {
    const auto isIt = [&](const SharedTraces& traces) {
        return traces && traces->serial() == serial;
    };
    return isIt(m_original) || isIt(m_filtered.result) || isIt(m_filtered.removed);
}

std::optional<double> SignalModel::automaticCutoff() const {
    const std::optional<Frequency>& cutoff = m_filtered.automaticCutoff;
    return cutoff && m_axes.sampling.understands(cutoff->unit)
               ? std::optional(m_axes.sampling.toNative(*cutoff))
               : std::nullopt;
}

std::optional<double> SignalModel::shaftSpeed() const {
    const std::optional<Frequency>& speed = m_settings.options.shaftSpeed;
    return speed ? std::optional(Sampling::of(*m_signal).cyclesPerSample(*speed) * m_axes.rate)
                 : std::nullopt;
}

std::vector<Curve> SignalModel::curves() const {
    using Role = CurveLook::Role;
    std::vector<Curve> found;
    if (!m_original)
        return found;
    std::vector<std::size_t> order(m_settings.visible.rbegin(), m_settings.visible.rend());
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t c) { return c != m_settings.channel; });
    std::vector<Curve> others = curvesOfOtherFiles(m_otherFiles, *m_signal, m_axes);
    const bool compared = m_settings.compared.value_or(others.size()) < others.size();
    if (compared)
        others[m_settings.compared.value_or(0)].look.measured = true;
    const auto addOwn = [&](const SharedTraces& traces, Role role) {
        for (const std::size_t c : order)
            found.push_back(
                {{m_signal->channels[c].name, valueUnit(*m_signal, c), role, c, order.size() == 1,
                  role != Role::Behind && c == m_settings.channel && !compared},
                 traces,
                 c,
                 m_axes.timeStart,
                 m_axes.rate});
    };
    if (shown() == Shown::ResultOverOriginal)
        addOwn(m_original, Role::Behind);
    addOwn(front(), shown() == Shown::Removed ? Role::Removed : Role::Front);

    std::ranges::move(others, std::back_inserter(found));
    return found;
}

bool SignalModel::showsPreview() const {
    return m_preview && m_awaitingLongResult &&
           (m_settings.shown == Shown::Result || m_settings.shown == Shown::ResultOverOriginal);
}

std::vector<Curve> SignalModel::waveforms() const {
    std::vector<Curve> found = curves();
    for (std::size_t index = 0, count = found.size(); showsPreview() && m_preview && index < count;
         ++index) {
        if (found[index].look.role != CurveLook::Role::Front)
            continue;
        found.push_back({found[index].look, m_preview->traces, found[index].channel,
                         m_axes.timeAt(static_cast<double>(m_preview->first)),
                         m_axes.rate / m_preview->step});
        found[index].look.role = CurveLook::Role::Behind;
    }
    return found;
}

void SignalModel::announceSpectra() {
    if (const SpectrumCurve* measured = m_spectra.measured();
        measured != nullptr && !m_settings.logFrequency) {
        m_settings.logFrequency = suitsLogAxis(*measured->plotted);
        emit settingsChanged();
    }
    emit spectraChanged();
}

} // namespace phasor
