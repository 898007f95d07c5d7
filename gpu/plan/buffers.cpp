#include "gpu/plan/compute_passes.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

/// A narrow pass stores a tile of this many rows for each column: one whole memory sector.
constexpr std::size_t tileRows = 4;

/// Real rows seen as complex ones of half the length: even samples real, odd ones imaginary.
View pairsOf(View view) {
    view.extent[0] /= 2;
    view.complex = true;
    view.imag = view.stride[0];
    view.stride[0] *= 2;
    return view;
}

/// Row-major, with rows that start on cache lines.
View alignedRows(Index4 extent) {
    const std::size_t columns = extent[0];
    extent[0] = columns > 64 ? roundUp(columns, 16) : columns;
    View view = View::packed(extent, true);
    view.extent[0] = columns;
    return view;
}

bool isSplit(const Pass& pass) {
    return pass.kernel.length < pass.period;
}

/// The last step of an axis writes exactly the places that it read.
bool canOverwriteSource(const Pass& pass) {
    return pass.done * pass.kernel.length == pass.period && pass.symmetry == Symmetry::None &&
           !pass.narrow && pass.source.extent == pass.target.extent;
}

/// So does the first step down columns, if the pass before it stores each butterfly's rows
/// together. Gathering them from all over a large array would also overrun the GPU's page caches.
bool canGatherRows(const Pass& pass, const View& view) {
    return pass.axis == 1 && pass.done == 1 && isSplit(pass) && pass.period == pass.length &&
           view.panel == 0 && view.shift[1] == 0;
}

View withRowsGathered(View view, const Pass& pass) {
    view.panelAxis = 1;
    view.panel = pass.period / pass.kernel.length;
    view.panelStride = view.stride[1];
    view.stride[1] *= pass.kernel.length;
    return view;
}

/// Whether the first pass may write to the output of a problem that is in place.
bool isSafeInPlace(const Problem& problem, const Pass& first) {
    return !isSplit(first) &&
           (problem.input == problem.output || (first.axis == 0 && problem.rowsCoincide()));
}

Pass copyPass(const Index4& extent) {
    Pass copy{.length = extent[0], .period = extent[0], .kernel = {.radices = {1}}};
    copy.source.extent = copy.target.extent = extent;
    return copy;
}

View scratchView(const Pass& writer, const Pass& reader) {
    if (reader.narrow)
        return View::panelled(reader.source.extent, narrowColumns);
    if (writer.narrow)
        return View::panelled(reader.source.extent, tileRows, 1);
    return alignedRows(reader.source.extent);
}

} // namespace

/// Works back from the output and stays in one buffer where it can, which spares memory and cache.
void assignBuffers(const Problem& problem, std::vector<Pass>& passes) {
    const auto has = [&](Symmetry symmetry) {
        return std::ranges::any_of(passes,
                                   [=](const Pass& pass) { return pass.symmetry == symmetry; });
    };
    const View input = has(Symmetry::Fold) ? pairsOf(problem.input) : problem.input;
    View view = has(Symmetry::Unfold) ? pairsOf(problem.output) : problem.output;

    // With two columns in one, the half spectrum fits in the real rows and needs no scratch.
    if (passes.size() == 2 && has(Symmetry::Unfold) && !passes[0].narrow && !problem.inPlace &&
        view.holdsPairs() && view.hasDenseRows()) {
        passes[0].source = input;
        passes[0].target = passes[1].source = passes[1].target = view;
        passes[1].from = Slot::Output;
        passes[0].sharesDcColumn = passes[1].sharesDcColumn = true;
        return;
    }

    const bool outputIsFree = !problem.inPlace || isSafeInPlace(problem, passes.front());
    if (!outputIsFree && passes.size() == 1)
        passes.push_back(copyPass(view.extent));
    // Several column passes over rows that straddle cache lines cost more than a scratch buffer.
    const bool straddles =
        passes.back().axis > 0 && isSplit(passes.back()) && view.stride[1] % 8 != 0;
    const bool outputIsHandy = outputIsFree && problem.output.complex && view.hasDenseRows() &&
                               view.panel == 0 && !straddles;

    Slot slot = Slot::Output;
    for (std::size_t i = passes.size() - 1; i > 0; --i) {
        Pass& pass = passes[i];
        pass.to = slot;
        pass.target = view;
        const bool gathers = canGatherRows(pass, view);
        const bool mayStay =
            slot != Slot::Output || (outputIsHandy && !(gathers && problem.inPlace));
        if (!mayStay || !(gathers || canOverwriteSource(pass))) {
            slot = slot == Slot::ScratchA ? Slot::ScratchB : Slot::ScratchA;
            view = scratchView(passes[i - 1], pass);
        }
        if (canGatherRows(pass, view))
            view = withRowsGathered(view, pass);
        pass.from = slot;
        pass.source = view;
    }
    passes.front().source = input;
    passes.front().to = slot;
    passes.front().target = view;
}

} // namespace phasor::gpu
