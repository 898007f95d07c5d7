#include "app/steps/scope.h"

#include <algorithm>

namespace phasor {
namespace {

void paintDab(const Dab& dab, double softness, const Area& area, float* cover) {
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

QRect boundsOf(const std::vector<Protection>& protections, QRect whole) {
    for (const Protection& one : protections) {
        if (!one.confines() || one.strength < 1)
            continue;
        QRectF box(one.rectangle[0], one.rectangle[1], one.rectangle[2], one.rectangle[3]);
        for (const Dab& dab : one.dabs())
            if (const double reach = dab.radius * (1 + one.softness / 2); !dab.erases)
                box |= QRectF(QPointF(dab.x0, dab.y0), QPointF(dab.x1, dab.y1))
                           .normalized()
                           .adjusted(-reach, -reach, reach, reach);
        whole = (box & whole).toAlignedRect();
    }
    return whole;
}

std::vector<float> effectWithin(const std::vector<Protection>& protections, const Area& area) {
    std::vector<float> effect(area.pixels(), 1);
    for (const Protection& one : protections) {
        if (!one.enabled)
            continue;
        std::vector<float> cover(area.pixels());
        if (const auto& box = one.rectangle; !box.empty())
            for (std::size_t i = 0; i < cover.size(); ++i) {
                const auto [row, column] = std::div(static_cast<int>(i), area.width);
                const double x = (area.left + column + 0.5) * area.factor - box[0];
                const double y = (area.top + row + 0.5) * area.factor - box[1];
                cover[i] = x >= 0 && x < box[2] && y >= 0 && y < box[3] ? 1 : 0;
            }
        for (const Dab& dab : one.dabs())
            paintDab(dab, one.softness, area, cover.data());
        for (std::size_t i = 0; i < effect.size(); ++i)
            effect[i] *=
                static_cast<float>(1 - one.strength * (one.inverted ? 1 - cover[i] : cover[i]));
    }
    return effect;
}

} // namespace phasor
