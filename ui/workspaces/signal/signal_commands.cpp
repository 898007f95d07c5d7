#include "ui/workspaces/signal/signal_commands.h"

#include "app/steps/denoise/noise.h"
#include "app/steps/mask/signal/erase.h"
#include "ui/workspaces/one_click.h"

#include <qcustomplot.h>

namespace phasor {

SignalCommands::SignalCommands(SignalModel& model, Player& player, SourceForm& sourceForm,
                               const QCustomPlot& waveform)
    : QObject(&model), m_model(model), m_workspace(model.workspace()), m_sourceForm(sourceForm),
      m_waveform(waveform), m_noiseLane(m_workspace.addLane(tr("Learning the noise"))) {
    addTools();
    addCleaningCommands();
    addViewCommands(player);
    addStepChoices();
    connect(&model, &SignalModel::signalChanged, &m_noiseLane, &JobLane::cancel);
}

void SignalCommands::addTools() {
    // In the order of SignalTool.
    const ActionSpec tools[] = {
        {"pointer", tr("Pointer"), Qt::Key_V,
         tr("Scroll to zoom, drag to pan, and double-click to fit. Shift and a drag on the "
            "waveform selects.")},
        {"select-time", tr("Select Time"), Qt::Key_S,
         tr("Drag on the waveform to measure and play only that stretch. Click to select "
            "nothing.")},
        {"cursors", tr("Cursors"), Qt::Key_C,
         tr("Drag across the spectrum, or click twice, to measure between two frequencies.")},
        {"lowpass", tr("Low-pass"), Qt::Key_L,
         tr("Click on the spectrum to remove all above that frequency.")},
        {"highpass", tr("High-pass"), Qt::Key_H,
         tr("Click on the spectrum to remove all below that frequency.")},
        {"bandpass", tr("Band-pass"), Qt::Key_B,
         tr("Drag across the spectrum to keep only that band.")},
        {"bandstop", tr("Band-stop"), Qt::SHIFT | Qt::Key_B,
         tr("Drag across the spectrum to remove that band.")},
        {"signal-notch", tr("Notch"), Qt::Key_N,
         tr("Click on a peak in the spectrum to remove that tone.")},
        {"signal-comb", tr("Comb"), Qt::SHIFT | Qt::Key_N,
         tr("Click on a peak in the spectrum to remove that tone and its harmonics.")},
        {"erase-area", tr("Erase"), Qt::Key_E,
         tr("Drag a rectangle on the spectrogram to remove what lies in it.")}};
    for (std::size_t i = 0; i < std::size(tools); ++i)
        connect(m_workspace.addTool(tools[i]), &QAction::triggered, this,
                [this, i] { m_model.setTool(static_cast<SignalTool>(i)); });
}

void SignalCommands::addCleaningCommands() {
    Document& document = m_model.document();
    m_workspace.addCommand(
        {"hum", tr("Remove Hum"), Qt::Key_U,
         tr("Finds 50 or 60 Hz mains hum and its harmonics, follows it and subtracts it")},
        [this,
         search = searchCommand(m_workspace, tr("Remove Hum"),
                                {Hum(), tr("No 50 or 60 Hz hum stands out in this signal.")})] {
            if (m_model.signal().rate)
                search();
            else
                m_sourceForm.askForRate(
                    tr("Finding hum needs the sample rate, which the file does not give."));
        });
    addDenoiseCommand(m_workspace,
                      tr("Removes hiss and rumble. Their level is estimated, or learnt from a "
                         "selection of pure noise (Tools menu)"));
    m_workspace.addCommand({"auto-lowpass", tr("Auto Low-pass"), Qt::Key_A,
                            tr("Cuts off where the spectrum sinks into the noise")},
                           [this] { addAutomaticLowPass(); });
    m_workspace.addMenuCommand(
        {{},
         tr("Learn Noise from Selection"),
         Qt::SHIFT | Qt::Key_D,
         tr("Denoise then removes whatever sounds like the selected stretch")},
        [this] { learnNoiseFromSelection(); });
    QAction* forget = m_workspace.addMenuCommand(
        {{}, tr("Forget Learnt Noise"), {}, tr("Denoise goes back to estimating the noise")},
        [&document] {
            document.edit(tr("Forget Learnt Noise"), [](Recipe& recipe) {
                recipe.denoising(Kind::Signal).action = Denoise();
            });
        });
    const auto follow = [forget, &document] {
        forget->setEnabled(std::ranges::any_of(document.rows(), [](const Step& step) {
            return step.as<Denoise>() != nullptr && step.action != Action(Denoise());
        }));
    };
    connect(&document, &Document::recipeChanged, forget, follow);
    follow();
}

void SignalCommands::addViewCommands(Player& player) {
    m_workspace.addMenuCommand(
        {"play", tr("Play or Stop"), Qt::Key_P, tr("Plays what is shown, over the selection")},
        [&player] { player.toggle(); });
    const QString versions[] = {tr("Show Result over Original"), tr("Show Original"),
                                tr("Show Result"), tr("Show Removed Part")};
    for (int i = 0; i < std::ssize(versions); ++i)
        m_workspace.addViewCommand(
            {{}, versions[i], Qt::Key_1 + i, tr("Chooses what is drawn, measured and played")},
            [this, i] { m_model.set(&AnalyserSettings::shown, static_cast<Shown>(i)); });
    m_workspace.addMenuCommand({{},
                                tr("Select the Time in View"),
                                Qt::SHIFT | Qt::Key_S,
                                tr("Measures only what the waveform shows")},
                               [this] { selectTimeInView(); });
    QAction* crop = m_workspace.addMenuCommand(
        {"crop", tr("Crop to the Selection"), Qt::SHIFT | Qt::Key_X,
         tr("The result keeps only the selected time")},
        [this] {
            m_model.document().addStep(Trim{m_workspace.selectedScope()});
            m_model.set(&AnalyserSettings::selection, {});
        });
    connect(&m_model, &SignalModel::settingsChanged, crop,
            [this, crop] { crop->setEnabled(m_model.settings().selection.has_value()); });
    m_workspace.addMenuCommand(
        {{}, tr("Clear Selection and Cursors"), Qt::Key_X, tr("Measures the whole record again")},
        [this] {
            m_model.change([](AnalyserSettings& settings) {
                settings.selection.reset();
                settings.cursors = {};
            });
        });
    m_workspace.addMenuCommand(
        {{}, tr("Compare with a File…"), {}, tr("Lays another signal over the plots")},
        [this] { m_sourceForm.chooseOtherFile(); });
}

void SignalCommands::addStepChoices() {
    const auto widthFor = [this](const Frequency& centre) {
        return m_model.spectra().notchWidthAt(centre.value);
    };
    m_workspace.addStepChoice("signal-notch", tr("&Notch"), [this, widthFor] {
        return Notch{suggestedNotch(), widthFor(suggestedNotch())};
    });
    m_workspace.addStepChoice("signal-comb", tr("&Comb"), [this, widthFor] {
        Frequency centre = suggestedNotch();
        centre.value = std::abs(centre.value);
        return Comb{centre, widthFor(centre)};
    });
    m_workspace.addStepChoice("erase-area", tr("&Erased Rectangle"),
                              [this] { return suggestedErase(); });
}

void SignalCommands::learnNoiseFromSelection() {
    if (!m_model.settings().selection) {
        m_workspace.notices().post(
            {.text = tr("First select a stretch of the waveform that holds nothing but noise."),
             .level = Notice::Level::News,
             .topic = "noise"});
        return;
    }
    m_noiseLane.run(
        [signal = signalIn(m_model.document().source()), stretch = m_model.stretch()](Job& job) {
            return learnNoise(*signal, stretch, job);
        },
        [this](const Denoise& learnt) {
            m_model.document().edit(tr("Learn Noise"), [&](Recipe& recipe) {
                Step& step = recipe.denoising(Kind::Signal);
                step.action = learnt;
                step.enabled = true;
            });
            m_model.set(&AnalyserSettings::selection, {});
            m_workspace.notices().dismiss("noise");
            emit m_workspace.announced(tr("Denoise now removes the noise that was selected."));
        });
}

void SignalCommands::addAutomaticLowPass() {
    Document& document = m_model.document();
    const std::vector<Step>& filters = document.rows();
    for (int index = 0; index < std::ssize(filters); ++index)
        if (const auto* band = filters[index].as<Band>();
            band != nullptr && band->type == Band::Type::LowPass) {
            document.selectStep(index);
            document.editStep(index, tr("Auto Low-pass"), [](Step& filter) {
                filter.enabled = std::get<Band>(filter.action).automatic = true;
            });
            return;
        }
    Band band = m_workspace.suggestBand(Band::Type::LowPass);
    band.automatic = true;
    document.addStep(band);
}

void SignalCommands::selectTimeInView() {
    const auto sampleAt = [&](double time) {
        return static_cast<std::size_t>(std::clamp(m_model.axes().sampleAt(time) + 0.5, 0.0,
                                                   static_cast<double>(m_model.signal().length())));
    };
    const QCPRange range = m_waveform.xAxis->range();
    m_model.set(&AnalyserSettings::selection,
                Stretch{sampleAt(range.lower), sampleAt(range.upper) + 1});
}

Frequency SignalCommands::suggestedNotch() const {
    const Sampling& sampling = m_model.axes().sampling;
    double centre = 0;
    if (const auto chosen = m_model.spectra().chosenPeak())
        centre = roundedTo(m_model.spectra().measured()->plotted->peaks()[*chosen].frequency,
                           sampling.binWidth() / 100);
    if (centre == 0)
        centre = sampling.nyquist() / 4;
    return sampling.express(m_model.signal().isComplex() ? centre : std::abs(centre));
}

Erase SignalCommands::suggestedErase() const {
    const SignalAxes& axes = m_model.axes();
    const std::size_t length = m_model.signal().length();
    const Stretch stretch =
        m_model.settings().selection.value_or(Stretch{2 * length / 5, 3 * length / 5 + 1});
    const double a =
        m_model.settings().cursors[0].value_or(roundedTo(0.2 * axes.rate, axes.rate / 100));
    const double b =
        m_model.settings().cursors[1].value_or(roundedTo(0.3 * axes.rate, axes.rate / 100));
    Erase erase{.low = axes.sampling.express(std::min(a, b)),
                .high = axes.sampling.express(std::max(a, b)),
                .unit = axes.timeUnit == "s" ? Erase::Unit::Seconds : Erase::Unit::Samples};
    const double samples = samplesPerUnit(erase, m_model.signal());
    erase.from = static_cast<double>(stretch.begin) / samples;
    erase.to = static_cast<double>(stretch.end) / samples;
    return erase;
}

} // namespace phasor
