#include "app/formats/images/tiff_encoder.h"

#include "app/formats/bytes.h"
#include "app/formats/images/pixels.h"
#include "app/formats/images/tiff_handle.h"
#include "app/formats/input.h"
#include "app/formats/rounding.h"

#include <QBuffer>
#include <QFloat16>

namespace phasor {
namespace {

/// Stores `count` samples, taken `step` apart, in a row of zeros.
template <class T>
void packRow(const T* in, std::size_t count, std::size_t step, const TiffStorage& storage,
             unsigned char* out) {
    const auto store = [&]<class Stored>(Stored) {
        for (std::size_t i = 0; i < count; ++i) {
            const double whole = std::clamp(std::rint(static_cast<double>(in[i * step])),
                                            std::is_signed_v<Stored> ? -9.2e18 : 0, 9.2e18);
            storeAs(std::is_integral_v<Stored> && !std::is_integral_v<T>
                        ? static_cast<Stored>(whole)
                        : static_cast<Stored>(in[i * step]),
                    out + i * sizeof(Stored), std::endian::native);
        }
    };
    const std::size_t bits = storage.bits;
    if (bits == 64 && storage.format != SAMPLEFORMAT_IEEEFP)
        return storage.format == SAMPLEFORMAT_INT ? store(std::int64_t{}) : store(std::uint64_t{});
    if (bits == 8 * sizeof(T))
        return store(T{});
    if constexpr (std::is_same_v<T, float>)
        return store(qfloat16{});
    const auto highest =
        std::ldexp(1.0, static_cast<int>(bits) - (std::is_signed_v<T> ? 1 : 0)) - 1;
    for (std::size_t i = 0; i < count; ++i) {
        const auto value =
            static_cast<std::int64_t>(std::clamp<double>(in[i * step], -highest - 1, highest));
        for (std::size_t bit = 0, at = i * bits; bit < bits; ++bit, ++at)
            out[at / 8] |= (value >> (bits - 1 - bit) & 1) << (7 - at % 8);
        if (bits == 24 && std::endian::native == std::endian::little) // as libtiff takes these
            std::swap(out[3 * i], out[3 * i + 2]);
    }
}

void describe(TIFF* tiff, const Image& image, const TiffStorage& storage, int blockHeight) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image.channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, storage.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, storage.format);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, storage.photometric);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 storage.isPlanar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, storage.compression);
    TIFFSetField(tiff, storage.tileWidth > 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                 blockHeight);
    if (storage.tileWidth > 0)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, storage.tileWidth);
    if (!storage.extraSamples.empty())
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(storage.extraSamples.size()),
                     storage.extraSamples.data());
    if (storage.predictor > PREDICTOR_NONE)
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, storage.predictor);
    if (storage.compression == COMPRESSION_WEBP)
        TIFFSetField(tiff, TIFFTAG_WEBP_LOSSLESS, 1);
    if (storage.compression == COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_JPEGQUALITY, storage.quality);
    if (storage.photometric == PHOTOMETRIC_YCBCR) {
        TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, static_cast<int>(storage.subsampling.at(0)),
                     static_cast<int>(storage.subsampling.at(1)));
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
}

/// Collects where the strips or tiles lie in the file.
struct BlockList {
    void append(std::string_view block, AtomicFile& file) {
        offsets.push_back(static_cast<double>(file.device().pos()));
        sizes.push_back(static_cast<double>(block.size()));
        file.write(block);
    }

    TiffDirectory listedIn(TiffDirectory tags, const TiffStyle& style) const {
        const bool tiled = tags.contains(TIFFTAG_TILEWIDTH);
        const TIFFDataType type = style.isBig ? TIFF_LONG8 : TIFF_LONG;
        tags[tiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS] = TiffEntry::of(type, offsets);
        tags[tiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS] = TiffEntry::of(type, sizes);
        return tags;
    }

    std::vector<double> offsets;
    std::vector<double> sizes;
};

} // namespace

bool isStorageTag(std::uint16_t tag) {
    static constexpr std::uint16_t tags[] = {
        TIFFTAG_IMAGEWIDTH,      TIFFTAG_IMAGELENGTH,     TIFFTAG_BITSPERSAMPLE,
        TIFFTAG_COMPRESSION,     TIFFTAG_PHOTOMETRIC,     TIFFTAG_FILLORDER,
        TIFFTAG_STRIPOFFSETS,    TIFFTAG_SAMPLESPERPIXEL, TIFFTAG_ROWSPERSTRIP,
        TIFFTAG_STRIPBYTECOUNTS, TIFFTAG_PLANARCONFIG,    TIFFTAG_FREEOFFSETS,
        TIFFTAG_FREEBYTECOUNTS,  TIFFTAG_GROUP3OPTIONS,   TIFFTAG_GROUP4OPTIONS,
        TIFFTAG_PREDICTOR,       TIFFTAG_EXTRASAMPLES,    TIFFTAG_SAMPLEFORMAT,
        TIFFTAG_JPEGTABLES,      TIFFTAG_LERC_PARAMETERS};
    return std::ranges::count(tags, tag) > 0 ||
           (tag >= TIFFTAG_TILEWIDTH && tag <= TIFFTAG_TILEBYTECOUNTS) ||
           (tag >= TIFFTAG_JPEGPROC && tag <= TIFFTAG_YCBCRSUBSAMPLING);
}

// libtiff codes each block into a scratch file, from which it is taken at once. So the pages'
// samples follow one another with nothing between, as ImageJ needs.
TiffDirectory encodeTiffPage(const Image& image, int page, const TiffStorage& storage,
                             const TiffStyle& style, AtomicFile& file, const Progress& progress) {
    const bool tiled = storage.tileWidth > 0;
    const std::size_t planes = storage.isPlanar ? image.channels : 1;
    const std::size_t width = tiled ? storage.tileWidth : image.width;
    const std::size_t rowBytes = (width * (image.channels / planes) * storage.bits + 7) / 8;
    const std::size_t height =
        storage.blockHeight > 0
            ? storage.blockHeight
            : std::min<std::size_t>(((1 << 20) / rowBytes + 16) / 16 * 16, image.height);
    const std::size_t across = (image.width + width - 1) / width;
    const std::size_t down = (image.height + height - 1) / height;
    const bool isVerbatim =
        !tiled && rowBytes == bytesPerRow(image) && storage.compression == COMPRESSION_NONE &&
        style.order == std::endian::native &&
        (storage.bits < 64 || storage.format == SAMPLEFORMAT_IEEEFP) && storage.bits % 8 == 0;

    QBuffer scratch;
    scratch.open(QIODevice::ReadWrite);
    const TiffHandle tiff(scratch, style.order == std::endian::big ? "wb" : "wl");
    const qsizetype start = scratch.size();
    describe(tiff.get(), image, storage, static_cast<int>(height));
    BlockList blocks;
    std::vector<unsigned char> block;
    for (std::size_t index = 0; index < across * down * planes; ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(across * down * planes));
        const std::size_t left = index % across * width;
        const std::size_t top = index / across % down * height;
        const std::size_t rows = std::min(height, image.height - top);
        const std::size_t firstRow = static_cast<std::size_t>(page) * image.height + top;
        if (isVerbatim && index > 0) {
            blocks.append({reinterpret_cast<const char*>(rowOf(image, firstRow)), rows * rowBytes},
                          file);
            continue;
        }
        block.assign(rowBytes * (tiled ? height : rows), 0);
        withSampleType(image.type, [&]<class T>(T) {
            for (std::size_t y = 0; y < rows; ++y)
                packRow(reinterpret_cast<const T*>(rowOf(image, firstRow + y)) +
                            left * image.channels + index / across / down,
                        std::min(width, image.width - left) * (image.channels / planes), planes,
                        storage, &block[y * rowBytes]);
        });
        if ((tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff.get(), index, block.data(),
                                                                   std::ssize(block)) < 0)
            file.fail(tiff.lastError());
        blocks.append(viewOf(scratch.data()).substr(start), file);
        scratch.buffer().truncate(start);
    }
    if (TIFFWriteDirectory(tiff.get()) == 0)
        file.fail(tiff.lastError());
    return blocks.listedIn(TiffTags(viewOf(scratch.data())).first(), style);
}

TiffDirectory copyTiffPage(std::string_view from, TiffDirectory tags, const TiffStyle& style,
                           AtomicFile& file) {
    const bool tiled = tags.contains(TIFFTAG_TILEWIDTH);
    const std::vector<double> offsets =
        entryIn(tags, tiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS).numbers();
    const std::vector<double> sizes =
        entryIn(tags, tiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS).numbers();
    const auto bounded = [&](double number) {
        return number >= 0 && number < static_cast<double>(from.size())
                   ? static_cast<std::size_t>(number)
                   : from.size();
    };
    BlockList blocks;
    for (std::size_t i = 0, room = from.size(); i < std::min(offsets.size(), sizes.size()); ++i) {
        const std::string_view block =
            from.substr(bounded(offsets[i]), std::min(room, bounded(sizes[i])));
        blocks.append(block, file);
        room -= block.size();
    }
    return blocks.listedIn(std::move(tags), style);
}

} // namespace phasor
