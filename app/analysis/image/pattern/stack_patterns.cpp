#include "app/analysis/image/pattern/specimen.h"
#include "app/analysis/image/patterns.h"

#include <cmath>

namespace phasor {
namespace {

bool areAlike(double a, double b, double factor) {
    return a <= factor * b && b <= factor * a;
}

/// Whether a known shape serves for one that was found on another page. It may be widened to.
struct ShapeMerger {
    bool operator()(Sinusoid& known, const Sinusoid& found) const {
        const double bins = side * distanceBetween({known.fx.value, known.fy.value},
                                                   {found.fx.value, found.fy.value});
        if (bins > 0.1)
            return false;
        // A wave whose strength may vary can follow so small an error in its frequency.
        known.variation = std::max({known.variation, found.variation, bins > 0.005 ? 2 : 0});
        return true;
    }
    bool operator()(Spot& known, const Spot& found) const {
        return distanceBetween({known.fx.value, known.fy.value}, {found.fx.value, found.fy.value}) <
                   known.radius.value / 4 &&
               areAlike(known.radius.value, found.radius.value, 1.5);
    }
    bool operator()(Band& known, const Band& found) const {
        return areAlike(known.high.value, found.high.value, 1.1);
    }
    template <class Known, class Found>
    bool operator()(Known& known, const Found& found) const {
        if constexpr (std::is_same_v<Known, Found>)
            return known == found;
        return false;
    }

    double side; ///< the image's longer one
};

} // namespace

std::vector<Filter> findPatterns(const Image& image, Job& job) {
    const ShapeMerger merger{static_cast<double>(std::max(image.width, image.height))};
    std::vector<Filter> filters;
    for (int page = 0; page < image.pages; ++page) {
        Job step = stepOf(job, page, image.pages);
        for (const Filter& found : findPatterns(image, page, step)) {
            auto known = std::ranges::find_if(filters, [&](Filter& filter) {
                return filter.pages.back() <= page && std::visit(merger, filter.shape, found.shape);
            });
            (known != filters.end() ? *known : filters.emplace_back(found))
                .pages.push_back(page + 1);
        }
    }
    for (Filter& filter : filters)
        if (std::ssize(filter.pages) == image.pages)
            filter.pages.clear();
    return filters;
}

} // namespace phasor
