#include "app/measure/window.h"

#include "app/data/error.h"
#include "app/data/numbers.h"

#include <QStringList>

#include <cmath>
#include <numbers>
#include <numeric>

namespace phasor {
namespace {

/// The modified Bessel function of order 0, by its series. Not every standard library has it.
double besselI0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-17 * sum; ++k) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

const QStringList windowNames = {"hann",           "rect",    "hamming", "blackman",
                                 "blackmanharris", "flattop", "kaiser",  "tukey"};

double cosineSum(double position, std::initializer_list<double> weights) {
    double sum = 0;
    int harmonic = 0;
    for (const double weight : weights)
        sum += weight * std::cos(2 * std::numbers::pi * harmonic++ * (position - 0.5));
    return sum;
}

/// `position` runs from 0 to 0.5, the window's middle.
double windowAt(const Window& window, double position) {
    switch (window.type) {
    case Window::Type::Hann:
        return cosineSum(position, {0.5, 0.5});
    case Window::Type::Hamming:
        return cosineSum(position, {0.54, 0.46});
    case Window::Type::Blackman:
        return cosineSum(position, {0.42, 0.5, 0.08});
    case Window::Type::BlackmanHarris:
        return cosineSum(position, {0.35875, 0.48829, 0.14128, 0.01168});
    case Window::Type::FlatTop:
        return cosineSum(position, {0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368});
    case Window::Type::Kaiser:
        return besselI0(2 * window.parameter * std::sqrt(position * (1 - position))) /
               besselI0(window.parameter);
    case Window::Type::Tukey:
        return 2 * position < window.parameter ? cosineSum(position / window.parameter, {0.5, 0.5})
                                               : 1;
    case Window::Type::Rect:
        break;
    }
    return 1;
}

} // namespace

std::vector<double> Window::samples(std::size_t count) const {
    std::vector<double> values(count, 1);
    for (std::size_t i = 0; count > 1 && i <= count / 2; ++i)
        values[i] = values[(count - i) % count] =
            windowAt(*this, static_cast<double>(i) / static_cast<double>(count));
    return values;
}

std::vector<double> Window::unitSumSamples(std::size_t count) const {
    std::vector<double> values = samples(count);
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    for (double& value : values)
        value /= sum;
    return values;
}

QString Window::name() const {
    const QString& base = windowNames[static_cast<int>(type)];
    return type == Type::Kaiser || type == Type::Tukey ? base + ':' + exactNumber(parameter) : base;
}

Window parseWindow(const QString& text) {
    const auto index = windowNames.indexOf(text.section(':', 0, 0));
    if (index >= 0) {
        const auto type = static_cast<Window::Type>(index);
        const double parameter = parseNumber(text.section(':', 1)).value_or(-1);
        if (type != Window::Type::Kaiser && type != Window::Type::Tukey) {
            if (!text.contains(':'))
                return {type};
        } else if (parameter >= 0 && parameter <= (type == Window::Type::Tukey ? 1 : 700)) {
            return {type, parameter};
        }
    }
    throw UsageError("'%1' is not a window. Use auto, hann, rect, hamming, blackman, "
                     "blackmanharris, flattop, kaiser:B (0 to 700) or tukey:A (0 to 1)",
                     text);
}

} // namespace phasor
