#include "app/pipeline/image/image_pass.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/measure/image/rasters.h"
#include "app/steps/denoise/denoise_image.h"
#include "app/steps/mask/image/image_mask.h"
#include "app/steps/scope.h"

#include <algorithm>
#include <atomic>

namespace phasor {
namespace {

/// Adds `changes` to every `step`-th sample, and returns how many left the range of T.
template <class T>
std::size_t addChanges(const T* in, std::span<const float> changes, auto step, T* out) {
    unsigned clipped = 0;
    if constexpr (std::is_floating_point_v<T>) {
        for (std::size_t x = 0; x < changes.size(); ++x)
            out[x * step] = in[x * step] + (isFiniteSample(changes[x]) ? changes[x] : 0);
    } else {
        // Shifted to start at zero, so that truncation rounds and the loop vectorises.
        using Real = std::conditional_t<sizeof(T) < 4, float, double>;
        using Whole = std::conditional_t<sizeof(T) < 4, std::int32_t, std::int64_t>;
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): these are numbers, not characters.
        constexpr auto lowest = static_cast<Whole>(std::numeric_limits<T>::lowest());
        constexpr Whole span = std::numeric_limits<T>::max() - lowest;
        for (std::size_t x = 0; x < changes.size(); ++x) {
            const auto whole = static_cast<Whole>(static_cast<Real>(in[x * step] - lowest + 1) +
                                                  changes[x] + Real{0.5}) -
                               1;
            const Whole held = std::min(span, std::max(Whole{0}, whole));
            clipped += held != whole;
            out[x * step] = static_cast<T>(held + lowest);
        }
    }
    return clipped;
}

class ImageFilter {
public:
    ImageFilter(const Recipe& recipe, const Image& image, Job& job)
        : m_recipe(recipe), m_image(image), m_job(job),
          m_mixes(planeMixes(image, recipe.image.colour)),
          m_result(static_cast<int>(m_mixes.size()) == image.channels
                       ? Image(static_cast<const ImageInfo&>(image))
                       : image.clone()) {}

    Image run() {
        std::size_t missing = 0;
        for (int page = 0; page < m_image.pages; ++page) {
            if (pagesWith(page, m_image, m_recipe.image).first != page)
                continue;
            const Recipe recipe = m_recipe.only(&Scope::pages, page);
            m_mask = maskOf(recipe, Sampling::of(m_image));
            m_denoise = denoiseSettingsOf(recipe);
            m_preparation = preparationFor(recipe, m_mask, m_image, page, m_job.device.engine());
            if (m_mask.empty())
                m_preparation.shape = shapeOf(m_image, m_preparation.pages);
            m_levels = measureLevels(m_image, m_preparation.pages);
            missing += m_levels.missing;
            filterPages();
            m_pagesDone += m_preparation.pages.count;
        }
        if (missing > 0 || m_image.noData)
            m_result.restoreHoles(m_image);
        if (m_recipe.image.volume && m_image.pages > 1 && m_preparation.pages.count == 1)
            m_job.warn("a volume runs along Z, which this stack lacks, so each page was filtered "
                       "by itself");
        warnOfMissing(missing, m_image, m_job);
        warnOfClipped(m_clipped, m_image, m_job);
        return m_result;
    }

private:
    /// A job whose progress is the share from `from` to `to` of that of the current pages.
    Job stage(double from, double to) const {
        const Pages pages = m_preparation.pages;
        return m_job.stage((m_pagesDone + pages.count * from) / m_image.pages,
                           (m_pagesDone + pages.count * to) / m_image.pages);
    }

    void filterPages() {
        // Denoising takes the planes together; otherwise one is held at a time.
        const bool denoises = m_denoise.has_value();
        const std::size_t bytes = gpu::elementCount(m_preparation.shape) * sizeof(float);
        const std::size_t held = denoises ? m_mixes.size() : 1;
        // Each page has the margins that its own filters call for.
        if (std::exchange(m_planeBytes, bytes) != bytes) {
            m_planes.clear();
            checkFreeMemory(static_cast<double>(bytes * held + m_image.bytes().size()));
        }
        while (m_planes.size() < held)
            m_planes.emplace_back(m_job.device, gpu::Engine::Cpu, bytes);

        Job masking = stage(0, denoises ? 0.2 : 1);
        const auto resident = maskResident(masking);
        for (std::size_t index = 0; index < m_mixes.size(); ++index) {
            const std::span<float> values = m_planes[index % held].host<float>();
            if (resident) {
                resident->result(index).read(values);
            } else {
                masking.report(static_cast<double>(index) / static_cast<double>(m_mixes.size()));
                preparePlane(m_image, m_levels, m_preparation, m_mixes[index], values, masking);
                if (!m_mask.empty())
                    gpu::filter(m_job.device, values, m_preparation.shape,
                                gpu::gainFunction(m_mask, m_preparation.shape, spacingOf(m_image)));
            }
            if (!denoises)
                store(m_mixes[index], values.data());
        }
        if (denoises) {
            denoisePages();
            for (std::size_t index = 0; index < m_mixes.size(); ++index)
                store(m_mixes[index], m_planes[index].host<float>().data());
        }
    }

    /// The planes masked as in the live view. None where the CPU can work in place instead.
    std::optional<gpu::MaskedInverse> maskResident(Job& job) {
        std::optional<gpu::MaskedInverse> planes;
        if (m_mask.empty())
            return planes;
        const gpu::Transform transform{m_preparation.shape, gpu::Type::R2C};
        job.device.withFallback(transform, gpu::Usage::Once, [&](gpu::Engine engine) {
            planes.reset();
            if (engine == gpu::Engine::Cpu && !gpu::readsSpectrum(m_mask))
                return;
            planes = makePlanes(m_image, m_preparation, engine, job.device);
            const std::span<float> values = m_planes.front().host<float>();
            for (std::size_t index = 0; index < m_mixes.size(); ++index) {
                job.report(static_cast<double>(index) / static_cast<double>(m_mixes.size() + 1));
                preparePlane(m_image, m_levels, m_preparation, m_mixes[index], values, job);
                planes->load(index, values);
            }
            gpu::Buffer gain;
            gpu::applyMask(job.device, m_mask, *planes, gain, spacingOf(m_image));
            job.device.finish();
        });
        return planes;
    }

    void denoisePages() {
        const Pages pages = m_preparation.pages;
        for (int done = 0; done < pages.count; ++done) {
            std::vector<Plane> channels;
            for (gpu::Buffer& plane : m_planes)
                channels.push_back(
                    m_preparation.pageOf(plane.host<float>().data(), m_image, pages[done]));
            Job job = stage(0.2 + 0.8 * done / pages.count, 0.2 + 0.8 * (done + 1) / pages.count);
            denoise(channels, m_denoise.value(), job,
                    std::bind_front(&Image::hasHoleIn, &m_image, pages[done]));
            for (const QString& warning : job.warnings)
                m_job.warn(warning);
        }
    }

    /// Adds the change in one plane to the channels that it stands for.
    void store(const PlaneMix& mix, float* values) {
        const Pages pages = m_preparation.pages;
        for (int index = 0; index < pages.count; ++index) {
            const int page = pages[index];
            const Plane filtered = m_preparation.pageOf(values, m_image, page);
            parallelFor(m_image.height, 1 + (1 << 18) / m_image.width,
                        [&](std::size_t begin, std::size_t end) {
                            storeRows(mix, filtered, page, static_cast<int>(begin),
                                      static_cast<int>(end));
                        });
        }
    }

    void storeRows(const PlaneMix& mix, const Plane& filtered, int page, int begin, int end) {
        const std::size_t width = m_image.width;
        const std::size_t channels = m_image.channels;
        std::vector<float> pixels(width * channels);
        std::vector<float> changes(width);
        for (int y = begin; y < end; ++y) {
            readPixels(m_image, page, 0, y, m_image.width, m_levels.origin, pixels.data());
            mix.mix(pixels.data(), m_image.channels, mix.meanOf(m_levels), changes);
            arrayOf(changes) = filtered.array().row(y).transpose() - arrayOf(changes);
            if (m_levels.missing > 0)
                arrayOf(changes) = arrayOf(changes).isFinite().select(arrayOf(changes), 0);
            if (!m_recipe.scope.protections.empty())
                arrayOf(changes) *=
                    arrayOf(effectWithin(m_recipe.scope.protections, {0, y, m_image.width, 1}));
            m_clipped += addToRow(m_image, mix, changes, page, y, m_result);
        }
    }

    const Recipe& m_recipe;
    const Image& m_image;
    Job& m_job;
    gpu::Mask m_mask;
    std::vector<PlaneMix> m_mixes;
    std::optional<DenoiseSettings> m_denoise;
    Image m_result;
    Preparation m_preparation;
    Levels m_levels;
    std::vector<gpu::Buffer> m_planes;
    std::size_t m_planeBytes = 0;
    int m_pagesDone = 0;
    std::atomic<std::size_t> m_clipped = 0;
};

} // namespace

std::size_t addToRow(const Image& image, const PlaneMix& mix, std::span<const float> changes,
                     int page, int y, Image& result) {
    const std::size_t first = y * changes.size() * image.channels;
    std::size_t clipped = 0;
    withSampleType(image.type, [&]<class T>(T) {
        const auto add = [&](auto step) {
            for (int channel = 0; channel < image.colourChannels(); ++channel)
                if (mix.writes[channel] != 0)
                    clipped += addChanges(&image.samples<T>(page)[first + channel], changes, step,
                                          &result.samples<T>(page)[first + channel]);
        };
        // Only with a constant step does the loop vectorise.
        if (image.channels == 1)
            add(std::integral_constant<std::size_t, 1>());
        else
            add(static_cast<std::size_t>(image.channels));
    });
    return clipped;
}

Image filterImage(const Pass& pass, const Image& image, Job& job) {
    return pass.changesNothing() || image.bytes().empty() ? image
                                                          : ImageFilter(pass, image, job).run();
}

} // namespace phasor
