#include "app/document/epicycle_film.h"
#include "app/formats/read.h"
#include "app/formats/strokes/svg_writer.h"
#include "ui/views/pane.h"
#include "ui/workspaces/standard_exports.h"
#include "ui/workspaces/stroke/epicycle_view.h"
#include "ui/workspaces/stroke/harmonics_plot.h"
#include "ui/workspaces/stroke/stroke_canvas.h"
#include "ui/workspaces/stroke/stroke_editor.h"
#include "ui/workspaces/stroke/stroke_workspace.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace phasor {
namespace {

constexpr const char* drawingTypes[] = {"image/svg+xml", "image/x-inkscape-svg"};

} // namespace

Figure StrokeWorkspace::drawingFigure() const {
    const auto& drawing = std::get<Strokes>(document().source()->data);
    Figure figure{.x = {"x", drawing.unitName()},
                  .y = {.label = "y", .unit = drawing.unitName(), .reversed = true},
                  .equalAspect = true};
    const auto add = [&](const std::vector<Stroke>& strokes, const QString& name,
                         const QColor& colour) {
        FigureCurve& curve =
            figure.curves.emplace_back(FigureCurve{.name = name, .colour = colour});
        for (const Stroke& stroke : strokes) {
            const std::size_t count = stroke.points.size();
            for (std::size_t i = 0; i < count + (stroke.closed && count > 0 ? 1 : 0); ++i) {
                const Point place =
                    (stroke.points[i % count] + m_editor->sheet().offsetOf(stroke.drawing)) *
                    drawing.unitSize;
                curve.x.push_back(place.real());
                curve.y.push_back(place.imag());
            }
            curve.x.push_back(NAN);
            curve.y.push_back(NAN);
        }
    };
    const bool showsOriginal = m_showOriginal->isChecked() || !m_frame.results;
    if (showsOriginal)
        add(drawing.strokes, tr("As drawn"), QColor(0xb4bac4));
    if (m_frame.results)
        add(*m_frame.results, showsOriginal || m_frame.averages ? tr("Smoothed") : QString(), {});
    if (m_frame.averages)
        add(*m_frame.averages, tr("Moving average"), {});
    m_canvas->frame(figure);
    for (std::optional<double>* end :
         {&figure.x.minimum, &figure.x.maximum, &figure.y.minimum, &figure.y.maximum})
        if (*end)
            **end *= drawing.unitSize;
    return figure;
}

std::vector<Export> StrokeWorkspace::exports() {
    std::vector<Export> all = standardExports(
        *this,
        {{tr("Spectrum"), "-spectrum", m_spectrumPane,
          [this] { return reporterOf(m_harmonics->figure()); },
          [this] { return reporterOf(m_harmonics->table()); }},
         {tr("Drawing"), "-drawing", m_canvas, [this] { return reporterOf(drawingFigure()); }}});
    all.push_back(measurementExport(*this, SpectrumMeasurement()));
    all.back().title = tr("Every Stroke's Spectrum, by Length");
    const EpicycleView& view = m_canvas->epicycles();
    if (const std::optional<Epicycles>& epicycles = view.epicycles())
        all.push_back({tr("Epicycles as Animation"),
                       "-epicycles",
                       {{tr("Animated GIF"), {"gif"}}, {tr("Animated SVG"), {"svg"}}},
                       [own = *epicycles, count = view.harmonics().size(),
                        seconds = view.lapSeconds]() -> Export::Writer {
                           return [=](const QString& path, Job& job) {
                               writeEpicycleFilm(own, count, seconds, path, job);
                           };
                       }});
    return all;
}

bool StrokeWorkspace::copySelection() {
    const bool isPicked = !m_editor->picked().empty() || m_editor->selection().size() > 1;
    if (isPicked)
        copyAsSvg();
    return isPicked;
}

void StrokeWorkspace::copyAsSvg() {
    if (m_editor->strokes().empty())
        return;
    m_clipboardLane.run(
        [source = document().source(), recipe = document().recipe(),
         picked = m_editor->picked()](Job& job) {
            const Strokes all = std::get<Strokes>(applyRecipe(recipe, source->data, job));
            Strokes some{.unit = all.unit, .unitSize = all.unitSize};
            // Plain ink gets a look, which keeps its width and its size wherever it is pasted.
            const StrokeLook plain{.width = InkPage(all).inkWidth};
            for (std::size_t i = 0; i < all.strokes.size(); ++i)
                if (takesIn(picked, i))
                    some.strokes.emplace_back(all.strokes[i]).look =
                        all.strokes[i].look.value_or(plain);
            return strokesSvg(some, job);
        },
        [this](const QByteArray& svg) {
            auto* data = new QMimeData;
            for (const char* type : drawingTypes)
                data->setData(type, svg);
            data->setText(QString::fromUtf8(svg));
            QGuiApplication::clipboard()->setMimeData(data);
            emit announced(tr("Copied as SVG"));
        });
}

bool StrokeWorkspace::paste(const QMimeData& data) {
    const auto* const type =
        std::ranges::find_if(drawingTypes, [&](const char* own) { return data.hasFormat(own); });
    if (type == std::end(drawingTypes))
        return false;
    m_clipboardLane.run(
        [svg = data.data(*type)](Job& job) {
            return std::get<Strokes>(
                readSourceFromBytes(svg, {.kind = Kind::Strokes}, job, "pasted.svg").data);
        },
        [this](Strokes pasted) { m_editor->paste(std::move(pasted)); });
    return true;
}

} // namespace phasor
