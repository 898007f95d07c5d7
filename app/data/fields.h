#pragma once

#include "app/data/frequency.h"

#include <QtGlobal>

#include <functional>
#include <limits>
#include <span>
#include <variant>
#include <vector>

namespace phasor {

/// Marks a label for translation; whoever shows it passes it through Text::tr.
#define PHASOR_LABEL(text) QT_TRANSLATE_NOOP("Phasor", text)

/// Describes one setting. Its JSON, its checks, its control and its option all come from this.
struct Field {
    const char* key; ///< the JSON key, fixed once released; none keeps the field out of files
    const char* label = nullptr; ///< none keeps the field out of forms
    const char* tip = nullptr;
    /// Finite bounds give a number a slider. A frequency with `min` 0 must be above zero.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    const char* suffix = "";      ///< a unit shown after a number; "%" shows 0 to 1 as 0 to 100
    const char* fold = nullptr;   ///< the heading under which a form folds it away
    const char* blank = nullptr;  ///< what an empty text or list stands for
    const char* option = nullptr; ///< its name among a command's options, if it is one
    unsigned kinds = ForAll;      ///< of data that it applies to
};

struct Choice {
    const char* key;
    const char* label = nullptr;
};

class FieldVisitor;
using FieldWalk = std::function<void(FieldVisitor&)>;

struct ChoiceRef {
    int* index;
    std::span<const Choice> choices;
};

/// A value that is known by its text, which is empty while it is unset.
struct TextRef {
    QString text;
    std::function<void(const QString&)> set; ///< throws Error
};

/// A value with fields of its own or, where there is `resize`, a list of them.
struct NestedRef {
    std::size_t count = 1;
    std::function<void(std::size_t count)> resize;
    std::function<void(std::size_t index, FieldVisitor&)> walk;
};

using FieldRef = std::variant<bool*, int*, double*, Frequency*, std::vector<double>*, QStringList*,
                              ChoiceRef, TextRef, NestedRef>;

/// Walks a value's fields in order. A later field may be left out according to an earlier one.
class FieldVisitor {
public:
    using Body = std::function<void(const Field&, const FieldRef&)>;
    explicit FieldVisitor(Body body) : m_body(std::move(body)) {}

    template <class T>
    void visit(const Field& field, T& value) {
        if constexpr (std::is_constructible_v<FieldRef, T*>)
            m_body(field, &value);
        else if constexpr (std::is_same_v<T, std::size_t>)
            value = visited(field, static_cast<int>(std::min<std::size_t>(value, INT_MAX)));
        else if constexpr (std::is_same_v<T, QString>)
            visitText(field, value, [&](const QString& text) { value = text; });
        else if constexpr (std::ranges::range<T>)
            m_body(field, NestedRef{value.size(), [&](std::size_t count) { value.resize(count); },
                                    [&](std::size_t i, FieldVisitor& inner) {
                                        value[i].visitFields(inner);
                                    }});
        else
            m_body(field, NestedRef{1, {}, [&](std::size_t, FieldVisitor& inner) {
                                        value.visitFields(inner);
                                    }});
    }

    /// For a value that is worked out from others: returns what it has become.
    template <class T, class... Choices>
    T visited(const Field& field, T value, const Choices&... choices) {
        visit(field, value, choices...);
        return value;
    }

    /// `choices` lists the enumerators in order.
    template <class Enum>
    void visit(const Field& field, Enum& value, std::span<const Choice> choices) {
        auto index = static_cast<int>(value);
        m_body(field, ChoiceRef{&index, choices});
        value = static_cast<Enum>(index);
    }

    void visitText(const Field& field, QString text, std::function<void(const QString&)> set) {
        m_body(field, TextRef{std::move(text), std::move(set)});
    }

    /// A number that may be typed with its unit and a prefix, or left out. `set` may throw Error.
    void visitQuantity(const Field& field, std::optional<double> value, const QString& unit,
                       int digits, const std::function<void(std::optional<double>)>& set);

    /// A frequency above zero that may be left out.
    void visitOptional(const Field& field, std::optional<Frequency>& value);

    /// Visits every field but the nested ones, in place of which it visits theirs.
    static void forEachLeaf(const FieldWalk& walk, const Body& body);

private:
    Body m_body;
};

template <class T>
FieldWalk walkOf(T& value) {
    return [&value](FieldVisitor& visitor) { value.visitFields(visitor); };
}

/// As the user would type it. A list of numbers reads "1, 3-5".
QString textOf(const FieldRef& value);
/// Throws UsageError for text that is no such value, or is out of the field's bounds.
void setFromText(const Field& field, const FieldRef& value, const QString& text);
QString rangesText(const std::vector<double>& numbers);

/// Each alternative of a variant, with its defaults.
template <class Variant>
std::span<const Variant> oneOfEach() {
    static const auto all = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{Variant(std::in_place_index<Index>)...};
    }
    (std::make_index_sequence<std::variant_size_v<Variant>>());
    return all;
}

/// One lambda for each alternative of a variant.
template <class... Lambdas>
struct Cases : Lambdas... {
    using Lambdas::operator()...;
};
template <class... Lambdas>
Cases(Lambdas...) -> Cases<Lambdas...>;

} // namespace phasor
