#include "gpu/engines/glsl.h"

#include "gpu/gl/shader_source.h"
#include "gpu/plan/factors.h"
#include "gpu/plan/twiddles.h"

#include <algorithm>
#include <numeric>

namespace phasor::gpu {
namespace {

/// Writes a DFT as assignments to fresh names. Each function returns the names of its results.
class ButterflyWriter {
public:
    using Names = std::vector<std::string>;

    explicit ButterflyWriter(Precision precision) : m_precision(precision) {}
    const std::string& text() const { return m_text; }

    Names dft(const Names& x) {
        const std::size_t count = x.size();
        if (count == 1)
            return x;
        if (count == 2)
            return {let("$ + $", {x[0], x[1]}), let("$ - $", {x[0], x[1]})};
        const std::vector<std::size_t> primes = smallFactors(count);
        if (primes.size() == 1)
            return oddPrime(x);
        std::size_t power = 1;
        while (count % (power * primes[0]) == 0)
            power *= primes[0];
        if (power < count)
            return composite(x, power);
        return composite(x, count % 8 == 0 ? 4 : primes[0]);
    }

    std::string let(std::string_view pattern, std::initializer_list<Word> words) {
        std::string name = fill("t$", {std::to_string(m_names++)});
        m_text += fill("    cplx $ = $;\n", {name, fill(pattern, words)});
        return name;
    }

private:
    std::string number(double value) const { return realLiteral(value, m_precision); }

    /// Sums and differences of mirrored inputs halve the products.
    Names oddPrime(const Names& x) {
        const std::size_t count = x.size();
        Names sums;
        Names differences;
        Names result(count, x[0]);
        for (std::size_t n = 1; 2 * n < count; ++n) {
            sums.push_back(let("$ + $", {x[n], x[count - n]}));
            differences.push_back(let("fftQuarter($ - $)", {x[n], x[count - n]}));
            result[0] = let("$ + $", {result[0], sums.back()});
        }
        for (std::size_t k = 1; 2 * k < count; ++k) {
            std::string even = x[0];
            std::string odd;
            for (std::size_t n = 1; 2 * n < count; ++n) {
                const std::complex<double> w = root(n * k, count);
                even += fill(" + $ * $", {number(w.real()), sums[n - 1]});
                odd += fill("$$ * $", {n > 1 ? " + " : "", number(-w.imag()), differences[n - 1]});
            }
            even = let("$", {even});
            odd = let("$", {odd});
            result[k] = let("$ + $", {even, odd});
            result[count - k] = let("$ - $", {even, odd});
        }
        return result;
    }

    /// Cooley-Tukey; or, for coprime factors, Good-Thomas, which needs no twiddles.
    Names composite(const Names& x, std::size_t a) {
        const std::size_t count = x.size();
        const std::size_t b = count / a;
        const bool coprime = std::gcd(a, b) == 1;
        std::vector<Names> rows(a);
        for (std::size_t j = 0; j < b; ++j) {
            Names column;
            for (std::size_t i = 0; i < a; ++i)
                column.push_back(x[(i * b + j * (coprime ? a : 1)) % count]);
            column = dft(column);
            for (std::size_t i = 0; i < a; ++i)
                rows[i].push_back(coprime ? column[i] : twiddled(column[i], i * j, count));
        }
        for (Names& row : rows)
            row = dft(row);
        Names result;
        for (std::size_t k = 0; k < count; ++k)
            // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a and b are factors of count.
            result.push_back(rows[k % a][coprime ? k % b : k / a]);
        return result;
    }

    std::string twiddled(const std::string& value, std::size_t power, std::size_t count) {
        if (power == 0)
            return value;
        if (4 * power == count)
            return let("fftQuarter($)", {value});
        const std::complex<double> w = root(power, count);
        return let("fftMul($, cplx($, $))", {value, number(w.real()), number(w.imag())});
    }

    Precision m_precision;
    std::string m_text;
    int m_names = 0;
};

} // namespace

std::string fill(std::string_view pattern, std::initializer_list<Word> words) {
    std::string text;
    const Word* word = words.begin();
    for (const char letter : pattern) {
        if (letter == '$' && word != words.end())
            text += (word++)->text;
        else
            text += letter;
    }
    return text;
}

std::string realLiteral(double value, Precision precision) {
    return precision == Precision::Single ? gl::literal(static_cast<float>(value))
                                          : gl::literal(value);
}

std::string viewLiteral(const View& view) {
    const auto four = [](const Index4& values, std::size_t divisor) {
        return fill("uvec4($, $, $, $)", {values[0] / divisor, values[1] / divisor,
                                          values[2] / divisor, values[3] / divisor});
    };
    const std::size_t unit = view.holdsPairs() ? 2 : 1;
    // Without the batch count, one program serves any batch.
    Index4 extent = view.extent;
    extent[itemAxis] = 0;
    return fill("FftView($, $, $, $, $, $)",
                {four(extent, 1), four(view.stride, unit), four(view.shift, 1), view.real,
                 view.imag, view.complex ? "true" : "false"});
}

std::string butterflyFunction(std::size_t radix, Precision precision) {
    ButterflyWriter writer(precision);
    ButterflyWriter::Names inputs;
    std::string parameters;
    for (std::size_t i = 0; i < radix; ++i) {
        inputs.push_back(fill("v$", {std::to_string(i)}));
        parameters += fill("$inout cplx $", {i > 0 ? ", " : "", inputs[i]});
    }
    const ButterflyWriter::Names results = writer.dft(inputs);
    std::string text =
        fill("void fftDft$($) {\n$", {std::to_string(radix), parameters, writer.text()});
    for (std::size_t i = 0; i < radix; ++i)
        text += fill("    $ = $;\n", {inputs[i], results[i]});
    return text + "}\n";
}

} // namespace phasor::gpu
