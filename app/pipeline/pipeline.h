#pragma once

#include "app/pipeline/passes.h"
#include "gpu/device.h"

#include <deque>
#include <map>
#include <memory>
#include <typeindex>

namespace phasor {

using SharedData = std::shared_ptr<const Data>;

/// The input of one pass, with whatever has been worked out about it: spectra, noise levels,
/// patterns. That outlasts any change to the pass itself, or to later ones.
class Stage {
public:
    explicit Stage(SharedData input) : m_input(std::move(input)) {}

    const Data& input() const { return *m_input; }
    /// Whether the output of this pass has been made, and is still held.
    bool hasOutputOf(const Pass& pass) const { return !m_output.expired() && m_pass == pass; }
    /// The one T of this stage, which is made from `arguments` when first asked for.
    template <class T, class... Arguments>
    T& kept(Arguments&&... arguments) {
        std::shared_ptr<void>& held = m_kept[typeid(T)];
        if (!held)
            held = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        return *static_cast<T*>(held.get());
    }

private:
    friend class Pipeline;
    SharedData m_input;
    std::map<std::type_index, std::shared_ptr<void>> m_kept;
    Pass m_pass;                        ///< that the output is of
    std::weak_ptr<const Data> m_output; ///< held by the next stage, or by whoever asked for it
};

/// Runs recipes on one source, for the live views, the exports and the command line alike. It
/// repeats only the passes from the first that has changed. It belongs to its device's thread.
class Pipeline {
public:
    enum class Keep { AllStages, LastStage };
    explicit Pipeline(SharedData source, Keep keep = Keep::AllStages)
        : m_source(std::move(source)), m_keep(keep) {}

    const SharedData& source() const { return m_source; }
    /// In the source's own depth. It is used again while anyone holds it.
    SharedData result(const Recipe& recipe, Job& job);
    /// With what each step that searches has found as its parts. Where they act in several areas
    /// of a picture, it becomes a step for each.
    Recipe withFindings(Recipe recipe, Job& job);

    /// Checks the recipe and does its searches.
    std::vector<Pass> plan(const Recipe& recipe, Job& job);
    /// Runs the passes before `index`, where that has not been done.
    Stage& stage(std::span<const Pass> passes, std::size_t index, Job& job);
    /// Likewise, and that pass too. Between passes, a picture's samples are not rounded.
    SharedData output(std::span<const Pass> passes, std::size_t index, Job& job);
    /// The last pass whose input is at hand.
    std::size_t lastKnown(std::span<const Pass> passes, const Job& job);

private:
    SharedData m_source;
    Keep m_keep;
    gpu::Engine m_engine = gpu::Engine::Auto;
    bool m_widened = false;
    std::deque<Stage> m_stages;
};

/// A pipeline that is used once.
Data applyRecipe(const Recipe& recipe, const Data& data, Job& job);
/// Refers to `data`, which must outlive it.
SharedData borrowed(const Data& data);

/// Samples outside the pass's scope keep their exact values.
Signal runPass(const Pass& pass, const Signal& signal, Stage& stage, Job& job);

} // namespace phasor
