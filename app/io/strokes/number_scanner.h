#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace phasor {

/// Reads the terse lists of numbers in SVG and InkML, where "1-2.5.5" is three numbers.
class NumberScanner {
public:
    /// `separators` are skipped like white space.
    explicit NumberScanner(const QString& text, std::string_view separators = ",");
    Q_DISABLE_COPY_MOVE(NumberScanner)

    /// The next character that is not a separator, without taking it; 0 at the end.
    char peek();
    /// Takes the next character if it is among `choices`; otherwise returns 0.
    char take(std::string_view choices);
    /// Takes a finite number, if one comes next.
    std::optional<double> number();

    std::string_view rest() const { return m_rest; }

private:
    QByteArray m_text;
    std::string_view m_rest;
    std::string_view m_separators;
};

} // namespace phasor
