#include "app/formats/signals/channels.h"
#include "app/formats/write.h"
#include "app/report/figure.h"
#include "tests/app/io/support.h"

#include <QDir>

#include <random>
#include <unistd.h>

namespace phasor::test {
namespace {

class WriteThenRead : public testing::Test {
protected:
    QString write(const Data& data, const QString& extension) {
        Progress progress;
        QString path = m_folder.filePath("data." + extension);
        writeData(data, path, progress);
        return path;
    }

    template <class Content>
    Content again(const Content& content, const QString& extension) {
        return std::get<Content>(
            readPath(write(content, extension), {.kind = kindOf(content)}).data);
    }

    int below(int limit) { return static_cast<int>(m_random() % limit); }
    double normal() { return std::normal_distribution()(m_random); }

    Image randomImage(SampleType type, int channels, int pages) {
        Image image({.width = 5 + below(40),
                     .height = 5 + below(40),
                     .channels = channels,
                     .pages = pages,
                     .type = type});
        withSampleType(type, [&]<class T>(T) {
            for (int page = 0; page < pages; ++page)
                for (T& sample : image.samples<T>(page))
                    sample =
                        isFloating(type) ? static_cast<T>(normal()) : static_cast<T>(m_random());
        });
        return image;
    }

    /// Values that 16 bits hold exactly.
    Signal randomSound(int channels, int length) {
        Signal signal{.rate = 48000};
        for (int channel = 0; channel < channels; ++channel) {
            std::vector<float> samples(length);
            for (float& sample : samples)
                sample = static_cast<float>(below(65536) - 32768) / 32768;
            signal.channels.push_back({"sound", {}, samples});
        }
        return signal;
    }

    std::mt19937 m_random{7};
    QTemporaryDir m_folder;
};

TEST_F(WriteThenRead, SignalTables) {
    const QStringList names = {"U",       "=1+1", "<b>", "a,b", "say \"x\"",
                               "Kraft ü", "@cmd", "#3",  "7"};
    for (int trial = 0; trial < 100; ++trial) {
        Signal signal{.rate = (1 + below(999)) * std::pow(10.0, below(12) - 5),
                      .axisUnit = below(4) == 0 ? "mm" : "s"};
        signal.start = below(2) * (below(2000) - 1000) / *signal.rate;
        const int length = 3 + below(200);
        for (int channel = below(3), name = below(6); channel >= 0; --channel, ++name) {
            std::vector<double> values(length);
            for (double& value : values)
                value = normal() * std::pow(10.0, trial % 20 - 10) + (trial % 7 == 0 ? 1e6 : 0);
            signal.channels.push_back(
                realChannel(names[name + trial % 2], below(2) == 0 ? "m/s^2" : "", values));
        }
        const QString path = write(signal, trial % 3 == 0 ? "tsv" : "csv");
        SCOPED_TRACE(contentOf(path).left(200).toStdString());
        const Source source = readPath(path);
        const auto& read = std::get<Signal>(source.data);
        EXPECT_EQ(source.warnings.join(' ').toStdString(), "");
        EXPECT_NEAR(read.rate.value_or(0) / *signal.rate, 1, 1e-9);
        EXPECT_NEAR(read.start, signal.start, 1e-6 / *signal.rate);
        EXPECT_EQ(read.axisUnit, signal.axisUnit);
        ASSERT_EQ(read.channels.size(), signal.channels.size());
        for (std::size_t i = 0; i < read.channels.size(); ++i) {
            EXPECT_EQ(read.channels[i].name.toStdString(), signal.channels[i].name.toStdString());
            EXPECT_EQ(read.channels[i].unit, signal.channels[i].unit);
            EXPECT_TRUE(read.channels[i].exact == signal.channels[i].exact);
        }
    }
}

TEST_F(WriteThenRead, Sounds) {
    for (const char* extension : {"wav", "flac", "aiff", "caf", "w64", "au", "npy", "sigmf-meta"})
        for (int channels = 1; channels <= 3; ++channels) {
            const Signal signal = randomSound(channels, 5 + below(5000));
            const Signal read = again(signal, extension);
            ASSERT_EQ(read.channels.size(), signal.channels.size()) << extension;
            EXPECT_TRUE(read.channels.back().samples == signal.channels.back().samples)
                << extension;
            EXPECT_EQ(read.rate.value_or(48000), 48000) << extension;
        }
}

TEST_F(WriteThenRead, ComplexSignals) {
    for (const char* extension : {"csv", "npy", "sigmf-data", "cf32", "cs16"}) {
        Signal signal = randomSound(1, 100);
        signal.channels[0].imaginary = randomSound(1, 100).channels[0].samples;
        const Channel read = again(signal, extension).channels.at(0);
        EXPECT_TRUE(read.samples == signal.channels[0].samples) << extension;
        EXPECT_TRUE(read.imaginary == signal.channels[0].imaginary) << extension;
    }
}

TEST_F(WriteThenRead, Images) {
    for (int trial = 0; trial < 64; ++trial) {
        Image image =
            randomImage(static_cast<SampleType>(trial % 8), 1 + trial / 8 % 4, 1 + trial / 32);
        image.pixelSize = PixelSize{0.25, 0.5, 0, "nm"};
        QStringList extensions = {"tif", "npy"};
        if (image.pages == 1 &&
            (image.type == SampleType::UInt8 || image.type == SampleType::UInt16))
            extensions << (image.hasAlpha() ? QStringList{"png"} : QStringList{"png", "pnm"});
        for (const QString& extension : extensions) {
            SCOPED_TRACE(extension.toStdString() + ' ' + std::to_string(trial));
            const Image read = again(image, extension);
            EXPECT_EQ(std::tie(read.width, read.channels, read.pages, read.type),
                      std::tie(image.width, image.channels, image.pages, image.type));
            EXPECT_TRUE(std::equal(read.bytes().begin(), read.bytes().end(), image.bytes().begin(),
                                   image.bytes().end()));
            EXPECT_EQ(read.pixelSize == image.pixelSize, extension == "tif" || extension == "png");
        }
    }
}

TEST_F(WriteThenRead, StrokeTables) {
    for (int trial = 0; trial < 50; ++trial) {
        Strokes drawing{.timeUnit = trial % 2 == 0 ? "ms" : ""};
        for (int count = 1 + below(5), index = 0; index < count; ++index) {
            Stroke& stroke =
                drawing.strokes.emplace_back(Stroke{.closed = below(2) == 0, .drawing = index / 2});
            for (int point = below(30); point >= 0; --point) {
                stroke.points.emplace_back(normal(), 100 * normal());
                if (trial % 2 == 0)
                    stroke.time.push_back(1e12 - point);
                if (trial % 3 == 0)
                    stroke.pressure.push_back(below(101) / 100.0);
            }
        }
        EXPECT_TRUE(again(drawing, "csv") == drawing)
            << contentOf(write(drawing, "csv")).toStdString();
    }
}

TEST_F(WriteThenRead, ATruncatedFileNeverPassesForWhole) {
    const std::pair<Data, QStringList> cases[] = {
        {randomImage(SampleType::UInt8, 3, 1), {"tif", "png", "jpg", "bmp", "webp", "ppm", "npy"}},
        {randomSound(2, 30'000), {"wav", "flac", "aiff", "ogg", "mp3", "npy"}}};
    for (const auto& test : cases)
        for (const QString& extension : test.second) {
            const QString path = write(test.first, extension);
            const QByteArray whole = contentOf(path);
            for (const qsizetype length :
                 {qsizetype{3}, qsizetype{30}, whole.size() / 2, whole.size() * 9 / 10}) {
                std::string told;
                const std::string refusal = refusalOf([&] {
                    told = readPath(writtenTo(path, whole.left(length)))
                               .warnings.join(' ')
                               .toStdString();
                });
                EXPECT_THAT(refusal + told, testing::HasSubstr("truncated"))
                    << extension.toStdString() << ' ' << length;
            }
        }
}

TEST_F(WriteThenRead, AReadOnlyFolderKeepsTheOldFile) {
    const QString path = writtenTo(m_folder.filePath("data.csv"), "old");
    QFile::setPermissions(path, QFile::Permissions(0x6666));
    QFile::setPermissions(m_folder.path(), QFile::Permissions(0x5555));
    // Root may write anywhere, so it acts as an ordinary user for this one call.
    constexpr uid_t nobody = 65534;
    const bool isRoot = geteuid() == 0 && setresuid(nobody, nobody, 0) == 0;
    const std::string refusal = refusalOf([&] { write(randomSound(1, 10), "csv"); });
    ASSERT_TRUE(!isRoot || setresuid(0, 0, 0) == 0);
    QFile::setPermissions(m_folder.path(), QFile::Permissions(0x7700));
    EXPECT_THAT(refusal, testing::HasSubstr("the folder is read-only"));
    EXPECT_EQ(contentOf(path), "old");
}

TEST_F(WriteThenRead, CancellingKeepsTheOldFileInEveryFormat) {
    Signal iq = randomSound(1, 100);
    iq.channels[0].imaginary = iq.channels[0].samples;
    const Data all[] = {iq, randomImage(SampleType::UInt8, 3, 1), Strokes{{{{{0, 0}, {1, 2}}}}}};
    for (const Data& data : all)
        for (const FileFormat& format : writableFormats(kindOf(data))) {
            const QString name = "data." + format.extensions.front();
            SCOPED_TRACE(name.toStdString());
            const QString path = writtenTo(m_folder.filePath(name), "old");
            Progress progress{[] { return true; }};
            const Data fitting = name == "data.edf"   ? Data(randomSound(1, 100))
                                 : name == "data.mrc" ? Data(randomImage(SampleType::UInt8, 1, 1))
                                                      : data;
            EXPECT_THROW(writeData(fitting, path, progress), Cancelled);
            EXPECT_EQ(contentOf(path), "old");
            EXPECT_EQ(QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
            QFile::remove(path);
        }
}

int topmostRed(const Figure& figure) {
    const QImage picture = renderFigure(figure);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qRed(picture.pixel(x, y)) > qBlue(picture.pixel(x, y)) + 100)
                return y;
    return -1;
}

TEST(Figures, ALonePeakAmongManyPointsReachesItsHeight) {
    Figure figure{.y = {.minimum = 0, .maximum = 2}, .curves = {{.y = {1, 1}, .colour = Qt::red}}};
    const int level = topmostRed(figure);
    figure.curves[0].y.assign(500'000, 0);
    figure.curves[0].y[123'457] = 1;
    ASSERT_GT(level, 100);
    EXPECT_NEAR(topmostRed(figure), level, 2);
}

} // namespace
} // namespace phasor::test
