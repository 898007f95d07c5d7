#pragma once

#include "app/data/frequency.h"

#include <limits>
#include <span>
#include <vector>

/// Marks a label for translation; whoever shows it passes it through Text::tr.
#define PHASOR_LABEL(text) QT_TRANSLATE_NOOP("Phasor", text)

namespace phasor {

/// Describes one setting. Saving, loading, validation and the editing form all come from this.
struct Field {
    const char* key;             ///< the JSON key, fixed once released
    const char* label = nullptr; ///< none keeps the field out of forms
    const char* tip = nullptr;
    /// Finite bounds give a number a slider. A frequency with `min` 0 must be above zero.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    const char* suffix = "";     ///< a unit shown after a number; "%" shows 0 to 1 as 0 to 100
    bool advanced = false;       ///< folded away in forms
    bool omittedIfEmpty = false; ///< a list that is saved only when it has entries
};

struct Choice {
    const char* key;
    const char* label;
};

/// Walks a value's fields in order. A later field may be left out according to an earlier one.
class FieldVisitor {
public:
    virtual ~FieldVisitor() = default;

    virtual void visit(const Field& field, bool& value) = 0;
    virtual void visit(const Field& field, int& value) = 0;
    virtual void visit(const Field& field, double& value) = 0;
    virtual void visit(const Field& field, Frequency& value) = 0;
    /// Never shown in forms: brush paths, learnt profiles and the like.
    virtual void visit(const Field& field, std::vector<double>& values) = 0;

    /// `choices` lists the enumerators in order.
    template <class Enum>
    void visit(const Field& field, Enum& value, std::span<const Choice> choices) {
        auto index = static_cast<int>(value);
        visitChoice(field, index, choices);
        value = static_cast<Enum>(index);
    }

protected:
    virtual void visitChoice(const Field& field, int& index, std::span<const Choice> choices) = 0;
};

} // namespace phasor
