#include "app/analysis/image/filter/protection.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

void paintDab(const Dab& dab, double softness, const gpu::live::Area& area, float* cover) {
    const double fade = std::max(dab.radius * softness, 1e-6);
    const double outer = dab.radius + fade / 2;
    const auto index = [&](double position, int first, int count) {
        return static_cast<int>(std::clamp<double>(position / area.factor - first, 0, count));
    };
    const int left = index(std::min(dab.x0, dab.x1) - outer, area.left, area.width);
    const int right = index(std::max(dab.x0, dab.x1) + outer + area.factor, area.left, area.width);
    const int top = index(std::min(dab.y0, dab.y1) - outer, area.top, area.height);
    const int bottom = index(std::max(dab.y0, dab.y1) + outer + area.factor, area.top, area.height);
    const double dx = dab.x1 - dab.x0;
    const double dy = dab.y1 - dab.y0;
    const double perLengthSquared = 1 / std::max(dx * dx + dy * dy, 1e-30);
    for (int row = top; row < bottom; ++row)
        for (int column = left; column < right; ++column) {
            float& value = cover[static_cast<std::size_t>(row) * area.width + column];
            if (value == (dab.erases ? 0.0F : 1.0F))
                continue;
            double x = (area.left + column + 0.5) * area.factor - dab.x0;
            double y = (area.top + row + 0.5) * area.factor - dab.y0;
            const double along = std::clamp((x * dx + y * dy) * perLengthSquared, 0.0, 1.0);
            x -= along * dx;
            y -= along * dy;
            const double t = std::clamp((outer - std::sqrt(x * x + y * y)) / fade, 0.0, 1.0);
            const auto own = static_cast<float>(t * t * (3 - 2 * t));
            value = dab.erases ? std::min(value, 1 - own) : std::max(value, own);
        }
}

} // namespace

std::vector<Filter> protectionsOf(const Recipe& recipe) {
    std::vector<Filter> protections;
    std::copy_if(recipe.filters.begin(), recipe.filters.end(), std::back_inserter(protections),
                 [](const Filter& filter) {
                     return filter.enabled && std::holds_alternative<Protect>(filter.shape);
                 });
    return protections;
}

std::vector<float> filterEffect(const std::vector<Filter>& protections,
                                const gpu::live::Area& area) {
    std::vector<float> effect(area.pixels(), 1);
    for (const Filter& filter : protections) {
        const auto& protect = std::get<Protect>(filter.shape);
        std::vector<float> cover(area.pixels());
        for (const Dab& dab : protect.dabs())
            paintDab(dab, protect.softness, area, cover.data());
        for (std::size_t i = 0; i < effect.size(); ++i)
            effect[i] *= static_cast<float>(filter.finish(1 - cover[i]));
    }
    return effect;
}

} // namespace phasor
