#include "app/pipeline/image/picture_look.h"

#include "app/steps/mask/image/levels.h"

namespace phasor {

PictureLook PictureLook::of(const Image& image) {
    const Levels levels = measureLevels(image, {0, image.pages});
    const double lowest = levels.origin + levels.lowest;
    const double highest = levels.origin + levels.highest;
    const double full = fullScale(image.type);
    const bool fills =
        image.type == SampleType::UInt8 ? highest >= full / 4 : highest - lowest > full / 2;
    if (image.white && highest - lowest > *image.white / 2)
        return {0, *image.white, full};
    if (lowest >= 0 && highest <= full && (fills || highest == lowest))
        return {0, full, full};
    const auto [dark, bright] = ValueSample::of(image, 0, image.pages).range();
    if (highest == lowest || 2 * (bright - dark) < highest - lowest)
        return {dark, bright, full, true};
    return {lowest, highest, full, true};
}

ValueSample ValueSample::of(const Image& image, int firstPage, int pages) {
    const auto count =
        static_cast<int>(std::min<std::size_t>(100'000, 4 * image.pixelsPerPage() * pages));
    ValueSample sample;
    for (int i = 0; i < count; ++i) {
        // Multiples of these two irrational numbers never bunch or line up.
        const auto x = static_cast<int>(std::fmod(i * 0.7548776662, 1) * image.width);
        const auto y = static_cast<int>(std::fmod(i * 0.5698402910, 1) * image.height);
        const int channel = i / pages % image.colourChannels();
        const int page = firstPage + i % pages;
        std::array<float, 4> marks{};
        image.markHoles(page, x, y, 1, marks.data());
        if (const double value = image.value(x, y, channel, page);
            std::isfinite(value + marks.at(channel)))
            sample.values.push_back(value);
    }
    std::ranges::sort(sample.values);
    return sample;
}

std::pair<double, double> ValueSample::range() const {
    if (values.empty())
        return {0, 1};
    for (const std::size_t left : {values.size() / 1000, std::size_t{0}})
        if (values[left] < values[values.size() - 1 - left])
            return {values[left], values[values.size() - 1 - left]};
    return {values.front(), values.front() + std::max(1.0, std::abs(values.front()))};
}

} // namespace phasor
