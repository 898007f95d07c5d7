#include "app/data/limits.h"
#include "app/data/lookup.h"
#include "app/formats/arrays/npy_file.h"
#include "app/formats/images/pixels.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/readings.h"
#include "app/formats/tables/names.h"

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
    explicit SeriesView(const NpyFile& file) : m_file(file), m_layout(file) {
        if (m_layout.length * m_layout.count * m_layout.parts != file.numberCount())
            throw Error("an array of shape %1 has too many axes for a signal or a stroke",
                        shapeText(file));
        checkSampleCount(static_cast<double>(m_layout.length * m_layout.count));
        checkFreeMemory(static_cast<double>(file.numberCount()) * 4 +
                        static_cast<double>(m_layout.length) * 8);
    }

    std::size_t count() const { return m_layout.count; }

    /// `part` is 1 for the imaginary parts.
    std::vector<double> series(std::size_t index, std::size_t part = 0) const {
        std::vector<double> values(m_layout.length);
        m_file.gather(m_layout.startOf(index, part), m_layout.step(), values);
        return values;
    }

private:
    const NpyFile& m_file;
    SeriesLayout m_layout;
};

/// Series `index`, or with `part` 1 its imaginary parts.
Track trackOf(const SeriesView& view, std::size_t index, std::size_t part, const QString& name) {
    return {name, {}, {index}, view.series(index, part)};
}

Signal signalFromArray(const NpyFile& file, const ArrayContext& context, const ReadOptions& options,
                       Progress& progress) {
    const SeriesView view(file);
    checkChannelCount(view.count());
    QStringList names;
    for (std::size_t index = 0; index < view.count(); ++index)
        names << (view.count() == 1 && !context.name.isEmpty() ? context.name
                                                               : numberedChannel(index));
    const bool hasAxis = !options.axisColumn.isEmpty() && options.axisColumn != "none";
    const std::size_t axisIndex =
        hasAxis ? findByNameOrIndex(names, options.axisColumn, Text::tr("column")) : view.count();
    if (hasAxis && view.count() == 1)
        throw Error("the axis is the array's only column, which leaves no samples");
    const AxisHints hints = axisIn(!options.axisUnit.isEmpty()   ? options.axisUnit
                                   : !context.timeUnit.isEmpty() ? context.timeUnit
                                                                 : "s");
    std::optional<EvenAxis> axis;
    if (hasAxis || (!context.times.empty() && options.axisColumn.isEmpty()))
        axis.emplace(hasAxis ? view.series(axisIndex) : context.times, hints, progress);

    Signal signal;
    for (std::size_t index = 0; index < view.count(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(view.count()));
        if (index == axisIndex)
            continue;
        std::vector<Track> parts;
        for (std::size_t part = 0; part < (file.isComplex() ? 2 : 1); ++part)
            parts.push_back(trackOf(view, index, part, names[static_cast<int>(index)]));
        Signal own = signalOn(axis ? &*axis : nullptr, std::move(parts), {}, hints, progress);
        if (file.isComplex())
            joinIAndQ(own);
        own.channels[0].name = names[static_cast<int>(index)];
        appendChannels(std::move(own), signal);
    }
    signal.storedType = file.sampleType();
    keepChannels(signal, options.channels);
    return signal;
}

Strokes strokeFromArray(const NpyFile& file) {
    const SeriesView view(file);
    if (view.count() != (file.isComplex() ? 1U : 2U))
        throw Error("a stroke needs an array of shape (N, 2) or a complex vector, not %1",
                    shapeText(file));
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
        throw Error("a complex array of shape %1 is not an image; save its magnitude or real part, "
                    "transform it with 'phasor fft', or open it as a signal",
                    shapeText(file));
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
        progress.warn("the 64-bit integers were read as float64");
    Image image = allocateImage(info);
    file.copyTo(image.type, image.bytes().data());
    return image;
}

Kind guessKind(const std::vector<std::size_t>& shape) {
    const bool isNarrow = shape.size() == 2 && std::min(shape[0], shape[1]) <= mostImplicitChannels;
    return shape.size() < 2 || isNarrow ? Kind::Signal : Kind::Image;
}

Data readNpyData(const Input& input, const ReadOptions& options, Progress& progress) {
    return dataFromArray(NpyFile(input), {}, options, progress);
}

} // namespace

Data dataFromArray(const NpyFile& file, const ArrayContext& context, const ReadOptions& options,
                   Progress& progress) {
    switch (options.kind.value_or(context.isSignal ? Kind::Signal : guessKind(file.shape()))) {
    case Kind::Signal:
        return signalFromArray(file, context, options, progress);
    case Kind::Strokes:
        return strokeFromArray(file);
    case Kind::Image:
        break;
    }
    return imageFromArray(file, progress);
}

extern const Format npyFormat{PHASOR_LABEL("NumPy array"),
                              "npy",
                              ForSignals | ForImages,
                              bySignature<[](const Input& in) { return in.has("\x93NUMPY"); }>,
                              readNpyData,
                              writeNpyData,
                              "",
                              ChoosesDepth | HoldsFloats};

} // namespace phasor
