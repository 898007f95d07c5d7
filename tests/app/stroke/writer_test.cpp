#include "app/formats/strokes/ink.h"
#include "app/formats/write.h"
#include "tests/support/stroke_shapes.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>
#include <gtest/gtest.h>

namespace phasor::test {
namespace {

QByteArray written(const char* name, const Strokes& strokes) {
    const QTemporaryDir folder;
    Progress progress;
    writeData(strokes, folder.filePath(name), progress);
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList pathsIn(const QByteArray& svg) {
    QStringList paths;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"path")
            paths << xml.attributes().value("d").toString();
    EXPECT_FALSE(xml.hasError());
    return paths;
}

/// Follows absolute M, L, C and Z commands, with no help from the program's own reader.
Stroke flattened(const QString& data) {
    Stroke stroke{.closed = data.endsWith('Z')};
    for (const auto& command : QRegularExpression("[MLC]([^A-Z]+)").globalMatch(data)) {
        const QStringList numbers = command.captured(1).split(' ');
        std::vector<Point> controls;
        if (!stroke.points.empty())
            controls.push_back(stroke.points.back());
        for (int i = 0; i < numbers.size(); i += 2)
            controls.emplace_back(numbers[i].toDouble(), numbers[i + 1].toDouble());
        const int steps = controls.size() == 4 ? 100 : 1;
        for (int step = 1; step <= steps; ++step) {
            std::vector<Point> level = controls;
            for (; level.size() > 1; level.pop_back())
                for (std::size_t i = 0; i + 1 < level.size(); ++i)
                    level[i] = mix(level[i], level[i + 1], double(step) / steps);
            stroke.points.push_back(level[0]);
        }
    }
    return stroke;
}

TEST(StrokeSvg, StaysWithinATenthOfAPercent) {
    for (const Stroke& shape :
         {sampled(flowerAt, 500, true), sampled(spiralAt, 400, false), sampled(waveAt, 30, false),
          polygon(starCorners(), 7), jittered(sampled(circleAt, 300, true), 1.5, 1),
          jittered(sampled(waveAt, 500, false), 0.15, 1)})
        for (const double scale : {1e-4, 1.0, 3e3}) {
            Stroke stroke = shape;
            for (Point& point : stroke.points)
                point = (point + Point(5e3, 0)) * scale;
            const Stroke drawn = flattened(pathsIn(written("a.svg", {{stroke}})).value(0));
            const Point extent = Bounds::of(stroke.points).extent();
            EXPECT_EQ(drawn.closed, stroke.closed);
            EXPECT_LT(largestGap(drawn, stroke), 1e-3 * std::max(extent.real(), extent.imag()));
        }
}

TEST(StrokeSvg, IsCompact) {
    const QStringList paths =
        pathsIn(written("a.svg", {{sampled(circleAt, 1000, true), square(50), {{{7, 8}}}}}));
    ASSERT_EQ(paths.size(), 3);
    EXPECT_LE(paths[0].count('C'), 6);
    EXPECT_EQ(paths[0].count('L'), 0);
    EXPECT_EQ(paths[1], "M0 0L50 0L50 50L0 50Z");
    EXPECT_EQ(paths[2], "M7 8L7 8");
}

TEST(StrokePng, PressureSetsTheWidthAndATapLeavesADot) {
    Stroke line = sampled([](double u) { return Point(100 * u, 0); }, 101, false);
    for (const Point point : line.points)
        line.pressure.push_back(point.real() / 100);
    const QImage picture = QImage::fromData(written("a.png", {{line, {{{50, 40}}}}}));
    const auto inkIn = [&](int x, int top, int bottom) {
        double ink = 0;
        for (int y = top; y < bottom; ++y)
            ink += 1 - picture.pixelColor(x, y).lightnessF();
        return ink;
    };
    ASSERT_EQ(picture.width(), 1600);
    EXPECT_GT(inkIn(1500, 0, 200), 3 * inkIn(100, 0, 200));
    EXPECT_GT(inkIn(100, 0, 200), 1);
    EXPECT_GT(inkIn(800, 200, picture.height()), 4);
    EXPECT_EQ(inkIn(700, 200, picture.height()), 0);
}

TEST(Sheet, LaysDrawingsApart) {
    Strokes strokes{std::vector(5, square())};
    for (int i = 0; i < 5; ++i)
        strokes.strokes[i].drawing = i;
    const DrawingSheet sheet(strokes);
    EXPECT_EQ(sheet.offsetOf(0), Point());
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(sheet.drawingAt(sheet.offsetOf(i) + Point(1, 49)), i);
        for (int j = 0; j < i; ++j)
            EXPECT_GT(std::abs(sheet.offsetOf(i) - sheet.offsetOf(j)), 50);
    }
}

} // namespace
} // namespace phasor::test
