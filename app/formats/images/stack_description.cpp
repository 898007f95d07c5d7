#include "app/formats/images/stack_description.h"

#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/bytes.h"
#include "app/formats/images/calibration.h"
#include "app/formats/text/encoding.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStringDecoder>

#include <numeric>
#include <tiff.h>

namespace phasor {
namespace {

bool isImageJ(const QByteArray& description) {
    return description.startsWith("ImageJ=");
}
bool isOme(const QByteArray& description) {
    return description.startsWith('<') && description.contains("OME");
}
bool isShaped(const QByteArray& description) {
    return description.startsWith("{\"shape\"");
}

constexpr std::pair<char, const char*> imageJAxes[] = {
    {'T', "frames"}, {'Z', "slices"}, {'C', "channels"}};

/// TIFF text is ASCII; ImageJ escapes the rest.
QByteArray escapedForImageJ(const QString& text) {
    QByteArray ascii;
    for (const QChar character : text.simplified()) {
        if (character.unicode() < 127)
            ascii += character.toLatin1();
        else
            ascii += "\\u" +
                     QByteArray::number(character.unicode(), 16).toUpper().rightJustified(4, '0');
    }
    return ascii;
}

/// ImageJ's lines of "name=value".
class ImageJLines {
public:
    explicit ImageJLines(const QByteArray& description) : m_text(decodeText(viewOf(description))) {}

    QString value(const QString& name) const {
        return QRegularExpression("^" + name + "=(.{1,40})", QRegularExpression::MultilineOption)
            .match(m_text)
            .captured(1)
            .trimmed();
    }
    double number(const QString& name) const { return parseNumber(value(name)).value_or(0); }

    /// In its usual spelling, with the \uXXXX escapes undone.
    QString unit(const QString& name, const QString& fallback = {}) const {
        static const QRegularExpression escape(R"(\\u([0-9A-Fa-f]{4}))");
        QString text = value(name);
        for (auto match = escape.match(text); match.hasMatch(); match = escape.match(text))
            text.replace(match.capturedStart(), 6, QChar(match.captured(1).toUShort(nullptr, 16)));
        return text.isEmpty() ? fallback : knownUnit(text) ? unitSymbol(text) : text;
    }

private:
    QString m_text;
};

/// The names that ImageJ shows over the first `count` pages.
QStringList imageJLabels(const TiffDirectory& first, std::endian order, int count) {
    constexpr std::uint16_t sizesTag = 50838;
    const std::vector<double> sizes = entryIn(first, sizesTag).numbers();
    const QByteArray& bytes = entryIn(first, sizesTag + 1).values;
    QStringList labels;
    if (sizes.empty() ||
        std::accumulate(sizes.begin(), sizes.end(), 0.0) > static_cast<double>(bytes.size()))
        return labels;
    // The first block lists the kinds of the others, and how many there are of each.
    auto place = static_cast<qsizetype>(sizes[0]);
    std::size_t block = 1;
    for (qsizetype at = 4; at + 8 <= static_cast<qsizetype>(sizes[0]); at += 8)
        for (auto left = loadAs<quint32>(bytes.constData() + at + 4, order);
             left > 0 && block < sizes.size(); --left) {
            const QByteArray own = bytes.mid(place, static_cast<qsizetype>(sizes[block++]));
            place += own.size();
            if (loadAs<quint32>(bytes.constData() + at, order) ==
                    loadAs<quint32>("labl", std::endian::big) &&
                labels.size() < count)
                labels << QString(QStringDecoder(order == std::endian::big
                                                     ? QStringDecoder::Utf16BE
                                                     : QStringDecoder::Utf16LE)(own))
                              .section('\n', 0, 0);
        }
    return labels.size() == count ? labels : QStringList();
}

/// ImageJ keeps only the units in the description, and the pixels to them in the resolution tags.
std::optional<PixelSize> imageJPixelSize(const ImageJLines& lines, const TiffDirectory& first,
                                         Progress& progress) {
    const QString unit = lines.unit("unit");
    const auto sizeBy = [&](std::uint16_t tag) {
        const std::vector<double> fraction = entryIn(first, tag).numbers();
        return fraction.size() == 2 && fraction[0] > 0 ? fraction[1] / fraction[0] : 0;
    };
    const auto factor = [&](const char* name) {
        const QString own = lines.unit(name, unit);
        return own == unit ? 1 : sizeIn("m", unit) > 0 ? sizeIn("m", own) / sizeIn("m", unit) : 0;
    };
    const double x = sizeBy(TIFFTAG_XRESOLUTION);
    const double y = sizeBy(TIFFTAG_YRESOLUTION);
    if (x > 0 && factor("yunit") == 0)
        progress.warn(
            "its columns are in %1 and its rows in %2, so frequencies are given in pixels", unit,
            lines.unit("yunit"));
    if (x == 0 || factor("yunit") == 0)
        return std::nullopt;
    return PixelSize{x, y > 0 ? y * factor("yunit") : x,
                     std::abs(lines.number("spacing")) * factor("zunit"), unit};
}

StackDescription readImageJ(const TiffDirectory& first, std::endian order, int pages,
                            Progress& progress) {
    const ImageJLines lines(entryIn(first, TIFFTAG_IMAGEDESCRIPTION).text());
    StackDescription stack{.statesScale = !lines.unit("unit").isEmpty() &&
                                          !lines.unit("unit").startsWith("pixel")};
    if (lines.value("cf").isEmpty())
        stack.valueUnit = lines.unit("vunit");
    if (stack.statesScale)
        stack.pixelSize = imageJPixelSize(lines, first, progress);
    if (lines.number("images") > pages)
        progress.warn("its description lists %1 pages but only %2 can be found; save it as "
                      "OME-TIFF or as separate files",
                      lines.number("images"), pages);
    for (const auto& [name, key] : imageJAxes) {
        StackAxis axis{name, static_cast<int>(std::clamp(lines.number(key), 1.0, 1e9))};
        if (name == 'C')
            axis.labels = imageJLabels(first, order, axis.size);
        else
            std::tie(axis.step, axis.unit) =
                name == 'T' ? std::pair(lines.number("finterval"), lines.unit("tunit", "s"))
                            : std::pair(std::abs(lines.number("spacing")),
                                        lines.unit("zunit", lines.unit("unit")));
        if (axis.size > 1)
            stack.axes.push_back(axis);
    }
    return stack;
}

StackDescription readShaped(const QByteArray& description) {
    const QJsonObject json = QJsonDocument::fromJson(description).object();
    const QString names = json["axes"].toString().toUpper().section('Y', 0, 0);
    StackDescription stack;
    for (qsizetype i = 0; i < names.size(); ++i)
        if (const int size = json["shape"][i].toInt(); size > 1)
            stack.axes.push_back(
                {QString("TZC").contains(names[i]) ? names[i].toLatin1() : 'S', size});
    return stack;
}

QByteArray correctedImageJ(const QByteArray& original, const Image& result, const Output& output,
                           Progress& progress) {
    const ImageJLines lines(original);
    if (lines.number("images") > result.pages)
        return newDescription(result, {});
    QByteArrayList kept = original.trimmed().split('\n');
    const auto remove = [&](const char* names) {
        return kept.removeIf(
            [pattern = QRegularExpression(QString("^(%1)=").arg(names))](const QByteArray& line) {
                return QString::fromLatin1(line).contains(pattern);
            });
    };
    if (output.options.removed ||
        (result.type != output.before<Image>().type && !isFloating(result.type))) {
        remove("min|max");
        if (remove(R"(cf|c\d+|vunit)") > 0)
            warnOfLost({Text::tr("calibration of values, which have changed their scale")},
                       progress);
    }
    for (const auto& [name, shift] : {std::pair("xorigin", output.kept.corner.x()),
                                      std::pair("yorigin", output.kept.corner.y())})
        if (shift != 0 && remove(name) > 0)
            kept << name + ('=' + exactNumber(lines.number(name) - shift).toLatin1());
    if (output.isRecalibrated() && result.pixelSize) {
        remove("y?unit");
        kept << "unit=" + escapedForImageJ(result.pixelSize->unit);
        if (lines.number("spacing") != 0 && lines.value("zunit").isEmpty())
            kept << "zunit=" + escapedForImageJ(lines.unit("unit"));
    }
    return kept.join('\n') + (original.endsWith('\n') ? "\n" : "");
}

} // namespace

bool describesStack(const QByteArray& description) {
    return isImageJ(description) || isOme(description) || isShaped(description);
}

StackDescription readStackDescription(const TiffDirectory& first, std::endian order, int pages,
                                      Progress& progress) {
    const QByteArray text = entryIn(first, TIFFTAG_IMAGEDESCRIPTION).text();
    StackDescription stack = isImageJ(text) ? readImageJ(first, order, pages, progress)
                             : isOme(text)  ? readOme(text, pages, progress)
                                            : readShaped(text);
    double described = 1;
    for (const StackAxis& axis : stack.axes)
        described *= axis.size;
    if (!stack.axes.empty() && std::fmod(pages, described) != 0)
        stack.axes.clear();
    else if (!stack.axes.empty() && pages > described)
        stack.axes.insert(stack.axes.begin(), {'S', static_cast<int>(pages / described)});
    return stack;
}

QByteArray correctedDescription(const QByteArray& original, const Image& result,
                                const Output& output, Progress& progress) {
    if (isImageJ(original))
        return correctedImageJ(original, result, output, progress);
    if (isOme(original))
        return correctedOme(original, result, output);
    const auto& before = output.before<Image>();
    if (!isShaped(original) ||
        (result.rectangle() == before.rectangle() && !output.options.stripsPersonal))
        return output.options.stripsPersonal ? QByteArray() : original;
    const QJsonObject json = QJsonDocument::fromJson(original).object();
    QJsonArray shape = json["shape"].toArray();
    for (qsizetype i = shape.size() - 1; i > 0; --i)
        if (shape[i] == before.width && shape[i - 1] == before.height) {
            shape[i] = result.width;
            shape[i - 1] = result.height;
            break;
        }
    QJsonObject rest = output.options.stripsPersonal ? QJsonObject() : json;
    rest["axes"] = json["axes"];
    rest.remove("shape"); // which has to come first
    return "{\"shape\": " + QJsonDocument(shape).toJson(QJsonDocument::Compact) +
           (rest.isEmpty() ? "" : ", ") + QJsonDocument(rest).toJson(QJsonDocument::Compact).mid(1);
}

QByteArray newDescription(const ImageInfo& info, const SettingsRecord& settings) {
    const auto& size = info.pixelSize;
    const bool tagsSuffice = !size || (size->unit == "inch" && size->z == 0 &&
                                       pixelSizeFromDpi(1 / size->x, 1 / size->y));
    if (tagsSuffice && settings.empty() && info.axes.empty() && info.valueUnit.isEmpty())
        return {};
    QByteArray text = "ImageJ=1.11a\n";
    auto axis = info.axes.begin();
    for (const auto& [name, key] : imageJAxes)
        if (axis != info.axes.end() && axis->name == name) {
            text += key + ('=' + QByteArray::number(axis->size)) + '\n';
            if (name == 'T' && axis->step > 0)
                text += "finterval=" + exactNumber(axis->step).toLatin1() +
                        "\ntunit=" + escapedForImageJ(axis->unit) + '\n';
            ++axis;
        }
    // ImageJ knows only its own order of axes.
    if (info.pages > 1 && (info.axes.empty() || axis != info.axes.end()))
        text = "ImageJ=1.11a\nslices=" + QByteArray::number(info.pages) + '\n';
    if (size)
        text += "unit=" + escapedForImageJ(size->unit == "µm" ? "micron" : size->unit) + '\n';
    if (size && size->z > 0)
        text += "spacing=" + exactNumber(size->z).toLatin1() + '\n';
    if (!info.valueUnit.isEmpty())
        text += "vunit=" + escapedForImageJ(info.valueUnit) + '\n';
    for (const auto& [name, value] : settings)
        text += "phasor." + escapedForImageJ(name) + '=' + escapedForImageJ(value) + '\n';
    return text;
}

} // namespace phasor
