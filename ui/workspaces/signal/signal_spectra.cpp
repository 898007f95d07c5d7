#include "ui/workspaces/signal/signal_spectra.h"

#include "app/measure/signal/analysis.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/signal/signal_model.h"

#include <QFileInfo>

namespace phasor {
namespace {

std::vector<SharedSpectrum> spectraFor(const std::vector<Curve>& curves,
                                       const std::vector<SpectrumRequest>& requests,
                                       std::vector<SharedSpectrum> spectra, double segmentDuration,
                                       Job& job) {
    const auto missing = static_cast<std::size_t>(std::ranges::count(spectra, nullptr));
    for (std::size_t i = 0, done = 0; i < spectra.size(); ++i)
        if (!spectra[i]) {
            Job step = stepOf(job, done++, missing);
            spectra[i] = std::make_shared<const PlottedSpectrum>(
                *curves[i].traces, requests[i], step,
                std::lround(segmentDuration * curves[i].rate));
        }
    return spectra;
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

std::vector<Curve> curvesOfOtherFiles(const std::vector<OtherFile>& files, const Signal& signal,
                                      const SignalAxes& axes) {
    std::vector<Curve> found;
    std::size_t colour = signal.channels.size();
    for (const OtherFile& file : files) {
        const Signal& other = file.traces->signal();
        const double rate = plottedRate(other, signal);
        const SignalAxes own(other);
        for (std::size_t c = 0; rate > 0 && c < file.shownChannels(); ++c) {
            QString name = QFileInfo(file.path).fileName();
            if (other.channels.size() > 1)
                name += ": " + other.channels[c].name;
            found.push_back({{name, valueUnit(other, c), CurveLook::Role::OtherFile, colour++},
                             file.traces,
                             c,
                             own.timeUnit == axes.timeUnit ? own.timeStart : axes.timeStart,
                             rate});
        }
    }
    return found;
}

SignalSpectra::SignalSpectra(SignalModel& model)
    : m_model(model), m_lane(model.addLane(tr("Measuring the spectrum"), [this] { measure(); })) {
    connect(&m_lane, &JobLane::failed, this, [this] { show({}); });
    connect(&m_lane, &JobLane::interrupted, this, [this] { show({}); });
}

void SignalSpectra::clear() {
    m_lane.cancel();
    m_curves.clear();
}

void SignalSpectra::measure() {
    const std::vector<Curve> wanted = m_model.curves();
    std::vector<SpectrumRequest> requests;
    std::vector<SharedSpectrum> known;
    for (const Curve& curve : wanted) {
        const Signal& own = curve.traces->signal();
        const Stretch part = curve.look.role == CurveLook::Role::OtherFile
                                 ? Stretch{0, own.length()}
                                 : m_model.stretch();
        SpectrumRequest request{curve.traces->serial(),
                                curve.channel,
                                curve.rate,
                                m_model.settings().optionsFor(part.size()),
                                part,
                                m_model.settings().twoSided || own.isComplex()};
        request.options.scale = {};
        if (m_model.settings().picksSegment())
            request.suitedTo = {m_model.settings().channel, m_model.stretch()};
        else
            request.options.segment = std::lround(static_cast<double>(request.options.segment) *
                                                  curve.rate / m_model.axes().rate);
        const auto found = std::ranges::find_if(
            m_known, [&](const SharedSpectrum& old) { return old->request() == request; });
        known.push_back(found != m_known.end() ? *found : nullptr);
        requests.push_back(request);
    }
    std::vector<SpectrumCurve> looks;
    looks.reserve(wanted.size());
    for (const Curve& curve : wanted) {
        CurveLook& look = looks.emplace_back(SpectrumCurve{curve.look}).look;
        look.unit =
            m_model.settings().options.conditioning.unitFor(look.unit, curve.traces->signal());
    }
    auto finish = [this, looks](const std::vector<SharedSpectrum>& spectra) mutable {
        for (std::size_t i = 0; i < spectra.size(); ++i)
            looks[i].plotted = spectra[i];
        show(std::move(looks));
    };
    if (std::ranges::find(known, nullptr) == known.end()) {
        m_lane.cancel();
        finish(known);
        return;
    }
    std::optional<std::size_t> segment;
    const SpectrumRequest& first = requests.front();
    for (const SharedSpectrum& old : m_known)
        if (old->request().suitedTo == first.suitedTo && old->request().options == first.options &&
            m_model.hasTraces(old->request().traces))
            segment = old->automaticSegment();
    m_lane.run(
        [wanted, requests, known, segment, original = m_model.original()](Job& job) {
            const SpectrumRequest& own = requests.front();
            const std::size_t length =
                segment ? *segment
                : !own.suitedTo
                    ? 0
                    : automaticSegmentFor(original->signal(), original->trace(own.suitedTo->first),
                                          own.options, job, own.suitedTo->second);
            return spectraFor(wanted, requests, known, static_cast<double>(length) / own.rate, job);
        },
        finish);
}

std::size_t SignalSpectra::automaticSegment() const {
    return m_curves.empty() ? 0 : m_curves.front().plotted->automaticSegment();
}

void SignalSpectra::show(std::vector<SpectrumCurve> spectra) {
    m_curves = std::move(spectra);
    const SpectrumCurve* curve = measured();
    // Spectra that only the choice of curves has put out of view stay known.
    std::erase_if(m_known, [&](const SharedSpectrum& old) {
        const SpectrumRequest& was = old->request();
        return curve == nullptr || was.options != curve->plotted->request().options ||
               was.stretch != curve->plotted->request().stretch || !m_model.hasTraces(was.traces);
    });
    for (const SpectrumCurve& shown : m_curves)
        if (std::ranges::find(m_known, shown.plotted) == m_known.end())
            m_known.push_back(shown.plotted);
    emit changed();
}

const SpectrumCurve* SignalSpectra::measured() const {
    for (const SpectrumCurve& curve : m_curves)
        if (curve.look.measured)
            return &curve;
    return nullptr;
}

std::optional<std::size_t> SignalSpectra::chosenPeak() const {
    const SpectrumCurve* curve = measured();
    if (curve == nullptr || curve->plotted->peaks().empty())
        return std::nullopt;
    const std::vector<SignalPeak>& peaks = curve->plotted->peaks();
    for (std::size_t i = 0; m_model.settings().chosenPeak && i < peaks.size(); ++i)
        if (std::abs(peaks[i].frequency - *m_model.settings().chosenPeak) <
            0.9 * curve->plotted->spectrum().resolution())
            return i;
    return 0;
}

double SignalSpectra::resolution() const {
    const SpectrumCurve* curve = measured();
    return curve != nullptr ? curve->plotted->spectrum().resolution()
                            : m_model.axes().sampling.binWidth();
}

QString SignalSpectra::frequencyText(double frequency) const {
    const double precision = resolution() / 100;
    return m_model.axes().shortFrequencyText(frequency,
                                             std::clamp(digitsFor(frequency, 3 * precision), 4, 9));
}

QString SignalSpectra::placeText(double frequency) const {
    return frequencyText(m_model.axes().centre + frequency);
}

QString SignalSpectra::levelText(double frequency) const {
    const SpectrumCurve* curve = measured();
    if (curve == nullptr)
        return {};
    const PlottedSpectrum& plotted = *curve->plotted;
    if (m_model.settings().showsPhase()) {
        const auto phase = plotted.phaseAt(frequency);
        return phase ? QString::number(*phase, 'f', 1) + u'°' : QString();
    }
    const SpectrumScale scale = m_model.settings().options.scale;
    return scaledText(plotted.levelAt(frequency, scale), scale, curve->look.unit,
                      m_model.axes().frequencyUnit);
}

Frequency SignalSpectra::notchWidthAt(double frequency) const {
    // Real tones wander, so a notch of a few bins would leave their skirts.
    const double width = std::max(4 * resolution(), std::abs(frequency) / 50);
    return m_model.axes().sampling.express(roundedTo(width, width / 10));
}

} // namespace phasor
