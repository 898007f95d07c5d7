#include "app/analysis/stroke/stroke_smoother.h"

#include "app/analysis/stroke/stroke_model.h"
#include "app/data/parallel.h"

namespace phasor {
namespace {

void forEachStroke(std::size_t count, const Job& job,
                   const std::function<void(std::size_t)>& body) {
    parallelFor(count, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            job.checkCancelled();
            body(i);
        }
    });
}

} // namespace

StrokeSmoother::StrokeSmoother(std::span<const Stroke> strokes, const Recipe& recipe, Job& job)
    : m_settings(recipe.strokes), m_border(recipe.border), m_models(strokes.size()),
      m_rowLengths(strokes.size()) {
    forEachStroke(strokes.size(), job, [&](std::size_t i) {
        m_models[i] = StrokeModel(strokes[i], m_settings, m_border);
        m_rowLengths[i] = m_models[i].rowLength();
    });
    m_spectra = RowBatch(m_rowLengths);
    forEachStroke(strokes.size(), job,
                  [&](std::size_t i) { m_models[i].writeRow(m_spectra.row(i)); });
    m_spectra.transform(gpu::Direction::Forward, job);
    forEachStroke(strokes.size(), job,
                  [&](std::size_t i) { m_models[i].findNoiseEdge(m_spectra.row(i)); });
}

StrokeSmoother::~StrokeSmoother() = default;

bool StrokeSmoother::suits(const Recipe& recipe) const {
    StrokeSettings settings = recipe.strokes;
    settings.ends = m_settings.ends;
    return settings == m_settings && recipe.border == m_border;
}

std::vector<Stroke> StrokeSmoother::apply(const Recipe& recipe, Job& job) const {
    const std::size_t count = m_models.size();
    std::vector<std::vector<double>> gains(count);
    RowBatch rows(m_rowLengths);
    forEachStroke(count, job, [&](std::size_t i) {
        gains[i] = m_models[i].gains(recipe);
        m_models[i].mask(m_spectra.row(i), gains[i], rows.row(i));
    });
    rows.transform(gpu::Direction::Inverse, job);
    std::vector<Stroke> results(count);
    forEachStroke(count, job, [&](std::size_t i) {
        results[i] = m_models[i].rebuild(rows.row(i), gains[i], recipe.strokes.ends);
    });
    return results;
}

StrokeSpectrum StrokeSmoother::spectrum(std::size_t stroke, const Recipe& recipe) const {
    return m_models[stroke].describe(m_spectra.row(stroke), recipe);
}

MovingAverage StrokeSmoother::movingAverage(std::size_t stroke, const Recipe& recipe) const {
    return m_models[stroke].movingAverage(m_models[stroke].gains(recipe));
}

std::vector<Stroke> StrokeSmoother::movingAverages(const Recipe& recipe, const Job& job) const {
    std::vector<Stroke> averages(m_models.size());
    forEachStroke(averages.size(), job,
                  [&](std::size_t i) { averages[i] = movingAverage(i, recipe).stroke; });
    return averages;
}

} // namespace phasor
