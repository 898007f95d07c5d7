#include "ui/workspaces/signal/measurement_chooser.h"

#include "ui/panels/controls.h"
#include "ui/workspaces/measurement_pane.h"

#include <QComboBox>

namespace phasor {
namespace {

constexpr int spectrumChoices = 2;

/// The tab has panes for the others.
std::vector<const Measurement*> choosableIn(const Workspace& workspace) {
    std::vector<const Measurement*> all;
    for (const Measurement& usual : oneOfEach<Measurement>())
        if (workspace.offers(usual) && !infoOf(usual).isBrief &&
            !std::holds_alternative<TimeFrequency>(usual))
            all.push_back(&usual);
    return all;
}

} // namespace

QWidget* makeMeasurementChooser(SignalModel& model) {
    MeasurementPane& pane = model.workspace().measurementPane();
    QComboBox* box = choiceBox(
        Text::tr("Measurement"), Text::tr("What is measured of the signal"), {},
        [&model, &pane](int index) {
            if (index >= spectrumChoices)
                return pane.open(
                    pane.asSet(*choosableIn(model.workspace()).at(index - spectrumChoices)));
            model.change([&](AnalyserSettings& settings) {
                // A fault's lines stand out best on linear axes.
                if (std::exchange(settings.options.envelope, index == 1) != (index == 1)) {
                    settings.options.scale =
                        index == 1 ? SpectrumScale::Amplitude : SpectrumScale::Decibel;
                    settings.logLevel = false;
                    settings.logFrequency = index == 1 ? std::optional(false) : std::nullopt;
                    settings.chosenPeak.reset();
                }
            });
            pane.dismiss();
        });
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto follow = [box, &model, &pane] {
        QStringList names{Text::tr("Spectrum"), Text::tr("Envelope Spectrum")};
        int chosen = pane.current() != nullptr ? -1 : model.settings().options.envelope ? 1 : 0;
        for (const Measurement* usual : choosableIn(model.workspace())) {
            if (pane.current() != nullptr && pane.current()->index() == usual->index())
                chosen = static_cast<int>(names.size());
            names << Text::tr(infoOf(*usual).label);
        }
        setChoices(*box, names);
        box->setCurrentIndex(chosen);
        box->setVisible(chosen >= 0);
        if (pane.current() != nullptr && chosen >= 0)
            pane.setTitle(model.settings().selection ? Text::tr("of the selection") : QString());
    };
    QObject::connect(&model, &SignalModel::curvesChanged, box, follow);
    QObject::connect(&model, &SignalModel::settingsChanged, box, follow);
    QObject::connect(&pane, &MeasurementPane::changed, box, follow);
    return box;
}

} // namespace phasor
