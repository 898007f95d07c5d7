#include "app/pipeline/image/composite.h"

#include "app/pipeline/view/picture.h"
#include "app/pipeline/view/reduce.h"
#include "app/steps/mask/image/levels.h"

namespace phasor {

std::vector<int> channelPagesOf(const ImageInfo& image, int page) {
    int stride = image.pages;
    for (const StackAxis& axis : image.axes) {
        stride /= axis.size;
        if (axis.name != 'C' || image.channels > 1)
            continue;
        std::vector<int> pages(axis.size);
        for (int index = 0; index < axis.size; ++index)
            pages[index] = page + (index - page / stride % axis.size) * stride;
        return pages;
    }
    return {page};
}

std::vector<std::uint32_t> compositeOf(std::span<const Image> pages,
                                       std::span<const std::pair<double, double>> ranges,
                                       const Area& area, double gamma) {
    // Two are green and magenta, which everyone can tell apart. More follow ImageJ's order.
    static const Eigen::Array3f pair[] = {{0, 1, 0}, {1, 0, 1}};
    static const Eigen::Array3f several[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1},
                                             {0, 1, 1}, {1, 0, 1}, {1, 1, 0}};
    std::vector<Eigen::Array3f> light(area.pixels(), Eigen::Array3f::Zero());
    for (std::size_t index = 0; index < pages.size(); ++index) {
        const Image& page = pages[index];
        const double black = ranges[index].first;
        const auto rows = [&](int x, int y, int count, float* spare) {
            readPixels(page, 0, x, y, count, black, spare);
            return spare;
        };
        const std::vector<float> shrunk = live::reduce(rows, page.width, page.height, 1, area);
        const Eigen::Array3f& colour =
            pages.size() == 2 ? pair[index] : several[index % std::size(several)];
        for (std::size_t i = 0; i < shrunk.size(); ++i)
            if (const double share = shrunk[i] / (ranges[index].second - black); share > 0)
                light[i] +=
                    colour * static_cast<float>(gamma == 1 ? share : std::pow(share, 1 / gamma));
    }
    std::vector<std::uint32_t> pixels(light.size());
    std::ranges::transform(light, pixels.begin(), [](const Eigen::Array3f& sum) {
        return live::packColour(sum.x(), sum.y(), sum.z(), 1);
    });
    return pixels;
}

} // namespace phasor
