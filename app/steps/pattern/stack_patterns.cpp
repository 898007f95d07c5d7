#include "app/steps/pattern/find_patterns.h"
#include "app/steps/pattern/specimen.h"

namespace phasor {
namespace {

bool areAlike(double a, double b, double factor) {
    return a <= factor * b && b <= factor * a;
}

/// Whether a known shape serves for one that was found on another page. It may be widened to.
struct ShapeMerger {
    bool operator()(Wave& known, const Wave& found) const {
        const double bins = side * distanceBetween({known.fx.value, known.fy.value},
                                                   {found.fx.value, found.fy.value});
        if (bins > 0.1)
            return false;
        // A wave whose strength may vary can follow so small an error in its frequency.
        known.variation = std::max({known.variation, found.variation, bins > 0.005 ? 2 : 0});
        return true;
    }
    bool operator()(ImageNotch& known, const ImageNotch& found) const {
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

std::vector<Step> findPatterns(const Image& image, Job& job) {
    const ShapeMerger merger{static_cast<double>(std::max(image.width, image.height))};
    std::vector<Step> filters;
    for (int page = 0; page < image.pages; ++page) {
        Job step = stepOf(job, page, image.pages);
        for (const Step& found : findPatterns(image, page, step)) {
            auto known = std::ranges::find_if(filters, [&](Step& filter) {
                return filter.scope.pages.back() <= page &&
                       filter.scope.protections == found.scope.protections &&
                       std::visit(merger, filter.action, found.action);
            });
            (known != filters.end() ? *known : filters.emplace_back(found))
                .scope.pages.push_back(page + 1);
        }
    }
    for (Step& filter : filters)
        if (std::ssize(filter.scope.pages) == image.pages)
            filter.scope.pages.clear();
    return filters;
}

std::vector<Step> Pattern::find(const Data& data, Job& job) {
    std::vector<Step> found = findPatterns(std::get<Image>(data), job);
    if (found.empty())
        job.warn("no periodic pattern was found");
    return found;
}

} // namespace phasor
