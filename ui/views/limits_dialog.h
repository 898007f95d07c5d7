#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <vector>

class QWidget;

namespace phasor {

/// A range that can be typed.
struct Limit {
    QString name;
    double low = 0;
    double high = 0;
    std::function<QString(double)> text;
    std::function<double(const QString&)> parse;                       ///< throws Error
    std::function<void(std::optional<std::pair<double, double>>)> set; ///< none is automatic
    bool positive = false;
};

/// For numbers in `unit`, of which one of the range's is `factor`, and its zero `offset`.
Limit numberLimit(const QString& name, const QString& unit, double factor = 1, double offset = 0);

void askForLimits(QWidget* parent, std::vector<Limit> limits);

} // namespace phasor
