#include "ui/workspaces/signal/units_form.h"

#include "app/data/bulk.h"
#include "app/data/limits.h"
#include "app/formats/original.h"
#include "app/formats/read.h"
#include "app/formats/read_options.h"
#include "app/formats/signals/sensitivity.h"
#include "ui/panels/field_form.h"

namespace phasor {
namespace {

constexpr char unitsFold[] = PHASOR_LABEL("Name, unit and sensitivity");

bool guessesAxisUnit(const Source& source) {
    return source.original && !source.options.rate &&
           (!source.options.axisUnit.isEmpty() ||
            std::ranges::count(source.assumptions, "axis_unit", &Assumption::setting) > 0);
}

void visitUnits(FieldVisitor& visitor, ReadOptions& options, const SignalModel& model) {
    if (guessesAxisUnit(*model.document().source()))
        FieldVisitor::forEachLeaf(walkOf(options), [&](Field field, const FieldRef& value) {
            field.blank = PHASOR_LABEL("guessed: s, h, d, …");
            if (qstrcmp(field.key, "axis_unit") == 0)
                visitor.visitText(field, options.axisUnit, [&](const QString& text) {
                    text.trimmed().isEmpty() ? options.axisUnit.clear()
                                             : setFromText(field, value, text);
                });
        });
    const std::size_t index = model.settings().channel;
    const Channel& channel = model.signal().channels[index];
    const auto visit = [&](const char* label, const char* tip, const char* blank,
                           QStringList& entries, const QString& filed) {
        const QString entry = entryFor(entries, model.signal(), index);
        visitor.visitText(
            {.key = nullptr, .label = label, .tip = tip, .fold = unitsFold, .blank = blank},
            entry.isEmpty() ? filed : entry, [&](const QString& text) {
                entries =
                    withEntry(entries, model.signal(), index, text == filed ? QString() : text);
            });
    };
    visit(PHASOR_LABEL("Name"), PHASOR_LABEL("Of the channel that is highlighted in the list"),
          nullptr, options.names, channel.filed ? channel.filed->name : channel.name);
    visit(PHASOR_LABEL("Unit"), PHASOR_LABEL("That of the numbers in the file"),
          PHASOR_LABEL("none"), options.units, channel.filed ? channel.filed->unit : channel.unit);
    visit(PHASOR_LABEL("Sensitivity"),
          PHASOR_LABEL("The sensor's: the channel is rescaled to what it senses"),
          PHASOR_LABEL("as in 100 mV/g"), options.sensitivities, {});
}

Source sourceWith(const Source& source, ReadOptions options, Job& job) {
    if (options.axisUnit != source.options.axisUnit) {
        if (!source.path.isEmpty())
            return readSource(source.path, options, job);
        options.dataset = source.original->dataset;
        return readSourceFromBytes(source.original->bytes, options, job, source.original->path);
    }
    checkFreeMemory(floatBytes(std::get<Signal>(source.data)));
    Source changed = source;
    calibrate(std::get<Signal>(changed.data), changed.options = options, job);
    return changed;
}

} // namespace

QWidget* makeUnitsForm(SignalModel& model) {
    JobLane& lane = model.workspace().addLane(Text::tr("Setting the units"));
    auto* form = new FieldForm(
        [&model](FieldVisitor& visitor) {
            ReadOptions copy = model.document().source()->options;
            visitUnits(visitor, copy, model);
        },
        [&model, &lane](const QString& label, FieldVisitor& change) {
            const auto source = model.document().source();
            ReadOptions options = source->options;
            visitUnits(change, options, model);
            if (options != source->options)
                lane.run([source, options](Job& job) { return sourceWith(*source, options, job); },
                         [&model, label](Source changed) {
                             model.document().replaceSource(label, std::move(changed));
                         });
        },
        model.document());
    QObject::connect(&model, &SignalModel::settingsChanged, form, &FieldForm::refresh);
    return form;
}

} // namespace phasor
