#include "gpu/device.h"

#include "gpu/engines/device_state.h"
#include "gpu/engines/executor.h"
#include "gpu/engines/self_test.h"
#include "gpu/gl/context.h"
#include "gpu/plan/cost.h"

#include <QThread>

#include <algorithm>
#include <utility>

namespace phasor::gpu {
namespace {

void addNotice(DeviceState& state, const std::string& notice) {
    if (std::ranges::find(state.notices, notice) == state.notices.end())
        state.notices.push_back(notice);
}

std::string examine(Device& device, Engine engine) {
    if (engine == Engine::Compute && !device.context().info().hasCompute)
        return "it needs OpenGL 4.3, and this driver has " + device.context().info().version;
    std::string problem = selfTestOnce(device, engine);
    if (!problem.empty() && device.engine() == Engine::Auto)
        addNotice(device.state(), "The " + std::string(engineName(engine)) +
                                      " engine is switched off: " + problem + ".");
    return problem;
}

/// Why the engine cannot be used; empty if it can.
std::string problemWith(Device& device, Engine engine) {
    if (engine == Engine::Cpu)
        return {};
    try {
        device.context();
    } catch (const EngineError& error) {
        return error.what();
    }
    auto& problems = device.state().problems;
    if (!problems.contains(engine))
        problems.emplace(engine, examine(device, engine));
    return problems[engine];
}

void requireEngine(Device& device, Engine engine) {
    if (const std::string problem = problemWith(device, engine); !problem.empty())
        throw Unsupported("the " + std::string(engineName(engine)) +
                          " engine is not available: " + problem + "; use auto or cpu");
}

bool hasUsefulOpenGl(Device& device) {
    try {
        return !device.context().info().isSoftware || device.state().options.allowSoftware;
    } catch (const EngineError&) {
        return false;
    }
}

/// The first engine of the chain, from `first` on, that works and offers the problem.
Engine firstAble(Device& device, Engine first, const Problem& problem) {
    if (first == Engine::Cpu || !hasUsefulOpenGl(device))
        return Engine::Cpu;
    for (const Engine engine : {Engine::Compute, Engine::Fragment})
        if (engine >= first && refusal(engine, problem).empty() &&
            problemWith(device, engine).empty())
            return engine;
    return Engine::Cpu;
}

/// Set-up is paid for once the time lost without it adds up to its price.
bool repaysTransfer(DeviceState& state, const Transform& transform, const Problem& problem,
                    Usage usage) {
    static const int cores = QThread::idealThreadCount();
    const Cost cost = estimateCost(problem, cores);
    if (cost.gpu >= cost.cpu || usage == Usage::Repeated)
        return cost.gpu < cost.cpu;
    if (std::ranges::any_of(state.plans, [&](const Plan& plan) {
            return usesOpenGl(plan.engine()) && plan.transform() == transform;
        }))
        return true;
    state.forgoneSeconds += cost.cpu - cost.gpu;
    if (state.forgoneSeconds < Cost::compile + (state.context ? 0 : Cost::context))
        return false;
    state.forgoneSeconds = 0;
    return true;
}

} // namespace

Device::Device(const DeviceOptions& options) : m_state(std::make_unique<DeviceState>()) {
    m_state->options = options;
    m_state->platform = gl::makePlatform(options.context);
}

Device::~Device() = default;

Engine Device::engine() const {
    return m_state->options.engine;
}

void Device::setEngine(Engine engine) {
    m_state->options.engine = engine;
}

std::vector<EngineStatus> Device::engines() {
    std::vector<EngineStatus> found;
    for (const Engine engine : allEngines) {
        EngineStatus status{.engine = engine, .reason = problemWith(*this, engine)};
        status.available = status.reason.empty();
        if (engine == Engine::Cpu)
            status.renderer = "FFTW, " + std::to_string(QThread::idealThreadCount()) + " threads";
        else if (m_state->context)
            status.renderer = m_state->context->info().renderer;
        found.push_back(status);
    }
    return found;
}

Engine Device::liveEngine() {
    return firstAble(*this, Engine::Compute, Problem());
}

Engine Device::lastEngine() const {
    return m_state->lastEngine;
}

std::vector<std::string> Device::takeNotices() {
    return std::exchange(m_state->notices, {});
}

Engine Device::choose(const Transform& transform, Usage usage) {
    const Problem problem = makeProblem(transform);
    if (engine() != Engine::Auto)
        return engine();
    const bool worthwhile = usage == Usage::Resident
                                ? repaysDispatch(problem)
                                : repaysTransfer(*m_state, transform, problem, usage);
    return firstAble(*this, worthwhile ? Engine::Compute : Engine::Cpu, problem);
}

void Device::withFallback(const Transform& transform, Usage usage,
                          const std::function<void(Engine)>& work) {
    for (Engine current = choose(transform, usage);;) {
        try {
            requireEngine(*this, current);
            work(current);
            return;
        } catch (const EngineError& error) {
            if (engine() != Engine::Auto || current == Engine::Cpu)
                throw;
            releaseCaches();
            const Engine next =
                firstAble(*this, current == Engine::Compute ? Engine::Fragment : Engine::Cpu,
                          makeProblem(transform));
            addNotice(*m_state, "Used the " + std::string(engineName(next)) + " engine, as " +
                                    std::string(engineName(current)) +
                                    " could not do the job: " + error.what() + ".");
            current = next;
        }
    }
}

void Device::setCancelCheck(std::function<bool()> isCancelled) {
    m_state->isCancelled = std::move(isCancelled);
}

void Device::checkCancelled() const {
    if (m_state->isCancelled && m_state->isCancelled())
        throw Cancelled();
}

void Device::finish() {
    if (m_state->context && !m_state->context->isLost())
        context().finish();
}

void Device::releaseCaches() {
    m_state->plans.clear();
}

gl::Context& Device::context() {
    if (m_state->platform) {
        try {
            m_state->context =
                std::make_shared<gl::Context>(std::move(m_state->platform), m_state->options);
        } catch (const EngineError& error) {
            m_state->contextProblem = error.what();
        }
    }
    if (!m_state->context)
        throw Unsupported(m_state->contextProblem);
    m_state->context->makeCurrent();
    return *m_state->context;
}

void planOn(Device& device, Engine engine, const Transform& transform,
            const std::function<void(Engine)>& build) {
    if (engine == Engine::Auto) {
        device.withFallback(transform, Usage::Resident, build);
        return;
    }
    requireEngine(device, engine);
    build(engine);
}

} // namespace phasor::gpu
