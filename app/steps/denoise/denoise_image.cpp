#include "app/steps/denoise/denoise_image.h"

#include "app/steps/denoise/picture_noise.h"
#include "app/steps/denoise/pyramid.h"
#include "app/steps/denoise/shader_denoiser.h"
#include "gpu/device.h"

namespace phasor {
namespace {

using denoising::componentShare;
using denoising::Padded;

constexpr int bandSamples = 9'000'000;
/// Parts start on the coarsest grid of blocks, so that theirs are those of the whole picture.
constexpr int coarsestGrid = 4 << (denoising::scaleCount - 1);
/// How far a result reaches over all the scales. Colour reaches as far again, through its guide.
constexpr int pyramidReach = 7 * coarsestGrid;

/// Denoises an area from top to bottom, in bands. Each is read before the one above it is written,
/// so the result may overwrite the source.
class BandDenoiser {
public:
    BandDenoiser(std::span<const Plane> channels, denoising::PictureNoise noise,
                 const DenoiseSettings& settings, Job& job)
        : m_channels(channels), m_noise(std::move(noise)), m_settings(settings), m_job(job),
          m_reach(channels.size() > 1 ? 2 * pyramidReach : pyramidReach), m_noisy(channels.size()),
          m_clean(channels.size()) {
        // In units of the noise, no square vanishes or overflows.
        for (const denoising::Bands& levels : m_noise.levels)
            m_unit = std::max(m_unit, levels.maxCoeff());
        for (auto& knot : m_noise.law.knots)
            knot[0] = static_cast<float>(knot[0] / m_unit);
    }

    /// `results` have the size of `area`.
    void run(const QRect& area, std::span<const Plane> results) {
        const int most =
            std::max(bandSamples / area.width() / static_cast<int>(m_channels.size()), 4 * m_reach);
        const int count = (area.height() + most - 1) / most;
        const auto bandAt = [&](int index) {
            const auto edge = [&](qint64 n) {
                return area.top() + static_cast<int>(area.height() * n / count);
            };
            return QRect(area.left(), edge(index), area.width(), edge(index + 1) - edge(index));
        };
        // There is so much arithmetic for each pixel that a megapixel repays setting up the GPU.
        m_isLarge =
            1.0 * area.width() * area.height() * static_cast<double>(m_channels.size()) > 1e6;
        load(bandAt(0));
        for (int index = 0; index < count; ++index) {
            for (std::size_t component = 0; component < m_channels.size(); ++component) {
                m_job.report((index + static_cast<double>(component) /
                                          static_cast<double>(m_channels.size())) /
                             count);
                filter(component);
            }
            const QPoint corner = m_loaded.topLeft();
            if (index + 1 < count)
                load(bandAt(index + 1));
            store(bandAt(index), corner, area.topLeft(), results);
        }
    }

private:
    void load(const QRect& band) {
        const int width = m_channels[0].width;
        const int height = m_channels[0].height;
        const auto down = [](int place) {
            return std::max(place, 0) / coarsestGrid * coarsestGrid;
        };
        const auto up = [&](int place, int most) {
            return down(std::min(place, most) + coarsestGrid - 1);
        };
        m_loaded.setCoords(down(band.left() - m_reach), down(band.top() - m_reach),
                           up(band.right() + 1 + m_reach, width) - 1,
                           up(band.bottom() + 1 + m_reach, height) - 1);
        const int inside = std::min(m_loaded.width(), width - m_loaded.left());
        for (std::size_t component = 0; component < m_channels.size(); ++component) {
            m_noisy[component].resize(m_loaded.width(), m_loaded.height());
            const Plane target = m_noisy[component].inner();
            parallelForEach(target.height, 1 + 200'000 / target.width, [&](int y) {
                auto row = Floats::Map(target.row(y), 1, inside);
                row.setZero();
                for (std::size_t c = 0; c < m_channels.size(); ++c)
                    row += static_cast<float>(componentShare(m_channels.size(), component, c) /
                                              m_unit) *
                           m_channels[c]
                               .array()
                               .row(denoising::reflected(m_loaded.top() + y, height))
                               .segment(m_loaded.left(), inside);
                for (int x = inside; x < target.width; ++x)
                    target.row(y)[x] = target.row(y)[denoising::reflected(x, inside)];
            });
            m_noisy[component].fillMargin();
        }
    }

    void filter(std::size_t component) {
        const double strength = component == 0 ? m_settings.lightness : m_settings.colour;
        const Plane noisy = m_noisy[component].inner();
        m_clean[component].resize(noisy.width, noisy.height);
        if (strength * m_noise.levels[component].maxCoeff() > 1e-4 * m_unit)
            filterFrom(0, component, strength, m_noisy[component], m_clean[component].inner());
        else
            m_clean[component].inner().array() = noisy.array();
        if (component > 0 || m_channels.size() == 1)
            return;
        m_clean[0].fillMargin();
        for (int scale = 1; scale < denoising::scaleCount; ++scale)
            m_scales.at(scale).guide.shrinkFrom(guideAt(scale - 1).inner());
    }

    const Padded& guideAt(int scale) const {
        return scale == 0 ? m_clean[0] : m_scales.at(scale).guide;
    }

    void filterFrom(int scale, std::size_t component, double strength, const Padded& noisy,
                    Plane result) {
        denoising::Layer layer{
            noisy.all(), component > 0 ? guideAt(scale).all() : Plane(), {}, m_noise.law};
        for (int bin = 0; bin < denoising::bins; ++bin) {
            const auto [v, u] = std::div(bin, 8);
            const double frequency = std::max(std::hypot(u, v), 1.0) / (16 << scale);
            layer.noise[bin] = static_cast<float>(strength * m_noise.levelAt(component, frequency) /
                                                  m_unit / (1 << scale));
        }
        const gpu::Shape shape{static_cast<std::size_t>(m_loaded.height()),
                               static_cast<std::size_t>(m_loaded.width())};
        m_job.device.withFallback(
            {shape, gpu::Type::R2C}, m_isLarge ? gpu::Usage::Resident : gpu::Usage::Once,
            [&](gpu::Engine engine) {
                if (engine == gpu::Engine::Cpu) {
                    denoising::filterBlocks(layer, result, m_job);
                    return;
                }
                if (!m_shaders || m_shaders->engine() != engine)
                    m_shaders.emplace(m_job.device, engine, m_loaded.width(), m_loaded.height());
                m_shaders->filter(layer, result);
            });
        if (scale + 1 == denoising::scaleCount)
            return;
        Scale& next = m_scales.at(scale + 1);
        next.noisy.shrinkFrom(noisy.inner());
        next.clean.resize(result.width / 2, result.height / 2);
        filterFrom(scale + 1, component, strength, next.noisy, next.clean.inner());
        denoising::takeLowFrequencies(result, next.clean.inner(), next.noisy);
    }

    /// The clean components start at `corner`, and `results` at `origin`.
    void store(const QRect& band, QPoint corner, QPoint origin,
               std::span<const Plane> results) const {
        parallelForEach(band.height(), 1 + 200'000 / band.width(), [&](int line) {
            const int y = band.top() + line;
            for (std::size_t channel = 0; channel < results.size(); ++channel) {
                auto row = Eigen::ArrayXf::Map(results[channel].row(y - origin.y()), band.width());
                row.setZero();
                for (std::size_t c = 0; c < m_clean.size(); ++c)
                    row += static_cast<float>(componentShare(m_clean.size(), c, channel) * m_unit) *
                           Eigen::ArrayXf::Map(m_clean[c].inner().row(y - corner.y()) +
                                                   band.left() - corner.x(),
                                               band.width());
            }
        });
    }

    struct Scale {
        Padded noisy;
        Padded clean;
        Padded guide;
    };

    std::span<const Plane> m_channels;
    denoising::PictureNoise m_noise;
    DenoiseSettings m_settings;
    Job& m_job;
    int m_reach;
    double m_unit = 0;
    bool m_isLarge = false;
    QRect m_loaded; ///< a band, with what it reaches into
    std::vector<Padded> m_noisy;
    std::vector<Padded> m_clean;
    std::array<Scale, denoising::scaleCount> m_scales; ///< the first is not used
    std::optional<denoising::ShaderDenoiser> m_shaders;
};

void denoiseInto(std::span<const Plane> results, const QRect& area, std::span<const Plane> channels,
                 const DenoiseSettings& settings, Job& job, const denoising::IsFilled& isFilled) {
    if (area.isEmpty() ||
        (settings.lightness <= 0 && (settings.colour <= 0 || channels.size() == 1)))
        return;
    denoising::PictureNoise noise = denoising::measureNoise(channels, settings.patch, isFilled);
    if (std::ranges::none_of(
            noise.levels, [](const denoising::Bands& levels) { return levels.maxCoeff() > 1e-30; }))
        job.warn("Denoise found no noise to measure, and changed nothing");
    else
        BandDenoiser(channels, std::move(noise), settings, job).run(area, results);
}

} // namespace

void denoise(std::span<const Plane> channels, const DenoiseSettings& settings, Job& job,
             const denoising::IsFilled& isFilled) {
    denoiseInto(channels, {0, 0, channels[0].width, channels[0].height}, channels, settings, job,
                isFilled);
}

std::vector<Raster> denoiseArea(std::span<const Plane> channels, const DenoiseSettings& settings,
                                const QRect& area, Job& job, const denoising::IsFilled& isFilled) {
    std::vector<Raster> results;
    results.reserve(channels.size());
    std::vector<Plane> planes;
    for (const Plane& channel : channels)
        planes.push_back(results
                             .emplace_back(channel.array().block(area.top(), area.left(),
                                                                 area.height(), area.width()))
                             .plane());
    denoiseInto(planes, area, channels, settings, job, isFilled);
    return results;
}

} // namespace phasor
