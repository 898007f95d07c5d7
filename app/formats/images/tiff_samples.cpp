#include "app/formats/images/tiff_samples.h"

#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/input.h"
#include "app/formats/rounding.h"

#include <QFloat16>

namespace phasor {
namespace {

/// Sample `index` of a row of packed integers, most significant bit first.
std::int64_t packedSample(const unsigned char* row, std::size_t index, const TiffLayout& layout) {
    const std::size_t bits = layout.bits;
    const std::size_t end = (index + 1) * bits;
    std::uint64_t word = 0;
    if (bits == 24 && std::endian::native == std::endian::little) { // libtiff has swapped these.
        word = row[3 * index] | row[3 * index + 1] << 8 | row[3 * index + 2] << 16;
    } else {
        for (std::size_t byte = index * bits / 8; byte < (end + 7) / 8; ++byte)
            word = word << 8 | row[byte];
        word = word >> (7 - (end + 7) % 8) & ((std::uint64_t{1} << bits) - 1);
    }
    const bool negative = layout.format == SAMPLEFORMAT_INT && word >> (bits - 1) != 0;
    return static_cast<std::int64_t>(word) - (negative ? std::int64_t{1} << bits : 0);
}

/// Widens `count` stored samples to T, writing every `step`-th place.
template <class T>
void unpackTiffRow(const unsigned char* row, std::size_t count, const TiffLayout& layout, T* out,
                   std::size_t step) {
    const auto copy = [&]<class Stored>(Stored) {
        for (std::size_t i = 0; i < count; ++i)
            out[i * step] =
                static_cast<T>(loadAs<Stored>(row + i * sizeof(Stored), std::endian::native));
    };
    const bool isFloat = layout.format == SAMPLEFORMAT_IEEEFP;
    if (isFloat && layout.bits == 16)
        copy(qfloat16{});
    else if (layout.bits == 64 && layout.format == SAMPLEFORMAT_INT)
        copy(std::int64_t{});
    else if (layout.bits == 64 && !isFloat)
        copy(std::uint64_t{});
    else if (layout.bits == 8 * sizeof(T))
        copy(T{});
    else
        for (std::size_t i = 0; i < count; ++i)
            out[i * step] = static_cast<T>(packedSample(row, i, layout));
}

/// A strip is a tile as wide as the image.
struct TiffBlocks {
    TiffBlocks(const TiffHandle& tiff, const TiffLayout& layout)
        : tiled(TIFFIsTiled(tiff.get()) != 0),
          width(tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : layout.width),
          height(tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                       : std::min(layout.height, tiff.field(TIFFTAG_ROWSPERSTRIP, layout.height))),
          planes(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
                     ? layout.samples
                     : 1),
          rowBytes((width * (layout.samples / planes) * layout.bits + 7) / 8) {
        if (width == 0 || height == 0)
            throw damagedFile("TIFF", Text::tr("its strips or tiles have no size"));
        across = (layout.width + width - 1) / width;
        down = (layout.height + height - 1) / height;
    }

    std::size_t count() const { return across * down * planes; }

    bool tiled;
    std::size_t width;
    std::size_t height;
    std::size_t planes;
    std::size_t rowBytes;
    std::size_t across = 0;
    std::size_t down = 0;
};

} // namespace

TiffLayout::TiffLayout(const TiffHandle& tiff)
    : width(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
      height(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
      samples(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
      bits(tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)),
      format(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)),
      photometric(tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {}

SampleType TiffLayout::type() const {
    const bool isFloat = format == SAMPLEFORMAT_IEEEFP;
    const bool isSigned = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP)
        throw Error("it holds complex samples; save their magnitude or real part");
    if (bits == 64)
        return SampleType::Float64;
    if (bits == 0 || bits > 32 || (isFloat && bits != 16 && bits != 32))
        throw Error("its %1-bit samples are not supported; save it with 8, 16 or 32 bits", bits);
    if (isFloat)
        return SampleType::Float32;
    if (bits <= 8)
        return isSigned ? SampleType::Int8 : SampleType::UInt8;
    if (bits <= 16)
        return isSigned ? SampleType::Int16 : SampleType::UInt16;
    return isSigned ? SampleType::Int32 : SampleType::UInt32;
}

void checkTiffExtent(const TiffHandle& tiff, const TiffLayout& layout, std::size_t fileSize) {
    const auto compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (TIFFIsCODECConfigured(compression) == 0)
        throw Error(
            "its compression (scheme %1) is not supported; save it uncompressed or with LZW",
            compression);
    const TiffBlocks blocks(tiff, layout);
    const double unpacked =
        static_cast<double>(layout.width) * layout.height * layout.samples * layout.bits / 8;
    if (compression == COMPRESSION_NONE && layout.photometric != PHOTOMETRIC_YCBCR && !blocks.tiled)
        checkFileHolds(unpacked, fileSize);
    for (std::uint32_t block = 0; block < blocks.count(); ++block) {
        const auto size = static_cast<double>(TIFFGetStrileByteCount(tiff.get(), block));
        if (size == 0 && TIFFGetStrileOffset(tiff.get(), block) != 0)
            throw damagedFile("TIFF", Text::tr("some of its pixels are missing"));
        checkFileHolds(static_cast<double>(TIFFGetStrileOffset(tiff.get(), block)) + size,
                       fileSize);
    }
}

void decodeTiffSamples(const TiffHandle& tiff, const TiffLayout& layout, unsigned char* out,
                       const std::function<void(double)>& report, double empty) {
    const TiffBlocks blocks(tiff, layout);
    const SampleType type = layout.type();
    const bool inPlace = !blocks.tiled && blocks.planes == 1 &&
                         layout.bits == 8 * bytesPerSample(type) &&
                         (layout.bits < 64 || layout.format == SAMPLEFORMAT_IEEEFP);
    std::unique_ptr<unsigned char[]> buffer;
    if (!inPlace) {
        checkFreeMemory(static_cast<double>(blocks.rowBytes) * static_cast<double>(blocks.height));
        buffer = std::make_unique<unsigned char[]>(blocks.rowBytes * blocks.height);
    }
    const auto decode = blocks.tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    for (std::uint32_t block = 0; block < blocks.count(); ++block) {
        report(static_cast<double>(block) / static_cast<double>(blocks.count()));
        const std::size_t left = block % blocks.across * blocks.width;
        const std::size_t top = block / blocks.across % blocks.down * blocks.height;
        const std::size_t plane = block / blocks.across / blocks.down;
        const std::size_t rows = std::min<std::size_t>(blocks.height, layout.height - top);
        const auto size =
            static_cast<tmsize_t>(blocks.rowBytes * (blocks.tiled ? blocks.height : rows));
        const bool isLeftOut = TIFFGetStrileByteCount(tiff.get(), block) == 0;
        if (!isLeftOut &&
            decode(tiff.get(), block, inPlace ? out + top * blocks.rowBytes : buffer.get(), size) !=
                size)
            throw damagedFile("TIFF", tiff.lastError());
        if (inPlace && !isLeftOut)
            continue;
        const std::size_t count = std::min<std::size_t>(blocks.width, layout.width - left) *
                                  (layout.samples / blocks.planes);
        withSampleType(type, [&]<class T>(T) {
            std::size_t clipped = 0;
            for (std::size_t y = 0; y < rows; ++y) {
                T* row = reinterpret_cast<T*>(out) +
                         ((top + y) * layout.width + left) * layout.samples + plane;
                for (std::size_t i = 0; isLeftOut && i < count; ++i)
                    row[i * blocks.planes] = roundedTo<T>(empty, clipped);
                if (!isLeftOut)
                    unpackTiffRow(buffer.get() + y * blocks.rowBytes, count, layout, row,
                                  blocks.planes);
            }
        });
    }
}

} // namespace phasor
