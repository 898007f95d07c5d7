#include "gpu/masked_inverse.h"

#include "gpu/engines/cpu/cpu_engine.h"
#include "gpu/engines/device_state.h"
#include "gpu/engines/staging.h"
#include "gpu/parallel.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

/// Evaluates the gains of one panel's columns, a few lines at a time.
void fillPanel(const BinLayout& layout, std::size_t x, std::size_t firstLine, std::size_t endLine,
               const GainFunction& gain, std::vector<float>& all) {
    constexpr std::size_t binsPerCall = 1 << 16;
    std::vector<float> gains;
    for (std::size_t line = firstLine; line < endLine;) {
        BinBlock block{x, line % layout.rows, line / layout.rows,
                       std::min(layout.panel, layout.columns - x)};
        block.rows =
            std::min({ceilDiv(binsPerCall, block.columns), layout.rows - block.y, endLine - line});
        gains.resize(block.columns * block.rows);
        gain(block, gains);
        for (std::size_t row = 0; row < block.rows; ++row)
            std::copy_n(&gains[row * block.columns], block.columns,
                        &all[layout.index(x, block.y + row, block.z)]);
        line += block.rows;
    }
}

std::vector<float> evaluateGains(const BinLayout& layout, const GainFunction& gain) {
    std::vector<float> all(layout.size());
    const std::size_t grain = ceilDiv(1 << 15, layout.columns);
    parallelFor(layout.rows * layout.slices, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t x = 0; x < layout.columns; x += layout.panel)
            fillPanel(layout, x, begin, end, gain, all);
    });
    return all;
}

} // namespace

struct MaskedInverse::State {
    struct Plane {
        Buffer spectrum;
        Buffer result;
        bool loaded = false;
    };

    State(Device& owner, const Shape& realShape, std::size_t count, Engine chosen)
        : device(owner), shape(realShape), engine(chosen),
          forward(makeProblem({.shape = shape, .type = Type::R2C})),
          inverse(makeProblem({.shape = shape, .type = Type::C2R})), layout(chooseLayout()),
          stagedGain(device, engine, layout.size() * sizeof(float)) {
        forward.output = inverse.input = View::panelled(inverse.spectrumExtent(), layout.panel);
        if (const std::string reason = refusal(engine, forward); !reason.empty())
            throw Unsupported(reason);
        executor = makeExecutor(device, engine, forward);
        for (std::size_t i = 0; i < count; ++i)
            planes.push_back({Buffer(device, engine, layout.size() * 2 * sizeof(float)),
                              Buffer(device, engine, planeBytes())});
    }

    BinLayout chooseLayout() const {
        const Index4 extent = inverse.spectrumExtent();
        const bool oneRow = extent[1] * extent[2] == 1;
        return {extent[0], extent[1], extent[2],
                oneRow ? extent[0] : preferredPanel(device, engine, inverse)};
    }

    std::size_t planeBytes() const { return elementCount(shape) * sizeof(float); }

    Plane& plane(std::size_t index) {
        if (index >= planes.size())
            throw InvalidArgument("there is no plane " + std::to_string(index));
        return planes[index];
    }

    /// Keeps one executor at a time, as each may hold scratch memory the size of a spectrum.
    Executor& executorFor(Factor factor, const std::string& source = {}) {
        if (!executor || factor != inverse.factor || source != inverse.gainSource) {
            executor.reset();
            inverse.factor = factor;
            inverse.gainSource = source;
            executor = makeExecutor(device, engine, factor == Factor::None ? forward : inverse);
        }
        device.state().lastEngine = engine;
        return *executor;
    }

    void invert(const Buffer* factor, const GainFunction* function, const GainShader* shader) {
        for (Plane& each : planes) {
            if (!each.loaded)
                throw InvalidArgument("every plane must be loaded before a gain is applied");
            device.checkCancelled();
            Executor& passes =
                shader ? executorFor(Factor::Shader, shader->source) : executorFor(Factor::Gain);
            passes.run({each.spectrum, each.result, factor, function, shader});
        }
    }

    Device& device;
    Shape shape;
    Engine engine;
    Problem forward;
    Problem inverse;
    BinLayout layout;
    Staging stagedGain;
    std::vector<Plane> planes;
    std::unique_ptr<Executor> executor;
};

MaskedInverse::MaskedInverse(Device& device, const Shape& shape, std::size_t planes,
                             Engine engine) {
    planOn(
        device, engine, {.shape = shape, .type = Type::C2R, .batch = planes},
        [&](Engine chosen) { m_state = std::make_unique<State>(device, shape, planes, chosen); });
}

MaskedInverse::~MaskedInverse() = default;
MaskedInverse::MaskedInverse(MaskedInverse&&) noexcept = default;
MaskedInverse& MaskedInverse::operator=(MaskedInverse&&) noexcept = default;

Engine MaskedInverse::engine() const {
    return m_state->engine;
}

const Shape& MaskedInverse::shape() const {
    return m_state->shape;
}

std::size_t MaskedInverse::planes() const {
    return m_state->planes.size();
}

const BinLayout& MaskedInverse::layout() const {
    return m_state->layout;
}

void MaskedInverse::load(std::size_t plane, std::span<const float> values) {
    load(plane, wrapForReading(std::as_bytes(values)));
}

void MaskedInverse::load(std::size_t plane, const Buffer& values) {
    requireBytes(values, m_state->planeBytes(), "plane");
    State::Plane& target = m_state->plane(plane);
    target.loaded = false;
    // The result's buffer is the right size to carry the values to the engine.
    const bool elsewhere = values.onHost() != target.result.onHost();
    if (elsewhere && values.onHost())
        target.result.write(values.host().first(m_state->planeBytes()));
    else if (elsewhere)
        values.read(target.result.host());
    m_state->executorFor(Factor::None).run({elsewhere ? target.result : values, target.spectrum});
    target.loaded = true;
}

void MaskedInverse::needOnlyRows(std::size_t rows) {
    if (engine() != Engine::Compute || shape().size() != 2)
        return;
    m_state->inverse.output.extent[1] = std::clamp<std::size_t>(rows, 1, shape().front());
    if (m_state->inverse.factor != Factor::None)
        m_state->executor.reset();
}

Buffer MaskedInverse::makeGain() const {
    return {m_state->device, engine(), layout().size() * sizeof(float)};
}

void MaskedInverse::apply(const Buffer& gain) {
    requireBytes(gain, layout().size() * sizeof(float), "gain");
    m_state->invert(&m_state->stagedGain.read(gain), nullptr, nullptr);
}

void MaskedInverse::apply(const GainFunction& gain) {
    if (engine() == Engine::Cpu) {
        m_state->invert(nullptr, &gain, nullptr);
        return;
    }
    const std::vector<float> gains = evaluateGains(layout(), gain);
    apply(wrapForReading(std::as_bytes(std::span(gains))));
}

void MaskedInverse::apply(const GainShader& gain) {
    m_state->invert(nullptr, nullptr, &gain);
}

const Buffer& MaskedInverse::spectrum(std::size_t plane) const {
    return m_state->plane(plane).spectrum;
}

const Buffer& MaskedInverse::result(std::size_t plane) const {
    return m_state->plane(plane).result;
}

void filter(Device& device, std::span<float> plane, const Shape& shape, const GainFunction& gain) {
    const Transform forward{.shape = shape, .type = Type::R2C};
    if (plane.size_bytes() != forward.inputBytes())
        throw InvalidArgument("the plane's length is not what its shape holds");
    device.withFallback(forward, Usage::Once, [&](Engine engine) {
        if (engine == Engine::Cpu) {
            cpu::filterInPlace(device, makeProblem(forward), plane.data(), gain);
            device.state().lastEngine = engine;
            return;
        }
        MaskedInverse masked(device, shape, 1, engine);
        masked.load(0, plane);
        masked.apply(gain);
        // A GPU that fails while the result is copied back must leave the next engine its input.
        const std::vector<float> result = masked.result().toVector<float>();
        std::copy(result.begin(), result.end(), plane.begin());
    });
}

} // namespace phasor::gpu
