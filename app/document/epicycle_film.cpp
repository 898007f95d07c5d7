#include "app/document/epicycle_film.h"

#include "app/data/numbers.h"
#include "app/formats/output.h"
#include "app/formats/strokes/svg_writer.h"
#include "app/report/atomic_file.h"

#include <QPainter>
#include <gif_lib.h>

namespace phasor {
namespace {

constexpr int filmSide = 640;
constexpr std::size_t filmSteps = 1024;

/// So that the circles stay in view all the way round.
InkPlacement filmPlacement(const Epicycles& epicycles, std::size_t count) {
    Bounds bounds;
    for (int step = 0; step < 64; ++step) {
        const std::vector<Point> joints = epicycles.joints(count, step / 64.0);
        for (std::size_t i = 1; i < joints.size(); ++i)
            for (const double side : {-1, 1})
                bounds.add(joints[i - 1] + side * distance(joints[i], joints[i - 1]) * Point(1, 1));
    }
    const double scale =
        0.96 * filmSide / std::max({bounds.extent().real(), bounds.extent().imag(), 1e-30});
    return {scale, Point(0.5, 0.5) * double{filmSide} - bounds.centre() * scale};
}

/// Each circle turns within the one before it, so the browser works out every frame.
QByteArray svgFilm(const Epicycles& epicycles, std::size_t count, double seconds,
                   const Progress& progress) {
    const EpicycleColours colours;
    const InkPlacement place = filmPlacement(epicycles, count);
    const auto text = [](Point point) {
        return roundedNumber(point.real(), 6) + ' ' + roundedNumber(point.imag(), 6);
    };
    const QString forEver = QString(R"(dur="%1s" repeatCount="indefinite")").arg(seconds);
    Stroke line{epicycles.trace(count, filmSteps)};
    QStringList lengths{"1"};
    double drawn = 0;
    const double whole = polylineLength(line.points, false);
    for (std::size_t i = 1; i <= filmSteps; ++i)
        if (drawn += distance(line.points[i], line.points[i - 1]); i % 4 == 0)
            lengths << QString::number(std::abs(1 - drawn / whole), 'f', 4);
    std::ranges::transform(line.points, line.points.begin(), place);
    QString svg =
        QString(
            R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1 %1" fill="none" stroke-linejoin="round"><rect width="%1" height="%1" fill="#fff"/>
<path d="%2" stroke="%3" stroke-width="0.5"/>
<path d="%2" stroke="%3" stroke-width="2.5" pathLength="1" stroke-dasharray="1"><animate attributeName="stroke-dashoffset" values="%4" %5/></path>
)svg")
            .arg(QString::number(filmSide), svgPathData(line, progress), colours.line.name(),
                 lengths.join(';'), forEver);
    Point from = place(epicycles.centre);
    int turns = 0;
    const auto vectors =
        std::span(epicycles.vectors).first(std::min(count, epicycles.vectors.size()));
    for (const Epicycles::Vector& vector : vectors) {
        const Point arm = vector.start * place.scale;
        svg +=
            QString(
                R"svg(<g transform="translate(%1)"><animateTransform attributeName="transform" type="rotate" from="0" to="%2" additive="sum" %3/><circle r="%4" stroke="%5"/><path d="M0 0L%6" stroke="%7"/>
)svg")
                .arg(text(std::exchange(from, arm)), QString::number(360 * (vector.turns - turns)),
                     forEver, roundedNumber(std::abs(arm)), colours.circles.name(), text(arm),
                     colours.arms.name());
        turns = vector.turns;
    }
    svg += QString(R"svg(<circle r="3.5" transform="translate(%1)" fill="%2"/>)svg")
               .arg(text(from), colours.tip.name());
    return (svg + QString("</g>").repeated(std::ssize(vectors)) + "</svg>\n").toUtf8();
}

QByteArray gifFilm(const Epicycles& epicycles, std::size_t count, double seconds,
                   const Progress& progress) {
    constexpr int shades = 16;
    const EpicycleColours colours;
    QList<QRgb> palette;
    std::vector<GifColorType> entries;
    for (const QColor& ink : {colours.line, colours.circles, colours.arms, colours.tip})
        for (int shade = 0; shade < shades; ++shade) {
            const auto mixed = [&](int value) {
                return static_cast<GifByteType>(255 + (value - 255) * shade / (shades - 1));
            };
            const GifColorType& entry = entries.emplace_back(
                GifColorType{mixed(ink.red()), mixed(ink.green()), mixed(ink.blue())});
            palette << qRgb(entry.Red, entry.Green, entry.Blue);
        }
    const ColorMapObject map{static_cast<int>(entries.size()), 6, false, entries.data()};

    QByteArray bytes;
    const auto append = [](GifFileType* file, const GifByteType* data, int size) {
        static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(data), size);
        return size;
    };
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
        EGifOpen(&bytes, append, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); });
    EGifSetGifVersion(gif.get(), true);
    EGifPutScreenDesc(gif.get(), filmSide, filmSide, 8, 0, &map);
    EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif.get(), 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif.get(), 3, "\1\0"); // repeat for ever
    EGifPutExtensionTrailer(gif.get());

    const int hundredths = std::max(4, static_cast<int>(seconds / 3));
    const int frames = std::max(1, qRound(100 * seconds / hundredths));
    const InkPlacement place = filmPlacement(epicycles, count);
    const std::vector<Point> trace = epicycles.trace(count, filmSteps);
    for (int frame = 0; frame < frames; ++frame) {
        progress.report(static_cast<double>(frame) / frames);
        QImage picture(filmSide, filmSide, QImage::Format_RGB32);
        picture.fill(Qt::white);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        paintEpicycles(painter, epicycles, count, trace, static_cast<double>(frame) / frames, place,
                       colours);
        painter.end();
        QImage indexed = picture.convertToFormat(QImage::Format_Indexed8, palette);
        const std::array<GifByteType, 4> control{0, static_cast<GifByteType>(hundredths), 0, 0};
        EGifPutExtension(gif.get(), GRAPHICS_EXT_FUNC_CODE, control.size(), control.data());
        EGifPutImageDesc(gif.get(), 0, 0, filmSide, filmSide, false, nullptr);
        for (int y = 0; y < filmSide; ++y)
            EGifPutLine(gif.get(), indexed.scanLine(y), filmSide);
    }
    gif.reset();
    return bytes;
}

} // namespace

void paintEpicycles(QPainter& painter, const Epicycles& epicycles, std::size_t count,
                    std::span<const Point> trace, double phase, const InkPlacement& place,
                    const EpicycleColours& colours) {
    const auto placed = [&](Point point) {
        return QPointF(place(point).real(), place(point).imag());
    };
    const std::vector<Point> joints = epicycles.joints(count, phase);
    Stroke line{{trace.begin(), trace.end()}};
    paintStroke(painter, line, place, colours.line, 0.6);
    line.points.resize(static_cast<std::size_t>(phase * static_cast<double>(trace.size() - 1)) + 1);
    line.points.push_back(joints.back());
    paintStroke(painter, line, place, colours.line, 2.4);

    QPolygonF arms{placed(joints.front())};
    painter.setPen(QPen(colours.circles, 1));
    painter.setBrush(Qt::NoBrush);
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const double radius = distance(joints[i], joints[i - 1]) * place.scale;
        if (radius > 1 && radius < 1e4)
            painter.drawEllipse(arms.back(), radius, radius);
        arms << placed(joints[i]);
    }
    painter.setPen(QPen(colours.arms, 1));
    painter.drawPolyline(arms);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.arms);
    painter.drawEllipse(arms.front(), 2, 2);
    painter.setBrush(colours.tip);
    painter.drawEllipse(arms.back(), 3.5, 3.5);
}

void writeEpicycleFilm(const Epicycles& epicycles, std::size_t count, double seconds,
                       const QString& path, const Progress& progress) {
    writeFileAtomically(path, (extensionOf(path) == "svg" ? svgFilm : gifFilm)(epicycles, count,
                                                                               seconds, progress));
}

} // namespace phasor
