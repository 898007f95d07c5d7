#include "ui/workspaces/signal/signal_workspace.h"

#include "app/measure/uneven/observations.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"

#include <QLabel>
#include <QLayout>

#include <bit>

namespace phasor {
namespace {

constexpr const char* placesFold = PHASOR_LABEL("Selection and cursors");

void visitAveraging(FieldVisitor& visitor, AnalyserSettings& settings, const SignalModel& model) {
    enum class Averaging { Automatic, None, Welch, MaxHold };
    static constexpr Choice choices[] = {{"auto", PHASOR_LABEL("Automatic")},
                                         {"none", PHASOR_LABEL("None")},
                                         {"welch", PHASOR_LABEL("Segments (Welch)")},
                                         {"max", PHASOR_LABEL("Max hold")}};
    if (settings.showsPhase())
        return;
    const std::size_t used = model.spectrumOptions().segment;
    const Averaging was = settings.options.maxHold        ? Averaging::MaxHold
                          : settings.automaticSegment     ? Averaging::Automatic
                          : settings.options.segment == 0 ? Averaging::None
                                                          : Averaging::Welch;
    const Averaging averaging = visitor.visited(
        {nullptr, PHASOR_LABEL("Averaging"),
         PHASOR_LABEL("Averaging segments steadies the noise and coarsens the "
                      "resolution. Automatic averages as far as leaves the main peaks apart")},
        was, choices);
    SpectrumOptions shown = settings.options;
    if (averaging != was || was == Averaging::Automatic)
        shown.segment = averaging == Averaging::None ? 0
                        : used > 0 || averaging == Averaging::Automatic
                            ? used
                            : std::bit_floor(std::max<std::size_t>(model.stretch().size() / 8, 4));
    const std::size_t before = shown.segment;
    shown.visitSegments(visitor, before > 0);
    settings.automaticSegment = averaging == Averaging::Automatic && shown.segment == before;
    settings.options.segment = settings.automaticSegment ? 0 : shown.segment;
    settings.options.overlap = shown.overlap;
    settings.options.maxHold = averaging == Averaging::MaxHold;
}

void visitPlaces(FieldVisitor& visitor, AnalyserSettings& settings, const SignalModel& model) {
    const SignalAxes& axes = model.axes();
    const auto length = static_cast<double>(model.signal().length());
    for (const bool isEnd : {false, true}) {
        Stretch stretch = model.stretch();
        std::size_t& end = isEnd ? stretch.end : stretch.begin;
        visitor.visitQuantity(
            {.key = nullptr,
             .label = isEnd ? PHASOR_LABEL("End") : PHASOR_LABEL("Start"),
             .tip = PHASOR_LABEL("The stretch that is measured and played"),
             .fold = placesFold},
            roundedTo(axes.timeAt(static_cast<double>(end)), axes.timeStep / 5), axes.timeUnit, 12,
            [&](std::optional<double> time) {
                end = static_cast<std::size_t>(std::clamp(time    ? std::round(axes.sampleAt(*time))
                                                          : isEnd ? length
                                                                  : 0,
                                                          0.0, length));
                if (stretch.end < stretch.begin + AnalyserSettings::fewestSelected)
                    throw Error("The end must come at least %1 samples after the start",
                                AnalyserSettings::fewestSelected);
                settings.selection = stretch;
            });
    }
    for (const std::size_t which : {0, 1})
        visitor.visitQuantity(
            {.key = nullptr,
             .label = which == 0 ? PHASOR_LABEL("Cursor A") : PHASOR_LABEL("Cursor B"),
             .tip = PHASOR_LABEL("The cursor's frequency. Leave it empty for none"),
             .fold = placesFold},
            settings.cursors[which], axes.frequencyUnit, 7, [&](std::optional<double> frequency) {
                if (frequency && (*frequency > axes.rate / 2 ||
                                  *frequency < (settings.twoSided ? -axes.rate / 2 : 0)))
                    throw Error("Type a frequency in the spectrum, which ends at %1",
                                axes.frequencyText(axes.rate / 2));
                settings.cursors[which] = frequency;
            });
}

} // namespace

QWidget* makeSpectrumForm(SignalModel& model) {
    const auto visit = [&model](AnalyserSettings& settings, FieldVisitor& visitor) {
        if (settings.options.envelope)
            settings.options.visitEnvelopeBand(visitor);
        else if (isUneven(model.signal().channels[settings.channel]))
            settings.options.visitTimes(visitor);
        settings.options.visitWindow(visitor);
        visitAveraging(visitor, settings, model);
        settings.options.visitTrendAndPadding(visitor);
        visitor.visit({.key = nullptr,
                       .label = PHASOR_LABEL("Two-sided"),
                       .tip = PHASOR_LABEL("Show negative frequencies too. A real tone then has "
                                           "half its amplitude on each side"),
                       .fold = trendFold},
                      settings.twoSided);
        if (model.axes().frequencyUnit == "Hz" && !model.axes().isSlow() &&
            !model.signal().isComplex()) {
            settings.options.conditioning.visitFields(visitor);
            settings.options.visitShaftSpeed(visitor);
        }
        visitPlaces(visitor, settings, model);
    };
    auto* form = new FieldForm(
        [&model, visit](FieldVisitor& visitor) {
            AnalyserSettings copy = model.settings();
            visit(copy, visitor);
        },
        [&model, visit](const QString&, FieldVisitor& change) {
            model.change([&](AnalyserSettings& settings) { visit(settings, change); });
        },
        model.document());
    QLabel* note = noteLabel();
    form->layout()->addWidget(note);
    note->hide();
    QObject::connect(&model, &SignalModel::settingsChanged, form, &FieldForm::refresh);
    QObject::connect(&model, &SignalModel::spectraChanged, note, [&model, note] {
        const SpectrumCurve* measured = model.spectra().measured();
        const std::size_t segments =
            measured != nullptr ? measured->plotted->spectrum().segments : 1;
        note->setText(model.settings().options.maxHold
                          ? Text::tr("The greatest of %1 segments.", segments)
                          : Text::tr("%1 segments are averaged.", segments));
        note->setVisible(segments > 1);
    });
    QObject::connect(&model, &SignalModel::spectraChanged, form, &FieldForm::refresh);
    return form;
}

} // namespace phasor
