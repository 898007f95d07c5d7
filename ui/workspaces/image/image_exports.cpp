#include "app/measure/image/photo.h"
#include "app/pipeline/image/live_image.h"
#include "app/pipeline/image/spectrum_print.h"
#include "ui/workspaces/image/analysis/image_analysis.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"
#include "ui/workspaces/standard_exports.h"

namespace phasor {
namespace {

constexpr int longestPhotoSide = 3000;

FigurePhoto photoFrom(const live::Picture& picture, const Area& area, const ImageInfo& image,
                      const QString& caption) {
    FigurePhoto photo = photoFrame(image, QSizeF(area.width, area.height) * area.factor);
    photo.caption = caption;
    photo.image = QImage(reinterpret_cast<const uchar*>(picture.pixels().data()), picture.width(),
                         picture.height(), QImage::Format_RGBA8888)
                      .copy();
    return photo;
}

/// Puts a spectrum's figure in another unit, which is so many times smaller across and down.
void changeUnit(Figure& figure, const QString& unit, double across, double down) {
    FigurePicture& picture = figure.picture.value();
    for (double* x : {&picture.xFirst, &picture.xLast})
        *x *= across;
    for (double* y : {&picture.yFirst, &picture.yLast})
        *y *= down;
    for (std::vector<FigureMarker>* spots : {&figure.markers, &figure.peaks})
        for (FigureMarker& spot : *spots)
            spot = {spot.x * across, spot.y * down, spot.label};
    figure.x.unit = figure.y.unit = unit;
}

} // namespace

/// What is in view, drawn again as finely as a print needs.
Export::Reporter ImageWorkspace::pictureFigure() const {
    using Mode = PictureView::Mode;
    QRect seen = m_picture->visibleWorld().toRect() & image().rectangle();
    if (seen.isEmpty())
        seen = image().rectangle();
    const auto factor = static_cast<int>(
        std::bit_ceil(1U + (std::max(seen.width(), seen.height()) - 1) / longestPhotoSide));
    LiveRequest wanted = request();
    wanted.dragging = false;
    wanted.area = {seen.x() / factor, seen.y() / factor, std::max(seen.width() / factor, 1),
                   std::max(seen.height() / factor, 1), factor};
    const bool compares = m_picture->mode() <= Mode::SideBySide && !wanted.recipe.changesNothing();
    return [whole = image(), wanted, compares](Job& job) {
        LiveImage live(whole, live::Viewer::Host);
        LiveFrame frame = live.draw(wanted, Effort::Full, job);
        while (!frame.complete)
            frame = live.draw(wanted, Effort::Full, job);
        if (!frame.problem.isEmpty())
            throw Error(frame.problem);
        const ResultFrame& drawn = frame.result;
        Figure figure{.layout = FigureLayout::Photos};
        if (compares)
            figure.photos.push_back(photoFrom(*drawn.original, drawn.area, whole, tr("Original")));
        figure.photos.push_back(
            photoFrom(*drawn.result, drawn.resultArea, whole, compares ? tr("Result") : QString()));
        return reporterOf(std::move(figure))(job);
    };
}

Export::Reporter ImageWorkspace::spectrumFigure() const {
    const QRect kept = keptBy(document().rows(), image().rectangle());
    std::vector<ImagePeak> marked;
    for (const QPointF peak : m_spectrum->markedPeaks())
        marked.push_back({peak.x(), peak.y()});
    return [part = image().part(kept.isEmpty() ? image().rectangle() : kept, pageInView()),
            frame = m_spectrum->shown(), seen = m_spectrum->visibleWorld(),
            scale = m_spectrum->axisScale(), marked](Job& job) {
        if (!frame)
            throw Error("the spectrum is still being computed");
        Figure figure = fullSpectrumFigure(printOf(*frame, part.rectangle().size(), job), part,
                                           {.window = frame->style.window}, job);
        figure.markers = spotsOf(marked, part);
        const PixelSize pixel = part.pixelSize.value_or(PixelSize());
        changeUnit(figure, scale.unit, scale.x * pixel.x, scale.y * pixel.y);
        const FigurePicture& picture = figure.picture.value();
        std::tie(figure.x.minimum, figure.x.maximum) =
            std::pair(std::max(seen.left() * scale.x, picture.xFirst),
                      std::min(seen.right() * scale.x, picture.xLast));
        std::tie(figure.y.minimum, figure.y.maximum) =
            std::pair(std::max(seen.top() * scale.y, picture.yFirst),
                      std::min(seen.bottom() * scale.y, picture.yLast));
        return reporterOf(std::move(figure))(job);
    };
}

std::vector<Export> ImageWorkspace::exports() {
    return standardExports(
        *this, {{tr("Spectrum"), "-spectrum", m_spectrum, [this] { return spectrumFigure(); },
                 reportOf(*this, SpectrumMeasurement())},
                {tr("Picture"), "-figure", m_picture, [this] { return pictureFigure(); }},
                m_analysis->content()});
}

} // namespace phasor
