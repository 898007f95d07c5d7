#include "ui/workspaces/signal/signal_spectra.h"

#include "ui/workspaces/signal/signal_model.h"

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

} // namespace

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
                                m_model.settings().optionsFor(own, part.size()),
                                part,
                                m_model.settings().twoSided || own.isComplex()};
        request.options.scale = {};
        const auto found =
            std::find_if(m_known.begin(), m_known.end(),
                         [&](const SharedSpectrum& old) { return old->request() == request; });
        known.push_back(found != m_known.end() ? *found : nullptr);
        requests.push_back(request);
    }
    std::vector<SpectrumCurve> looks;
    looks.reserve(wanted.size());
    for (const Curve& curve : wanted)
        looks.push_back({curve.look});
    auto finish = [this, looks](const std::vector<SharedSpectrum>& spectra) mutable {
        for (std::size_t i = 0; i < spectra.size(); ++i)
            looks[i].plotted = spectra[i];
        show(std::move(looks));
    };
    if (std::find(known.begin(), known.end(), nullptr) == known.end()) {
        m_lane.cancel();
        finish(known);
        return;
    }
    m_lane.run(
        [wanted, requests, known](Job& job) { return spectraFor(wanted, requests, known, job); },
        finish);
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
        if (std::find(m_known.begin(), m_known.end(), shown.plotted) == m_known.end())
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
