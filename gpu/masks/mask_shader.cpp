#include "gpu/gl/buffer_pass.h"
#include "gpu/masks/mask_program.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace phasor::gpu::masks {
namespace {

/// The spectrum is cut into this many tiles a side, each listing only the steps that reach it.
constexpr int tilesPerSide = 32;

int tileOf(float frequency) {
    return static_cast<int>(
        std::clamp((frequency + 0.5F) * tilesPerSide, 0.0F, tilesPerSide - 1.0F));
}

/// Valid until the next call, which uses their memory again.
const std::vector<std::vector<std::size_t>>& stepsByTile(const MaskProgram& program) {
    thread_local std::vector<std::vector<std::size_t>> tiles(tilesPerSide * tilesPerSide);
    for (auto& tile : tiles)
        tile.clear();
    std::vector<int> covered; // by the present layer
    for (std::size_t index = 0; index < program.size(); ++index) {
        const MaskStep& step = program[index];
        const bool ends = step.type() == MaskStep::Kind::EndLayer;
        const auto add = [&](int tile) {
            if (tiles[tile].empty() ||
                program[tiles[tile].back()].type() == MaskStep::Kind::EndLayer)
                covered.push_back(tile);
            tiles[tile].push_back(index);
        };
        if (step.isLocal()) {
            const float reach = step.reach();
            const int right = tileOf(std::max(step.a, step.c) + reach);
            const int bottom = tileOf(std::max(step.b, step.d) + reach);
            for (int y = tileOf(std::min(step.b, step.d) - reach); y <= bottom; ++y)
                for (int x = tileOf(std::min(step.a, step.c) - reach); x <= right; ++x)
                    add(y * tilesPerSide + x);
        } else if (ends && step.b == 0) {
            for (const int tile : covered)
                tiles[tile].push_back(index);
        } else {
            for (int tile = 0; tile < tilesPerSide * tilesPerSide; ++tile)
                add(tile);
        }
        if (ends)
            covered.clear();
    }
    return tiles;
}

/// Where each tile's list starts, and the last one ends; then the lists. Each word holds the bits
/// of an integer offset by 2^23, which makes it a normal float that every driver passes unchanged.
std::vector<float> tileTable(const MaskProgram& program) {
    const auto word = [](std::size_t value) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(value + (1U << 23)));
    };
    const auto& tiles = stepsByTile(program);
    std::vector<float> table(tiles.size() + 1);
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        table[tile] = word(table.size());
        for (const std::size_t index : tiles[tile])
            table.push_back(word(index));
    }
    table[tiles.size()] = word(table.size());
    return table;
}

} // namespace

void renderMask(Device& device, Engine engine, const MaskProgram& program,
                const FrequencyGrid& grid, const BinLayout& layout, Buffer& gains,
                std::span<const Buffer* const> spectra) {
    Buffer steps(device, engine, (program.size() + 1) * sizeof(MaskStep));
    if (!program.empty())
        steps.write(program);
    const Buffer tiles = gl::upload(device, engine, tileTable(program));
    gl::reserve(device, engine, gains, layout.size() * sizeof(float));

    gl::BufferPass kernel(device, engine, "mask");
    kernel.input("steps", steps, 4).input("tiles", tiles).planes("spectrum", spectra, 2);
    kernel.ints("tilesPerSide", tilesPerSide)
        .ints("counts", layout.columns, layout.rows, layout.slices, layout.panel)
        .ints("wraps", grid.x.wrap, grid.y.wrap, grid.z.wrap)
        .floats("firsts", grid.x.first, grid.y.first, grid.z.first)
        .floats("spacings", grid.x.step, grid.y.step, grid.z.step)
        .run(gains, layout.size());
}

} // namespace phasor::gpu::masks
