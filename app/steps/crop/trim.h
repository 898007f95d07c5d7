#pragma once

#include "app/steps/scope.h"
#include "app/steps/step_info.h"

namespace phasor {

/// Keeps a stretch of a signal. It acts last, wherever it stands, so that the other steps see what
/// lies beyond its ends.
struct Trim {
    static constexpr StepInfo info{
        .key = "trim",
        .kinds = ForSignals,
        .place = Place::Grain,
        .blends = false,
        .label = PHASOR_LABEL("C&rop to the Selection"),
        .icon = "crop",
        .option = "trim",
        .value = "START:END",
        .help = "Keep this stretch of a signal, as in 2.5s:10s; either end may be left out"};

    Scope kept; ///< of which only the times count

    static Trim parse(const QString& text, const ImageReader& /*read*/) {
        QStringList ends = text.split(':');
        if (ends.size() != 2)
            throw UsageError("'%1' is not a stretch. Give START:END, as in 2.5s:10s", text);
        Trim trim;
        FieldVisitor::forEachLeaf(walkOf(trim), [&](const Field& field, const FieldRef& value) {
            setFromText(field, value, ends.takeFirst());
        });
        return trim;
    }
    QString optionText() const {
        return (kept.start ? exactText(*kept.start) : "") + ':' +
               (kept.end ? exactText(*kept.end) : "");
    }

    QString title() const {
        return kept.start || kept.end ? Text::tr("Keep %1", kept.text()) : Text::tr("Keep all");
    }
    void visitFields(FieldVisitor& visitor) { kept.visitTimes(visitor, true, nullptr); }
    bool operator==(const Trim&) const = default;
};

} // namespace phasor
