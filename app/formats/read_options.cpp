#include "app/formats/read_options.h"

#include "app/data/limits.h"
#include "app/data/lookup.h"
#include "app/data/numbers.h"
#include "app/formats/images/pixels.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/raw.h"
#include "app/formats/signals/sensitivity.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/tables/names.h"

#include <numeric>

namespace phasor {
namespace {

QStringList imageChannelNames(const ImageInfo& info) {
    QStringList names =
        info.colourChannels() == 3 ? QStringList{"red", "green", "blue"} : QStringList{"grey"};
    return info.hasAlpha() ? names << "alpha" : names;
}

Image pagesOfChannel(const Image& stack, const QString& wanted) {
    ImageInfo info = stack;
    const auto axis = std::ranges::find(info.axes, 'C', &StackAxis::name);
    QStringList names;
    for (int i = 0; i < axis->size; ++i)
        names << (axis->labels.value(i).isEmpty() ? numberedChannel(i) : axis->labels[i]);
    const auto channel = static_cast<int>(findByNameOrIndex(names, wanted, Text::tr("channel")));
    const int stride =
        std::accumulate(axis + 1, info.axes.end(), 1,
                        [](int product, const StackAxis& inner) { return product * inner.size; });
    info.pages /= axis->size;
    info.axes.erase(axis);
    Image image = allocateImage(info);
    for (std::size_t page = 0; page < static_cast<std::size_t>(info.pages); ++page)
        std::copy_n(
            rowOf(stack, ((page / stride * names.size() + channel) * stride + page % stride) *
                             info.height),
            bytesPerRow(info) * info.height, rowOf(image, page * info.height));
    return image;
}

/// The bands that the colours do not show come after those.
Image channelOf(const Image& image, const QString& wanted) {
    if (image.channels == 1 && std::ranges::count(image.axes, 'C', &StackAxis::name) > 0)
        return pagesOfChannel(image, wanted);
    QStringList names = imageChannelNames(image);
    const auto shown = static_cast<int>(names.size());
    std::vector<int> hidden;
    for (int band = 0; image.bands && band < image.bands->samples.channels; ++band)
        if (band != image.bands->alpha && (band > 2 || image.bands->areInks)) {
            hidden.push_back(band);
            names << QStringList{"cyan", "magenta", "yellow", "black"}.value(
                image.bands->areInks ? band : -1, QString("band %1").arg(band + 1));
        }
    const auto index = static_cast<int>(findByNameOrIndex(names, wanted, Text::tr("channel")));
    return index < shown ? withChannels(image, {index})
                         : withChannels(image.bands->samples, {hidden[index - shown]});
}

/// A single row or column of pixels is a profile.
Signal asSignal(const Image& image, Progress& progress) {
    if (std::min(image.width, image.height) > 1 || image.pages > 1)
        throw Error("an image of %1 x %2 pixels cannot be read as a signal; only a single row or "
                    "column can",
                    image.width, image.height);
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
        throw Error("it holds no points, so it is empty or truncated; export it again");
    if (signal.channels.size() != (signal.isComplex() ? 1U : 2U))
        throw Error("a stroke needs two channels, x and y; choose them with --channel");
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
    throw Error("this format holds '%1' data and cannot be read as '%2'; leave out --as",
                kindName(kindOf(data)), kindName(kind));
}

void finish(Signal& signal, const ReadOptions& options, Progress& progress) {
    if (signal.length() == 0)
        throw Error("it holds no samples, so it is empty or truncated; export it again");
    if (options.iq && !signal.isComplex())
        joinIAndQ(signal);
    calibrate(signal, options, progress);
    if (options.rate) {
        signal.rate = options.rate;
        signal.start = signal.axisUnit == "s" ? signal.start : 0;
        signal.axisUnit = "s";
    }
}

void finish(Image& image, const ReadOptions& options, Progress& progress) {
    if (options.channels.size() > 1)
        throw Error("an image takes one --channel, or none for all of them");
    if (!options.channels.isEmpty())
        image = channelOf(image, options.channels.front());
    if (options.pixelSize)
        image.pixelSize = options.pixelSize;
    std::size_t notFinite = 0;
    withSampleType(image.type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            for (int page = 0; page < image.pages; ++page)
                for (const T value : image.samples<T>(page))
                    notFinite += !std::isfinite(value);
    });
    if (notFinite > 0 && !image.noData)
        progress.warn("the image has %1 NaN or infinite values", notFinite);
}

void finish(Strokes& drawing, const ReadOptions&, Progress&) {
    if (drawing.strokes.empty())
        throw Error("it holds no strokes");
    for (const Stroke& stroke : drawing.strokes)
        checkCoordinates(stroke);
}

PixelSize parseSquarePixel(const QString& text) {
    if (text.endsWith("dpi")) {
        const double dots = parseNumber(text.chopped(3)).value_or(0);
        if (dots <= 0)
            throw UsageError("'%1' is not a resolution above zero", text);
        return {1 / dots, 1 / dots, 0, "inch"};
    }
    const Frequency size = parseFrequency(text);
    if (size.value <= 0 || sizeIn("m", size.unit) == 0)
        throw UsageError("'%1' is not a pixel size, such as 0.5nm or 600dpi", text);
    return {size.value, size.value, 0, unitSymbol(size.unit)};
}

} // namespace

Kind parseKind(const QString& text) {
    for (const Kind kind : {Kind::Signal, Kind::Image, Kind::Strokes})
        if (text == kindName(kind))
            return kind;
    throw UsageError("'%1' is not one of signal, image, strokes", text);
}

FieldWalk walkOf(ReadOptions& options) {
    return [&options](FieldVisitor& visitor) {
        using Typed = const QString&;
        const auto field = [](const char* key, const char* option, const char* label,
                              const char* tip) {
            return Field{.key = key, .label = label, .tip = tip, .option = option};
        };
        const auto length = [&](double size) {
            return exactNumber(size) + options.pixelSize->unit;
        };
        const std::optional<PixelSize>& size = options.pixelSize;
        visitor.visitText(
            field("kind", "as", PHASOR_LABEL("Read as"),
                  PHASOR_LABEL("What the numbers stand for: signal, image or strokes")),
            options.kind ? kindName(*options.kind) : "",
            [&](Typed text) { options.kind = parseKind(text); });
        visitor.visitText(field("rate", "rate", PHASOR_LABEL("Sample rate"),
                                PHASOR_LABEL("Such as 1000 or 48kHz. It overrules the file's own")),
                          options.rate ? exactNumber(*options.rate) : "",
                          [&](Typed text) { options.rate = parseRate(text); });
        visitor.visit(
            field("dataset", "dataset", PHASOR_LABEL("Data set"),
                  PHASOR_LABEL(
                      "The sheet, variable, recording or member to read, by its name or number")),
            options.dataset);
        visitor.visit(field("iq", "iq", PHASOR_LABEL("I and Q"),
                            PHASOR_LABEL("Two channels are the parts of one complex signal")),
                      options.iq);
        visitor.visit(field("channels", "channel", PHASOR_LABEL("Channels"),
                            PHASOR_LABEL("Those to read, each by its name or its number from 1")),
                      options.channels);
        visitor.visit(field("names", "name", PHASOR_LABEL("Names"),
                            PHASOR_LABEL("A channel's new name, as in 2=Force")),
                      options.names);
        visitor.visit(
            field("units", "unit", PHASOR_LABEL("Units"),
                  PHASOR_LABEL("The unit of the file's values, as in V, or 2=V for one channel")),
            options.units);
        visitor.visit(
            field("sensitivities", "sensitivity", PHASOR_LABEL("Sensitivities"),
                  PHASOR_LABEL(
                      "Rescales channels and sets their unit: 100mV/g, or 2=100mV/g for one")),
            options.sensitivities);
        visitor.visit(field("axis_column", "axis-column", PHASOR_LABEL("Axis"),
                            PHASOR_LABEL("The column that holds time or distance, or none")),
                      options.axisColumn);
        visitor.visitText(
            field("axis_unit", "axis-unit", PHASOR_LABEL("Axis unit"),
                  PHASOR_LABEL("For an axis column that states none: s, ms, us, ns, h, nm, ...")),
            options.axisUnit, [&](Typed text) { options.axisUnit = parseAxisUnit(text); });
        visitor.visitText(
            field("separator", "separator", PHASOR_LABEL("Separator"),
                  PHASOR_LABEL("What divides a table's columns: a character, tab or space")),
            options.separator == "\t" ? "tab" : options.separator, [&](Typed text) {
                options.separator = text == "tab" ? "\t" : text == "space" ? " " : text;
            });
        visitor.visit(field("decimal_mark", "decimal-mark", PHASOR_LABEL("Decimal mark"),
                            PHASOR_LABEL("Whether a half is written 0.5 or 0,5")),
                      options.decimalMark);
        visitor.visit(field("raw_type", "raw-type", PHASOR_LABEL("Raw type"),
                            PHASOR_LABEL("For bare samples with no header: cf32, cs16, cu8, ...")),
                      options.rawType);
        visitor.visitText(
            field("pixel_size", "pixel-size", PHASOR_LABEL("Pixel size"),
                  PHASOR_LABEL("Such as 0.5nm, 600dpi, or 2um,3um. It overrules the file's own")),
            !size ? "" : length(size->x) + (size->x == size->y ? "" : ',' + length(size->y)),
            [&](Typed text) { options.pixelSize = parsePixelSize(text); });
    };
}

double parseRate(const QString& text) {
    const Frequency rate = parseFrequency(text);
    const Sampling hertz = Sampling::of(Signal{.rate = 1});
    if (rate.value <= 0 || !(rate.unit.isEmpty() || rate.unit.endsWith("Hz")))
        throw UsageError("'%1' is not a rate above zero, such as 1000 or 48kHz", text);
    return hertz.toNative(rate);
}

PixelSize parsePixelSize(const QString& text) {
    PixelSize size = parseSquarePixel(text.section(',', 0, 0));
    if (text.contains(',')) {
        const PixelSize height = parseSquarePixel(text.section(',', 1));
        if (height.unit != size.unit)
            throw UsageError("in '%1', give the width and the height in one unit", text);
        size.y = height.y;
    }
    return size;
}

void checkReadOptions(const ReadOptions& options) {
    const auto isPositive = [](double value) { return std::isfinite(value) && value > 0; };
    if (options.rate && !isPositive(*options.rate))
        throw UsageError("the rate must be a positive number");
    if (options.pixelSize &&
        !(isPositive(options.pixelSize->x) && isPositive(options.pixelSize->y)))
        throw UsageError("the pixel size must be a positive number");
    if (!options.rawType.isEmpty() && !RawType::named(options.rawType))
        throw UsageError("'%1' is not a raw type; use cf32, cf64, cs8, cs16, cs32, cu8 or cu16, "
                         "without the c for real samples, with 'be' after it for big-endian",
                         options.rawType);
    if (options.separator.size() > 1 ||
        (options.separator.size() == 1 && options.separator.front().unicode() > 127))
        throw UsageError("the separator must be one ASCII character");
    if (!QStringList{"", ".", ","}.contains(options.decimalMark))
        throw UsageError("the decimal mark must be a point or a comma");
}

Data finishReading(Data data, const ReadOptions& options, Progress& progress) {
    if (options.kind && *options.kind != kindOf(data))
        data = convertedTo(*options.kind, data, options, progress);
    if (kindOf(data) != Kind::Signal &&
        options.names.size() + options.units.size() + options.sensitivities.size() > 0)
        throw Error("only a signal's channels take a name, a unit or a sensitivity");
    std::visit([&](auto& content) { finish(content, options, progress); }, data);
    return data;
}

} // namespace phasor
