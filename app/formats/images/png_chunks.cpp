#include "app/formats/images/png_chunks.h"

#include "app/formats/bytes.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/picture_tags.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <lcms2.h>
#include <zlib.h>

namespace phasor {
namespace {

constexpr const char* xmpKeyword = "XML:com.adobe.xmp";
/// ImageMagick's way to hold a block, which most programs read.
constexpr const char* rawKeyword = "Raw profile type ";

QByteArray inflated(const QByteArray& packed) {
    constexpr uLongf longest = 64 << 20;
    for (uLongf room = 1 << 16; room <= longest; room *= 4) {
        QByteArray text(static_cast<qsizetype>(room), 0);
        uLongf size = room;
        if (uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                       reinterpret_cast<const Bytef*>(packed.constData()),
                       packed.size()) != Z_BUF_ERROR)
            return text.left(static_cast<qsizetype>(size));
    }
    return {};
}

/// Empty unless the chunk is a text.
QString keywordOf(const PngChunk& chunk) {
    return chunk.type.endsWith("Xt") ? QString::fromLatin1(chunk.content.constData()) : QString();
}

QString textOf(const PngChunk& chunk) {
    const QByteArray rest = chunk.content.mid(chunk.content.indexOf('\0') + 1);
    if (chunk.type != "iTXt")
        return QString::fromLatin1(chunk.type == "zTXt" ? inflated(rest.mid(1)) : rest);
    const QByteArray text = rest.mid(rest.indexOf('\0', rest.indexOf('\0', 2) + 1) + 1);
    return QString::fromUtf8(rest.startsWith('\1') ? inflated(text) : text);
}

PngChunk rawChunk(const QByteArray& name, const QByteArray& block) {
    QByteArray text =
        '\n' + name + '\n' + QByteArray::number(block.size()).rightJustified(8) + '\n';
    for (qsizetype done = 0; done < block.size(); done += 36)
        text += block.mid(done, 36).toHex() + '\n';
    return {"tEXt", rawKeyword + name + '\0' + text};
}

/// Empty where the chunks say no more than sRGB does.
QByteArray profileFor(const std::vector<PngChunk>& chunks, bool isGrey) {
    std::array<double, 9> numbers{0.45455, 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
    bool differs = false;
    for (const PngChunk& chunk : chunks) {
        if (chunk.type == "iCCP" || chunk.type == "sRGB")
            return {};
        const qsizetype count = chunk.type == "gAMA" ? 1 : chunk.type == "cHRM" ? 8 : 0;
        for (qsizetype i = 0; i < count && chunk.content.size() == 4 * count; ++i) {
            const double number =
                loadAs<quint32>(chunk.content.constData() + 4 * i, std::endian::big) / 1e5;
            differs |= std::abs(std::exchange(numbers[i + count / 8], number) - number) > 0.005;
        }
    }
    if (!differs || numbers[0] < 0.05)
        return {};
    cmsToneCurve* curve = cmsBuildGamma(nullptr, 1 / numbers[0]);
    const std::array curves{curve, curve, curve};
    const cmsCIExyY white{numbers[1], numbers[2], 1};
    const cmsCIExyYTRIPLE primaries{
        {numbers[3], numbers[4], 1}, {numbers[5], numbers[6], 1}, {numbers[7], numbers[8], 1}};
    cmsHPROFILE profile = isGrey ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                                 : cmsCreateRGBProfile(&white, &primaries, curves.data());
    const auto cleanUp = qScopeGuard([&] {
        cmsCloseProfile(profile);
        cmsFreeToneCurve(curve);
    });
    QByteArray bytes(4096, 0);
    cmsUInt32Number size = bytes.size();
    return profile != nullptr && cmsSaveProfileToMem(profile, bytes.data(), &size) != 0
               ? bytes.left(size)
               : QByteArray();
}

bool isOneOf(const PngChunk& chunk, std::string_view types) {
    return types.find(viewOf(chunk.type)) != std::string_view::npos;
}

constexpr const char* ofColour = "gAMA cHRM sRGB cICP";
/// libpng writes these anew, or they hold only for the original's pixels.
constexpr const char* neverCopied =
    "IHDR PLTE iCCP tRNS hIST sPLT sBIT eXIf iDOT dSIG caBX acTL fcTL fdAT";

/// The colour behind the picture, for samples like those of `image`; empty if it cannot be had.
QByteArray backgroundFor(const ImageInfo& image, QByteArray colour,
                         const std::vector<PngChunk>& chunks) {
    int depth = static_cast<unsigned char>(chunks.at(0).content.leftJustified(13, 0)[8]);
    for (const PngChunk& palette : chunks)
        if (palette.type == "PLTE" && colour.size() == 1) {
            const QByteArray entry = palette.content.mid(
                qsizetype{3} * static_cast<unsigned char>(colour[0]), image.colourChannels());
            colour.clear();
            depth = 8;
            for (const char part : entry)
                colour.append('\0').append(part);
        }
    return colour.size() == qsizetype{2} * image.colourChannels() &&
                   depth == (image.type == SampleType::UInt16 ? 16 : 8)
               ? colour
               : QByteArray();
}

bool holdsBlock(const QString& keyword) {
    return keyword == xmpKeyword ||
           keyword.contains(QRegularExpression(QString("^") + rawKeyword + "(exif|APP1|xmp)$"));
}

} // namespace

std::vector<PngChunk> chunksOf(std::string_view file) {
    std::vector<PngChunk> chunks;
    for (std::size_t at = 8; at + 12 <= file.size() && file.substr(at + 4, 4) != "IEND";) {
        const std::size_t length = loadAs<quint32>(&file[at], std::endian::big);
        if (file.substr(at + 4, 4) != "IDAT")
            chunks.push_back({QByteArray(&file[at + 4], 4),
                              QByteArrayView(file.substr(at + 8, length)).toByteArray()});
        at += length + 12;
    }
    return chunks;
}

SettingsRecord textsIn(const std::vector<PngChunk>& chunks) {
    SettingsRecord texts;
    for (const PngChunk& chunk : chunks)
        if (const QString keyword = keywordOf(chunk); !keyword.isEmpty())
            texts.emplace_back(keyword, textOf(chunk));
    return texts;
}

Metadata metadataIn(const std::vector<PngChunk>& chunks) {
    const QByteArray header = chunks.at(0).content.leftJustified(13, 0);
    Metadata metadata{.profile = profileFor(chunks, (header[9] & 2) == 0),
                      .storage = Text::tr("%1-bit PNG", int{header[8]})};
    for (const auto& [keyword, text] : textsIn(chunks)) {
        const QString raw = keyword.startsWith(rawKeyword) ? keyword.section(' ', -1) : QString();
        const QByteArray block =
            raw.isEmpty() ? text.toUtf8() : QByteArray::fromHex(text.section('\n', 3).toLatin1());
        if (keyword == xmpKeyword || raw == "xmp")
            metadata.xmp = block;
        else if (raw == "exif" || raw == "APP1")
            metadata.exif = block;
        else if (raw == "iptc" || raw == "8bim")
            metadata.iptc = block.startsWith("8BIM") ? iptcIn(block) : block;
        else if (!pixelSizeFromNote(viewOf(block)))
            metadata.texts.emplace_back(keyword, text);
    }
    for (const PngChunk& chunk : chunks)
        if (chunk.type == "eXIf")
            metadata.exif = chunk.content;
        else if (keywordOf(chunk).isEmpty() && !isOneOf(chunk, ofColour) &&
                 !isOneOf(chunk, neverCopied) && !isOneOf(chunk, "pHYs bKGD"))
            metadata.others << Text::tr("%1 chunk", QString::fromLatin1(chunk.type));
    metadata.others.removeDuplicates();
    if (metadata.exif.startsWith("Exif"))
        metadata.exif.remove(0, 6);
    return metadata;
}

std::vector<PngChunk> chunksFor(const Output& output, const ImageInfo& image, Progress& progress) {
    const Metadata& tags = output.metadata;
    const std::vector<PngChunk> all =
        chunksOf(output.original != nullptr ? output.original->bytes() : "");
    std::vector<PngChunk> chunks;
    for (PngChunk chunk : all) {
        if (chunk.type == "bKGD")
            chunk.content = backgroundFor(image, chunk.content, all);
        const QString keyword = keywordOf(chunk);
        const bool isScale =
            chunk.type == "pHYs" ||
            (keyword == "Comment" && pixelSizeFromNote(textOf(chunk).toStdString()));
        if (chunk.type == "acTL")
            warnOfLost({Text::tr("further frames")}, progress);
        if (isOneOf(chunk, ofColour) ||
            (output.copiesOriginal() && !isOneOf(chunk, neverCopied) && !holdsBlock(keyword) &&
             !(isScale && output.isRecalibrated()) &&
             (chunk.type != "bKGD" || !chunk.content.isEmpty())))
            chunks.push_back(std::move(chunk));
    }
    if (!tags.exif.isEmpty())
        chunks.push_back({"eXIf", tags.exif});
    if (!tags.xmp.isEmpty())
        chunks.push_back(textChunk(xmpKeyword, tags.xmp));
    if (output.copiesOriginal())
        return chunks;
    if (!tags.iptc.isEmpty())
        chunks.push_back(rawChunk("iptc", resourcesWith(tags.iptc)));
    for (const auto& [keyword, text] : tags.texts)
        chunks.push_back(textChunk(keyword, text.toUtf8()));
    return chunks;
}

PngChunk textChunk(const QString& keyword, const QByteArray& utf8) {
    return {"iTXt", keyword.toLatin1() + QByteArray(5, 0) + utf8};
}

} // namespace phasor
