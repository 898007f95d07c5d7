#include "app/io/read_options.h"

#include "app/data/frequency.h"
#include "app/data/numbers.h"
#include "app/io/images/pixels.h"
#include "app/io/limits.h"
#include "app/io/signals/channels.h"
#include "app/io/signals/raw.h"
#include "app/io/strokes/recording.h"

#include <cmath>

namespace phasor {
namespace {

QStringList imageChannelNames(const ImageInfo& info) {
    QStringList names =
        info.colourChannels() == 3 ? QStringList{"red", "green", "blue"} : QStringList{"grey"};
    return info.hasAlpha() ? names << "alpha" : names;
}

/// A single row or column of pixels is a profile.
Signal asSignal(const Image& image, Progress& progress) {
    if (std::min(image.width, image.height) > 1 || image.pages > 1)
        throw Error(Text::tr("an image of %1 x %2 pixels cannot be read as a signal; only a single "
                             "row or column can")
                        .arg(image.width)
                        .arg(image.height));
    Signal signal{.storedType = image.type};
    const bool isRow = image.height == 1;
    if (image.pixelSize) {
        signal.rate = 1 / (isRow ? image.pixelSize->x : image.pixelSize->y);
        signal.axisUnit = image.pixelSize->unit;
    }
    const QStringList names = imageChannelNames(image);
    for (int channel = 0; channel < image.colourChannels(); ++channel) {
        std::vector<double> values(image.pixelsPerPage());
        for (int i = 0; i < static_cast<int>(values.size()); ++i)
            values[i] = image.value(isRow ? i : 0, isRow ? 0 : i, channel);
        fillMissing(values, names[channel], progress);
        signal.channels.push_back(realChannel(names[channel], {}, std::move(values)));
    }
    return signal;
}

/// The coordinates, point by point.
Signal asSignal(const Strokes& drawing) {
    std::vector<double> x;
    std::vector<double> y;
    for (const Stroke& stroke : drawing.strokes)
        for (const Point& point : stroke.points) {
            x.push_back(point.real());
            y.push_back(point.imag());
        }
    return {{realChannel("x", {}, std::move(x)), realChannel("y", {}, std::move(y))}};
}

/// The path that two channels, or one complex one, trace.
Strokes asStrokes(const Signal& signal) {
    if (signal.length() == 0)
        throw Error(Text::tr("it holds no points, so it is empty or truncated; export it again"));
    if (signal.channels.size() != (signal.isComplex() ? 1U : 2U))
        throw Error(Text::tr("a stroke needs two channels, x and y; choose them with --channel"));
    checkPointCount(static_cast<double>(signal.length()));
    const Channel& first = signal.channels.front();
    Stroke stroke;
    for (std::size_t i = 0; i < signal.length(); ++i)
        stroke.points.emplace_back(
            first.value(i), signal.isComplex() ? first.imaginary[i] : signal.channels[1].value(i));
    checkCoordinates(stroke);
    stroke.closed = looksClosed(stroke.points);
    return {{std::move(stroke)}};
}

Data convertedTo(Kind kind, const Data& data, const ReadOptions& options, Progress& progress) {
    if (kind == Kind::Signal) {
        Signal signal = kindOf(data) == Kind::Image ? asSignal(std::get<Image>(data), progress)
                                                    : asSignal(std::get<Strokes>(data));
        keepChannels(signal, options.channels);
        return signal;
    }
    if (kind == Kind::Strokes && kindOf(data) == Kind::Signal)
        return asStrokes(std::get<Signal>(data));
    throw Error(Text::tr("this format holds '%1' data and cannot be read as '%2'; leave out --as")
                    .arg(kindName(kindOf(data)), kindName(kind)));
}

void finish(Signal& signal, const ReadOptions& options, Progress&) {
    if (signal.length() == 0)
        throw Error(Text::tr("it holds no samples, so it is empty or truncated; export it again"));
    if (options.rate) {
        signal.rate = options.rate;
        signal.start = signal.axisUnit == "s" ? signal.start : 0;
        signal.axisUnit = "s";
    }
}

void finish(Image& image, const ReadOptions& options, Progress& progress) {
    if (options.channels.size() > 1)
        throw Error(Text::tr("an image takes one --channel, or none for all of them"));
    if (!options.channels.isEmpty())
        image = withChannels(
            image, {static_cast<int>(findByNameOrIndex(
                       imageChannelNames(image), options.channels.front(), Text::tr("channel")))});
    if (options.pixelSize)
        image.pixelSize = options.pixelSize;
    std::size_t notFinite = 0;
    withSampleType(image.type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            for (int page = 0; page < image.pages; ++page)
                for (const T value : image.samples<T>(page))
                    notFinite += !std::isfinite(value);
    });
    if (notFinite > 0)
        progress.warn(Text::tr("the image has %1 NaN or infinite values").arg(notFinite));
}

void finish(Strokes& drawing, const ReadOptions&, Progress&) {
    if (drawing.strokes.empty())
        throw Error(Text::tr("it holds no strokes"));
    for (const Stroke& stroke : drawing.strokes)
        checkCoordinates(stroke);
}

PixelSize parseSquarePixel(const QString& text) {
    if (text.endsWith("dpi")) {
        const double dots = parseNumber(text.chopped(3)).value_or(0);
        if (dots <= 0)
            throw UsageError(Text::tr("'%1' is not a resolution above zero").arg(text));
        return {1 / dots, 1 / dots, 0, "inch"};
    }
    const Frequency size = parseFrequency(text);
    if (size.value <= 0 || !isPeriod(size.unit) ||
        !Sampling::of(Signal{.rate = 1, .axisUnit = "m"}).understands(size.unit) ||
        size.unit.startsWith("sample"))
        throw UsageError(Text::tr("'%1' is not a pixel size, such as 0.5nm or 600dpi").arg(text));
    return {size.value, size.value, 0, size.unit == "um" ? "µm" : size.unit};
}

} // namespace

double parseRate(const QString& text) {
    const Frequency rate = parseFrequency(text);
    const Sampling hertz = Sampling::of(Signal{.rate = 1});
    if (rate.value <= 0 || !(rate.unit.isEmpty() || rate.unit.endsWith("Hz")))
        throw UsageError(
            Text::tr("'%1' is not a rate above zero, such as 1000 or 48kHz").arg(text));
    return hertz.toNative(rate);
}

PixelSize parsePixelSize(const QString& text) {
    PixelSize size = parseSquarePixel(text.section(',', 0, 0));
    if (text.contains(',')) {
        const PixelSize height = parseSquarePixel(text.section(',', 1));
        if (height.unit != size.unit)
            throw UsageError(
                Text::tr("in '%1', give the width and the height in one unit").arg(text));
        size.y = height.y;
    }
    return size;
}

void checkReadOptions(const ReadOptions& options) {
    const auto isPositive = [](double value) { return std::isfinite(value) && value > 0; };
    if (options.rate && !isPositive(*options.rate))
        throw UsageError(Text::tr("the rate must be a positive number"));
    if (options.pixelSize &&
        !(isPositive(options.pixelSize->x) && isPositive(options.pixelSize->y)))
        throw UsageError(Text::tr("the pixel size must be a positive number"));
    if (!options.rawType.isEmpty() && !RawType::named(options.rawType))
        throw UsageError(
            Text::tr("'%1' is not a raw type; use cf32, cf64, cs8, cs16, cs32, cu8 or "
                     "cu16, without the c for real samples, with 'be' after it for big-endian")
                .arg(options.rawType));
    if (options.separator.size() > 1 ||
        (options.separator.size() == 1 && options.separator.front().unicode() > 127))
        throw UsageError(Text::tr("the separator must be one ASCII character"));
    if (!QStringList{"", ".", ","}.contains(options.decimalMark))
        throw UsageError(Text::tr("the decimal mark must be a point or a comma"));
}

Data finishReading(Data data, const ReadOptions& options, Progress& progress) {
    if (options.kind && *options.kind != kindOf(data))
        data = convertedTo(*options.kind, data, options, progress);
    std::visit([&](auto& content) { finish(content, options, progress); }, data);
    return data;
}

} // namespace phasor
