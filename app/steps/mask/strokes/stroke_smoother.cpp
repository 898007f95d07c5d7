#include "app/steps/mask/strokes/stroke_smoother.h"

namespace phasor {
namespace {

/// `body` is given a progress for its stroke alone, as one stroke may be all of the work.
void forEachStroke(std::size_t count, const Progress& progress,
                   const std::function<void(std::size_t, const Progress&)>& body) {
    parallelFor(count, 16, [&](std::size_t begin, std::size_t end) {
        std::size_t i = begin;
        Progress own{progress.isCancelled};
        // The ranges advance together, so the first speaks for all.
        if (begin == 0 && progress.onFraction)
            own.onFraction = [&](double fraction) {
                progress.onFraction((static_cast<double>(i) + fraction) / static_cast<double>(end));
            };
        for (; i < end; ++i) {
            own.report(0);
            body(i, own);
        }
    });
}

} // namespace

StrokeSmoother::StrokeSmoother(std::span<const Stroke> strokes, const Recipe& recipe, Job& job,
                               std::size_t first)
    : m_first(first), m_settings(recipe.strokes), m_keepsCorners(strokes.size()),
      m_border(recipe.border), m_models(strokes.size()), m_rowLengths(strokes.size()) {
    forEachStroke(strokes.size(), job.part(0, 0.4), [&](std::size_t i, const Progress& progress) {
        const StrokeSettings own = recipeFor(i, recipe).strokes;
        m_keepsCorners[i] = static_cast<char>(own.keepCorners);
        m_models[i] = StrokeModel(strokes[i], own, m_border, progress);
        m_rowLengths[i] = m_models[i].rowLength();
    });
    m_spectra = RowBatch(m_rowLengths);
    forEachStroke(strokes.size(), job.part(0.4, 0.5),
                  [&](std::size_t i, const Progress&) { m_models[i].writeRow(m_spectra.row(i)); });
    m_spectra.transform(gpu::Direction::Forward, job);
    forEachStroke(strokes.size(), job.part(0.5, 1), [&](std::size_t i, const Progress& progress) {
        m_models[i].findNoiseEdge(m_spectra.row(i), progress);
    });
}

bool StrokeSmoother::suits(const Recipe& recipe) const {
    StrokeSettings settings = recipe.strokes;
    settings.ends = m_settings.ends;
    for (std::size_t i = 0; !settings.keepCorners && i < m_models.size(); ++i)
        if (recipeFor(i, recipe).strokes.keepCorners != (m_keepsCorners[i] != 0))
            return false;
    return settings == m_settings && recipe.border == m_border;
}

std::vector<Stroke> StrokeSmoother::apply(const Recipe& recipe, Job& job) const {
    const std::size_t count = m_models.size();
    std::vector<std::vector<double>> gains(count);
    RowBatch rows(m_rowLengths);
    forEachStroke(count, job.part(0, 0.7), [&](std::size_t i, const Progress& progress) {
        gains[i] = m_models[i].gains(recipeFor(i, recipe));
        m_models[i].mask(m_spectra.row(i), gains[i], rows.row(i), progress);
    });
    rows.transform(gpu::Direction::Inverse, job);
    for (std::size_t i = 0; i < count; ++i)
        if (const Recipe own = recipeFor(i, recipe); m_models[i].needsContinuing(own))
            m_models[i].filterContinued(own, rows.row(i), job);
    std::vector<Stroke> results(count);
    forEachStroke(count, job.part(0.7, 1), [&](std::size_t i, const Progress&) {
        results[i] = m_models[i].rebuild(rows.row(i), gains[i], recipe.strokes.ends);
    });
    return results;
}

StrokeSpectrum StrokeSmoother::spectrum(std::size_t stroke, const Recipe& recipe,
                                        const Progress& progress) const {
    return m_models[stroke].describe(m_spectra.row(stroke), recipeFor(stroke, recipe), progress);
}

MovingAverage StrokeSmoother::movingAverage(std::size_t stroke, const Recipe& recipe) const {
    return m_models[stroke].movingAverage(m_models[stroke].gains(recipeFor(stroke, recipe)));
}

std::vector<Stroke> StrokeSmoother::movingAverages(const Recipe& recipe, const Job& job) const {
    std::vector<Stroke> averages(m_models.size());
    forEachStroke(averages.size(), job, [&](std::size_t i, const Progress&) {
        averages[i] = movingAverage(i, recipe).stroke;
    });
    return averages;
}

} // namespace phasor
