#include "app/steps/denoise/denoise_image.h"

#include "app/steps/denoise/method.h"
#include "app/steps/denoise/noise_level.h"
#include "app/steps/denoise/shader_denoiser.h"

namespace phasor {
namespace {

using denoising::margin;

constexpr int bandPixels = 2'500'000;

/// Reflects an index into [0, length), repeating the edge sample.
int reflected(int index, int length) {
    const int folded = (index % (2 * length) + 2 * length) % (2 * length);
    return folded < length ? folded : 2 * length - 1 - folded;
}

/// Sets `target` to the sum of three rows, or one, each times its factor.
void combineRows(std::span<const float* const> rows, std::span<const float> factors, int count,
                 float* target) {
    const float* first = rows[0];
    const float a = factors[0];
    if (rows.size() == 1) {
        for (int x = 0; x < count; ++x)
            target[x] = a * first[x];
        return;
    }
    for (int x = 0; x < count; ++x)
        target[x] = a * first[x] + factors[1] * rows[1][x] + factors[2] * rows[2][x];
}

/// Denoises an area from top to bottom, in bands. Each band keeps the rows that the next one needs
/// above it, so the result may overwrite the source.
class BandDenoiser {
public:
    /// `area` starts at even coordinates, so that its blocks are those of the whole picture.
    BandDenoiser(std::span<const Plane> channels, std::vector<double> levels, const QRect& area,
                 Job& job)
        : m_channels(channels), m_levels(std::move(levels)), m_area(area), m_job(job),
          m_bandHeight(std::min(std::max(bandPixels / area.width() / 2 * 2, 64), area.height())) {
        for (std::size_t i = 0; i < channels.size(); ++i) {
            m_noisy.emplace_back(area.width() + 2 * margin, m_bandHeight + 2 * margin);
            m_clean.emplace_back(area.width(), m_bandHeight);
        }
    }

    void writeTo(std::span<const Plane> results) {
        for (int top = 0; top < m_area.height(); top += m_bandHeight) {
            const int rows = std::min(m_bandHeight, m_area.height() - top);
            for (std::size_t component = 0; component < m_noisy.size(); ++component) {
                m_job.report((top + 1.0 * rows * component / m_noisy.size()) / m_area.height());
                load(component, top, rows);
                filter(component, rows);
            }
            store(results, top, rows);
        }
    }

private:
    /// The factor from a component to the units that it is filtered in.
    double scaleOf(std::size_t component) const {
        return m_levels[component] > 0 ? 1 / m_levels[component] : 1;
    }

    void load(std::size_t component, int top, int rows) {
        Raster& noisy = m_noisy[component];
        const int kept = top == 0 ? 0 : 2 * margin;
        if (kept > 0)
            std::copy_n(noisy.row(m_bandHeight), static_cast<std::size_t>(kept) * noisy.width,
                        noisy.row(0));
        const int first = m_area.top() + top - margin;
        const int height = m_channels[0].height;
        // Rows beyond the picture's foot mirror rows that may have been overwritten by now.
        const int inside = std::clamp(height - first, kept, rows + 2 * margin);
        parallelForEach(inside - kept, 1 + 400'000 / noisy.width, [&](int y) {
            loadRow(component, reflected(first + kept + y, height), noisy.row(kept + y));
        });
        for (int y = inside; y < rows + 2 * margin; ++y)
            std::copy_n(noisy.row(reflected(first + y, height) - first), noisy.width, noisy.row(y));
    }

    void loadRow(std::size_t component, int y, float* target) const {
        const int width = m_channels[0].width;
        const int first = m_area.left() - margin;
        const int begin = std::max(first, 0);
        const int end = std::min(m_area.right() + 1 + margin, width);
        std::array<const float*, 3> rows{};
        std::array<float, 3> factors{};
        for (std::size_t c = 0; c < m_channels.size(); ++c) {
            rows.at(c) = m_channels[c].row(y) + begin;
            factors.at(c) = static_cast<float>(componentShare(m_channels.size(), component, c) *
                                               scaleOf(component));
        }
        combineRows(std::span(rows).first(m_channels.size()), factors, end - begin,
                    target + begin - first);
        for (int x = first; x < begin; ++x)
            target[x - first] = target[reflected(x, width) - first];
        for (int x = end; x <= m_area.right() + margin; ++x)
            target[x - first] = target[reflected(x, width) - first];
    }

    void filter(std::size_t component, int rows) {
        const Plane result = m_clean[component].plane().part(0, 0, m_area.width(), rows);
        const Plane noisy =
            m_noisy[component].plane().part(0, 0, result.width + 2 * margin, rows + 2 * margin);
        if (m_levels[component] == 0) {
            result.array() = noisy.part(margin, margin, result.width, rows).array();
            return;
        }
        // There is so much arithmetic for each pixel that a megapixel repays setting up the GPU.
        const gpu::Shape shape{static_cast<std::size_t>(m_area.height()),
                               static_cast<std::size_t>(m_area.width())};
        const auto usage = shape[0] * shape[1] * m_noisy.size() > 1'000'000 ? gpu::Usage::Resident
                                                                            : gpu::Usage::Once;
        m_job.device.withFallback({shape, gpu::Type::R2C}, usage, [&](gpu::Engine engine) {
            if (engine == gpu::Engine::Cpu) {
                denoising::filterBlocks(noisy, result, m_job);
                return;
            }
            if (!m_shaders || m_shaders->engine() != engine)
                m_shaders.emplace(m_job.device, engine, result.width, m_bandHeight);
            m_shaders->filter(noisy, result);
        });
    }

    void store(std::span<const Plane> results, int top, int rows) const {
        parallelForEach(rows, 1 + 400'000 / m_area.width(), [&](int y) {
            for (std::size_t channel = 0; channel < results.size(); ++channel) {
                std::array<const float*, 3> clean{};
                std::array<float, 3> factors{};
                for (std::size_t c = 0; c < m_clean.size(); ++c) {
                    clean.at(c) = m_clean[c].row(y);
                    factors.at(c) =
                        static_cast<float>(componentShare(m_clean.size(), c, channel) / scaleOf(c));
                }
                combineRows(std::span(clean).first(m_clean.size()), factors, m_area.width(),
                            results[channel].row(top + y));
            }
        });
    }

    std::span<const Plane> m_channels;
    std::vector<double> m_levels;
    QRect m_area;
    Job& m_job;
    int m_bandHeight;
    std::vector<Raster> m_noisy;
    std::vector<Raster> m_clean;
    std::optional<denoising::ShaderDenoiser> m_shaders;
};

/// Empty where there is nothing to remove.
std::vector<double> levelsToRemove(std::span<const Plane> channels, double strength, Job& job,
                                   const IsFilled& isFilled) {
    if (strength <= 0)
        return {};
    std::vector<double> levels = estimateNoise(channels, isFilled);
    if (*std::ranges::max_element(levels) == 0) {
        job.warn("Denoise found no noise to measure, and changed nothing");
        return {};
    }
    for (double& level : levels)
        level *= strength;
    return levels;
}

} // namespace

void denoise(std::span<const Plane> channels, double strength, Job& job, const IsFilled& isFilled) {
    if (auto levels = levelsToRemove(channels, strength, job, isFilled); !levels.empty())
        BandDenoiser(channels, std::move(levels), {0, 0, channels[0].width, channels[0].height},
                     job)
            .writeTo(channels);
}

std::vector<Raster> denoiseArea(std::span<const Plane> channels, double strength, const QRect& area,
                                Job& job, const IsFilled& isFilled) {
    const QRect aligned(QPoint(area.left() & ~1, area.top() & ~1), area.bottomRight());
    std::vector<Raster> clean;
    std::vector<Plane> planes;
    for (const Plane& channel : channels)
        planes.push_back(
            channel.part(aligned.left(), aligned.top(), aligned.width(), aligned.height()));
    if (auto levels = levelsToRemove(channels, strength, job, isFilled);
        !levels.empty() && !area.isEmpty()) {
        clean.assign(channels.size(), Raster(aligned.width(), aligned.height()));
        std::ranges::transform(clean, planes.begin(), &Raster::plane);
        BandDenoiser(channels, std::move(levels), aligned, job).writeTo(planes);
    }
    std::vector<Raster> results;
    results.reserve(planes.size());
    for (const Plane& plane : planes)
        results.emplace_back(plane.array().bottomRightCorner(area.height(), area.width()));
    return results;
}

} // namespace phasor
