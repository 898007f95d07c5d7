#include "gpu/plan/twiddles.h"

#include "gpu/engines/cpu/host_memory.h"
#include "gpu/engines/cpu/line_fft.h"
#include "gpu/parallel.h"

#include <algorithm>
#include <numbers>

namespace phasor::gpu {

std::complex<double> root(std::size_t numerator, std::size_t denominator) {
    // Whole quarter turns are taken off in integers, which leaves an angle of at most 45 degrees.
    const std::size_t quarters = 4 * (numerator % denominator);
    const std::size_t nearest = (quarters + denominator / 2) / denominator;
    const auto rest = static_cast<std::ptrdiff_t>(quarters - nearest * denominator);
    const double angle = std::numbers::pi / 2 * rest / denominator;
    std::complex<double> value(std::cos(angle), -std::sin(angle));
    for (std::size_t turn = 0; turn < nearest; ++turn)
        value = {value.imag(), -value.real()};
    return value;
}

Table roots(std::size_t count, std::size_t step, std::size_t denominator) {
    Table table(count);
    for (std::size_t i = 0; i < count; ++i)
        table[i] = root(i * step, denominator);
    return table;
}

Table chirp(std::size_t length) {
    Table table(length);
    parallelForEach(length, 1 << 15, [&](std::size_t n) { table[n] = root(n * n, 2 * length); });
    return table;
}

std::vector<std::complex<float>> rounded(const Table& table) {
    return {table.begin(), table.end()};
}

std::size_t append(Table& table, const Table& more) {
    table.insert(table.end(), more.begin(), more.end());
    return table.size() - more.size();
}

Table chirpFilter(const Table& chirp, std::size_t period) {
    using Value = Table::value_type;
    const cpu::HostMemory input(period * sizeof(Value));
    const cpu::HostMemory output(period * sizeof(Value));
    auto* kernel = input.as<Value>();
    std::fill_n(kernel, period, Value());
    for (std::size_t n = 0; n < chirp.size(); ++n)
        kernel[n] = kernel[(period - n) % period] =
            std::conj(chirp[n]) / static_cast<double>(period);
    cpu::LineFft<double>(cpu::LineKind::Forward, period, true)(input.as<double>(),
                                                               output.as<double>());
    return {output.as<Value>(), output.as<Value>() + period};
}

} // namespace phasor::gpu
