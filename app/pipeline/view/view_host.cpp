#include "app/pipeline/view/view_host.h"

#include <algorithm>
#include <cmath>

namespace phasor::live {
namespace {

constexpr int wholeWeight = 256;

/// For each screen pixel, `count` weights for the picture's pixels from its `firsts` on.
struct Footprints {
    int count = 1;
    std::vector<int> firsts;
    std::vector<std::uint16_t> weights;
};

Footprints footprintsOf(const Placement& placement, int length, bool smooth) {
    const double step = length / placement.length;
    const double width = smooth ? step : 0;
    Footprints found{std::min(length, static_cast<int>(std::ceil(width)) + 1)};
    for (int pixel = placement.first; pixel < placement.end; ++pixel) {
        const double from = (pixel + 0.5 - placement.start) * step - width / 2;
        const auto first = static_cast<int>(std::clamp<double>(from, 0, length - found.count));
        found.firsts.push_back(first);
        // Rounding the running total keeps the sum whole, so a flat area keeps its colour.
        long given = 0;
        for (int tap = 1; tap <= found.count; ++tap) {
            const double share =
                tap == found.count ? 1 : std::clamp((first + tap - from) / width, 0.0, 1.0);
            const long total = std::lround(share * wholeWeight);
            found.weights.push_back(static_cast<std::uint16_t>(total - given));
            given = total;
        }
    }
    return found;
}

/// Blends the rows under one screen row. Each result has 16 bits a channel, of which 8 are spare.
void blendRows(const Picture& picture, const Footprints& rows, std::size_t row, int firstColumn,
               std::vector<std::uint64_t>& blended) {
    constexpr std::uint32_t evenBytes = 0x00ff00ff;
    constexpr std::uint64_t halves = 0x0080008000800080;
    std::ranges::fill(blended, halves);
    for (int tap = 0; tap < rows.count; ++tap) {
        const std::uint32_t weight = rows.weights[row * rows.count + tap];
        const std::size_t line = rows.firsts[row] + tap;
        const std::uint32_t* in = &picture.pixels()[line * picture.width() + firstColumn];
        for (std::size_t x = 0; weight != 0 && x < blended.size(); ++x)
            blended[x] += static_cast<std::uint64_t>((in[x] >> 8 & evenBytes) * weight) << 32 |
                          static_cast<std::uint64_t>((in[x] & evenBytes) * weight);
    }
    for (std::uint64_t& lanes : blended)
        lanes = lanes >> 8 & 0x00ff00ff00ff00ff;
}

/// `lanes` holds red, blue, green and alpha, each in the high byte of 16 bits.
std::uint32_t overChecker(std::uint64_t lanes, int x, int y, int side) {
    const auto channel = [lanes](int lane) {
        return static_cast<std::uint32_t>(lanes >> (16 * lane + 8) & 255);
    };
    const std::uint32_t alpha = channel(3);
    if (alpha == 255)
        return 0xff000000 | channel(0) << 16 | channel(2) << 8 | channel(1);
    const std::uint32_t ground = ((x / side + y / side) % 2 == 0 ? 153 : 204) * (255 - alpha);
    const auto mixed = [&](int lane) { return (channel(lane) * alpha + ground + 127) / 255; };
    return 0xff000000 | mixed(0) << 16 | mixed(2) << 8 | mixed(1);
}

} // namespace

void drawOnScreen(const Picture& picture, const Placement& across, const Placement& down,
                  bool smooth, const Screen& screen) {
    if (across.first >= across.end || picture.pixels().empty())
        return;
    const Footprints columns = footprintsOf(across, picture.width(), smooth);
    const Footprints rows = footprintsOf(down, picture.height(), smooth);
    const int firstColumn = columns.firsts.front();
    std::vector<std::uint64_t> blended(columns.firsts.back() + columns.count - firstColumn);
    for (int y = down.first; y < down.end; ++y) {
        blendRows(picture, rows, y - down.first, firstColumn, blended);
        const std::uint16_t* weight = columns.weights.data();
        std::uint32_t* out = screen.pixels + y * screen.stride;
        for (int x = across.first; x < across.end; ++x) {
            const std::uint64_t* in = &blended[columns.firsts[x - across.first] - firstColumn];
            std::uint64_t lanes = 0x0080008000800080;
            for (int tap = 0; tap < columns.count; ++tap)
                lanes += in[tap] * *weight++;
            out[x] = overChecker(lanes, x, y, screen.checkerSide);
        }
    }
}

} // namespace phasor::live
