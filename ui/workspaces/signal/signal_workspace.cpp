#include "ui/workspaces/signal/signal_workspace.h"

#include "ui/panels/section.h"
#include "ui/workspaces/measurement_pane.h"
#include "ui/workspaces/signal/measurement_chooser.h"
#include "ui/workspaces/signal/readings_panes.h"
#include "ui/workspaces/signal/signal_commands.h"
#include "ui/workspaces/signal/spectrogram_pane.h"
#include "ui/workspaces/signal/spectrum_pane.h"
#include "ui/workspaces/signal/waveform_pane.h"

#include <QSplitter>

namespace phasor {

SignalWorkspace::SignalWorkspace(std::unique_ptr<Document> document, Worker& worker,
                                 QWidget* parent)
    : Workspace(std::move(document), worker, parent), m_model(new SignalModel(*this)),
      m_player(new Player(*m_model)), m_waveform(new WaveformPane(*m_model, *m_player)),
      m_spectrogram(new SpectrogramPane(*m_model, *m_player)),
      m_spectrum(new SpectrumPane(*m_model)), m_sourceForm(new SourceForm(*m_model)) {
    new SignalCommands(*m_model, *m_player, *m_sourceForm, m_waveform->plot());
    addSection(tr("Signal"), m_sourceForm);
    Section* spectrumSection = addSection(tr("Spectrum"), makeSpectrumForm(*m_model));
    QSplitter* time = emptySplitter("time", Qt::Vertical, views());
    QSplitter* frequency = emptySplitter("frequency", Qt::Vertical, views());
    QSplitter* tables = emptySplitter("tables", Qt::Horizontal, frequency);
    fillSplitter(time, {{m_waveform, 1}, {m_spectrogram, 1}});
    fillSplitter(frequency, {{m_spectrum, 8}, {tables, 5}});
    fillSplitter(tables, {{new PeaksPane(*m_model), 11}, {new ReadingsPane(*m_model), 9}});
    setPanes(time, frequency, &m_waveform->plot());

    // A measurement takes the place of the tables and, if it has a plot, of the spectrum.
    MeasurementPane& pane = measurementPane();
    frequency->addWidget(&pane);
    pane.leadWith(makeMeasurementChooser(*m_model));
    connect(&pane, &MeasurementPane::changed, this, [this, &pane, tables, spectrumSection] {
        const Measurement* shown = pane.current();
        tables->setVisible(shown == nullptr);
        m_spectrum->setVisible(shown == nullptr || infoOf(*shown).isBrief);
        spectrumSection->setVisible(!m_spectrum->isHidden());
    });
    addViewCommand({{},
                    tr("Spectrum's Limits…"),
                    {},
                    tr("Type the ends of the axes. Any plot has this in its context menu")},
                   [this] { m_spectrum->plot().askForLimits(); });
    addViewCommand({{},
                    tr("Spectrogram's Limits and Colours…"),
                    {},
                    tr("Type the ends of the axes and of the colour scale")},
                   [this] { m_spectrogram->plot().askForLimits(); });
    linkPlots();
}

void SignalWorkspace::linkPlots() {
    PlotView* waveform = &m_waveform->plot();
    PlotView* spectrogram = &m_spectrogram->plot();
    PlotView* spectrum = &m_spectrum->plot();
    const auto rangeChanged = qOverload<const QCPRange&>(&QCPAxis::rangeChanged);
    for (PlotView* plot : {waveform, spectrogram}) {
        QMargins margins = plot->axisRect()->minimumMargins();
        margins.setLeft(linkedMargin(*plot));
        plot->axisRect()->setMinimumMargins(margins);
        PlotView* other = plot == waveform ? spectrogram : waveform;
        connect(plot->xAxis, rangeChanged, other, [plot, other](const QCPRange& range) {
            if (!plot->isZoomed(Qt::Horizontal))
                other->fit(Qt::Horizontal);
            else if (other->xAxis->range() != range)
                other->setUserRange(other->xAxis, range);
        });
    }
    connect(spectrum->xAxis, rangeChanged, this, [this, spectrum](const QCPRange& range) {
        m_spectrogram->follow(spectrum->isZoomed(Qt::Horizontal) &&
                                      !m_model->settings().options.envelope
                                  ? std::optional(range)
                                  : std::nullopt);
    });
    m_spectrogram->setTimeRange(m_waveform->timeRange());
    connect(m_model, &SignalModel::curvesChanged, this,
            [this] { m_spectrogram->setTimeRange(m_waveform->timeRange()); });
    connect(m_model, &SignalModel::signalChanged, this, &Workspace::fitViews);
    for (PlotView* plot : {waveform, spectrogram, spectrum})
        connect(plot, &PlotView::cursorLeft, this, [this] { setReadout({}); });
}

void SignalWorkspace::refresh() {
    m_model->refresh();
}

void SignalWorkspace::keyPressEvent(QKeyEvent* event) {
    // As a shortcut, Space would be taken from the buttons and check boxes.
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        m_player->toggle();
    else
        Workspace::keyPressEvent(event);
}

std::function<Subject(Job&)> SignalWorkspace::subject() const {
    return m_model->subject(m_model->settings().shown);
}

Measurement SignalWorkspace::suggest(const Measurement& usual) const {
    const AnalyserSettings& settings = m_model->settings();
    return std::visit<Measurement>(
        Cases{[&](const Peaks&) { return Peaks{m_model->spectrumOptions()}; },
              [&](const TimeFrequency&) {
                  return TimeFrequency{.segment = m_spectrogram->frameLength(),
                                       .logarithmic = settings.logSpectrogram};
              },
              [&](const Meter&) {
                  return Meter{{}, settings.options.conditioning};
              },
              [&](const BandLevels&) {
                  return BandLevels{.conditioning = settings.options.conditioning};
              },
              [&](Transfer transfer) {
                  transfer.offerChannelsOf(m_model->signal());
                  return transfer;
              },
              [](const auto& other) { return other; }},
        usual);
}

QStringList SignalWorkspace::inputFiles() const {
    QStringList paths = Workspace::inputFiles();
    for (const OtherFile& file : m_model->otherFiles())
        paths << file.path;
    return paths;
}

QJsonObject SignalWorkspace::ownViewState() const {
    QJsonObject state = m_model->settings().toJson();
    QJsonArray others;
    for (const OtherFile& file : m_model->otherFiles())
        others.append(file.path);
    state["other_files"] = others;
    state["waveform_zoom"] = m_waveform->plot().viewState();
    state["spectrum_zoom"] = m_spectrum->plot().viewState();
    return state;
}

void SignalWorkspace::restoreOwnViewState(const QJsonObject& state) {
    m_model->change([&](AnalyserSettings& settings) { settings.read(state); });
    m_waveform->plot().restoreViewState(state["waveform_zoom"].toArray());
    m_spectrum->plot().restoreViewState(state["spectrum_zoom"].toArray());
    m_sourceForm->layOver(state["other_files"].toVariant().toStringList());
}

Band SignalWorkspace::suggestBand(Band::Type type) const {
    // Within the part of the spectrum that is in view, where it can be seen and dragged.
    const QCPAxis* axis = m_spectrum->plot().xAxis;
    const Sampling& sampling = m_model->axes().sampling;
    const QCPRange range = axis->range();
    const double low = range.lower > 0 ? range.lower : range.upper < 0 ? -range.upper : 0;
    const double high = std::max(std::abs(range.lower), std::abs(range.upper));
    const bool logarithmic = axis->scaleType() == QCPAxis::stLogarithmic;
    const auto at = [&](double linearShare, double logShare) {
        const double frequency =
            logarithmic ? low * std::pow(high / low, logShare) : low + (high - low) * linearShare;
        return sampling.express(roundedTo(frequency, std::min(frequency, high - low) / 20));
    };
    Band band{type};
    if (band.usesLow())
        band.low = band.usesHigh() ? at(0.1, 0.4) : at(0.04, 0.3);
    if (band.usesHigh())
        band.high = at(band.usesLow() ? 0.3 : 0.25, 0.7);
    if (band.hasTwoEdges() && sampling.isSigned() && range.upper < 0)
        std::tie(band.low.value, band.high.value) = std::pair(-band.high.value, -band.low.value);
    return band;
}

Action SignalWorkspace::suggestStep(const Action& usual) const {
    return std::holds_alternative<Trim>(usual) ? Trim{selectedScope()} : usual;
}

Scope SignalWorkspace::selectedScope() const {
    const Sampling& sampling = document().sampling();
    const auto timeAt = [&](std::size_t sample) -> std::optional<Frequency> {
        if (sample == 0 || sample >= m_model->signal().length())
            return std::nullopt;
        const auto samples = static_cast<double>(sample);
        const double perSecond =
            sampling.understands("s") ? 1 / sampling.cyclesPerSample({1, "s"}) : 0;
        return perSecond >= 1 ? Frequency{roundedTo(m_model->axes().origin + samples / perSecond,
                                                    0.5 / perSecond),
                                          "s"}
                              : Frequency{samples, "samples"};
    };
    return {.start = timeAt(m_model->stretch().begin), .end = timeAt(m_model->stretch().end)};
}

} // namespace phasor
