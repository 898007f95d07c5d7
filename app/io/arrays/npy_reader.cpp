#include "app/io/arrays/npy_data.h"
#include "app/io/arrays/npy_file.h"
#include "app/io/images/pixels.h"
#include "app/io/limits.h"
#include "app/io/signals/channels.h"
#include "app/io/signals/even_axis.h"
#include "app/io/tables/units.h"

namespace phasor {
namespace {

constexpr std::size_t mostImplicitChannels = 4;

QString shapeText(const NpyFile& file) {
    QStringList sides;
    for (const std::size_t side : file.shape())
        sides << QString::number(side);
    return '(' + sides.join(", ") + ')';
}

/// A vector or matrix seen as series along its longer side.
class SeriesView {
public:
    explicit SeriesView(const NpyFile& file) : m_file(file) {
        std::vector<std::size_t> sides = file.shape();
        std::erase(sides, 1);
        if (sides.size() > 2)
            throw Error(Text::tr("an array of shape %1 has too many axes for a signal or a stroke")
                            .arg(shapeText(file)));
        sides.resize(2, 1);
        m_length = std::max(sides[0], sides[1]);
        m_count = std::min(sides[0], sides[1]);
        m_interleaved = (sides[0] >= sides[1]) != file.isFortranOrder();
        checkSampleCount(static_cast<double>(m_length * m_count));
        checkFreeMemory(static_cast<double>(file.numberCount()) * 4 +
                        static_cast<double>(m_length) * 8);
    }

    std::size_t count() const { return m_count; }

    /// `part` is 1 for the imaginary parts.
    std::vector<double> series(std::size_t index, std::size_t part = 0) const {
        const std::size_t parts = m_file.isComplex() ? 2 : 1;
        std::vector<double> values(m_length);
        m_file.gather((m_interleaved ? index : index * m_length) * parts + part,
                      (m_interleaved ? m_count : 1) * parts, values);
        return values;
    }

private:
    const NpyFile& m_file;
    std::size_t m_length = 0;
    std::size_t m_count = 0;
    bool m_interleaved = false;
};

Signal signalFromArray(const NpyFile& file, const ReadOptions& options, Progress& progress) {
    const SeriesView view(file);
    checkChannelCount(view.count());
    QStringList names;
    for (std::size_t index = 0; index < view.count(); ++index)
        names << numberedChannel(index);

    Signal signal;
    signal.storedType = file.sampleType();
    std::optional<EvenAxis> axis;
    std::size_t axisIndex = view.count();
    if (!options.axisColumn.isEmpty() && options.axisColumn != "none") {
        axisIndex = findByNameOrIndex(names, options.axisColumn, Text::tr("column"));
        if (view.count() == 1)
            throw Error(Text::tr("the axis is the array's only column, which leaves no samples"));
        const AxisHints hints = axisIn(options.axisUnit.isEmpty() ? "s" : options.axisUnit);
        axis.emplace(view.series(axisIndex), hints, progress);
        signal.axisUnit = hints.unit;
        signal.rate = 1 / axis->step();
        signal.start = axis->start();
    }
    const auto cleaned = [&](std::size_t index, std::size_t part) {
        std::vector<double> values = view.series(index, part);
        fillMissing(values, names[static_cast<int>(index)], progress);
        return axis ? axis->resampled(std::move(values)) : std::move(values);
    };
    for (std::size_t index = 0; index < view.count(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(view.count()));
        if (index == axisIndex)
            continue;
        const QString& name = names[static_cast<int>(index)];
        signal.channels.push_back(file.isComplex()
                                      ? complexChannel(name, cleaned(index, 0), cleaned(index, 1))
                                      : realChannel(name, {}, cleaned(index, 0)));
    }
    keepChannels(signal, options.channels);
    return signal;
}

Strokes strokeFromArray(const NpyFile& file) {
    const SeriesView view(file);
    if (view.count() != (file.isComplex() ? 1U : 2U))
        throw Error(Text::tr("a stroke needs an array of shape (N, 2) or a complex vector, not %1")
                        .arg(shapeText(file)));
    checkPointCount(static_cast<double>(file.numberCount()) / 2);
    const std::vector<double> x = view.series(0);
    const std::vector<double> y = file.isComplex() ? view.series(0, 1) : view.series(1);
    Strokes result{{Stroke{}}};
    for (std::size_t i = 0; i < x.size(); ++i) {
        if (std::isfinite(x[i]) && std::isfinite(y[i]))
            result.strokes.back().points.emplace_back(x[i], y[i]);
        else if (!result.strokes.back().points.empty())
            result.strokes.emplace_back();
    }
    std::erase_if(result.strokes, [](const Stroke& stroke) { return stroke.points.empty(); });
    for (Stroke& stroke : result.strokes)
        stroke.closed = looksClosed(stroke.points);
    return result;
}

Image imageFromArray(const NpyFile& file, Progress& progress) {
    if (file.isComplex())
        throw Error(Text::tr("a complex array of shape %1 is not an image; save its magnitude or "
                             "real part, transform it with 'phasor fft', or open it as a signal")
                        .arg(shapeText(file)));
    std::vector<std::size_t> sides = file.shape();
    std::size_t channels = 1;
    if (sides.size() > 2 && sides.back() <= mostImplicitChannels) {
        channels = sides.back();
        sides.pop_back();
    }
    while (sides.size() < 2)
        sides.insert(sides.begin(), 1);
    const std::size_t pixels = file.numberCount() / channels;
    checkPixelCount(static_cast<double>(pixels));
    ImageInfo info{.width = static_cast<int>(sides.back()),
                   .height = static_cast<int>(sides[sides.size() - 2]),
                   .channels = static_cast<int>(channels),
                   .type = file.sampleType()};
    info.pages = static_cast<int>(pixels / info.pixelsPerPage());
    if (file.holdsWideIntegers())
        progress.warn(Text::tr("the 64-bit integers were read as float64"));
    Image image = allocateImage(info);
    file.copyTo(image.type, image.bytes().data());
    return image;
}

Kind guessKind(const std::vector<std::size_t>& shape) {
    const bool isNarrow = shape.size() == 2 && std::min(shape[0], shape[1]) <= mostImplicitChannels;
    return shape.size() < 2 || isNarrow ? Kind::Signal : Kind::Image;
}

} // namespace

Data readNpyData(const Input& input, const ReadOptions& options, Progress& progress) {
    const NpyFile file(input);
    switch (options.kind.value_or(guessKind(file.shape()))) {
    case Kind::Signal:
        return signalFromArray(file, options, progress);
    case Kind::Strokes:
        return strokeFromArray(file);
    case Kind::Image:
        break;
    }
    return imageFromArray(file, progress);
}

} // namespace phasor
