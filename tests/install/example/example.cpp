#include <gpu/plan.h>

#include <complex>
#include <iostream>

int main() {
    using namespace phasor::gpu;
    Device device;
    Plan plan(device, {.shape = {8}, .type = Type::R2C});
    Buffer signal = plan.makeInput();
    Buffer spectrum = plan.makeOutput();

    signal.write(std::vector<float>{1, 0, -1, 0, 1, 0, -1, 0});
    plan.execute(signal, spectrum);
    for (const std::complex<float> bin : spectrum.toVector<std::complex<float>>())
        std::cout << std::abs(bin) << '\n';
}
