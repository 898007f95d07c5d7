#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/images/pixels.h"
#include "app/formats/lazy_library.h"

#include <libheif/heif.h>

namespace phasor {
namespace {

#define HEIF(symbol) PHASOR_LAZY(PHASOR_LIBRARY_HEIF, symbol)

void checkHeif(const heif_error& error) {
    if (error.code == heif_error_Unsupported_feature)
        throw Error(
            "it is coded in a way that libheif does not decode (%1); convert it to TIFF or PNG",
            error.message);
    if (error.code != heif_error_Ok)
        throw damagedFile("HEIF", QString(error.message).simplified());
}

/// One of the pictures of a HEIC or an AVIF file. Thumbnails and depth maps are not among them.
class HeifPicture {
public:
    HeifPicture(const Input& input, const ReadOptions& options, Progress& progress)
        : m_file(HEIF(heif_context_alloc)(), HEIF(heif_context_free)),
          m_handle(nullptr, HEIF(heif_image_handle_release)) {
        checkHeif(HEIF(heif_context_read_from_memory_without_copy)(
            m_file.get(), input.bytes().data(), input.bytes().size(), nullptr));
        std::vector<heif_item_id> ids(
            HEIF(heif_context_get_number_of_top_level_images)(m_file.get()));
        HEIF(heif_context_get_list_of_top_level_image_IDs)
        (m_file.get(), ids.data(), static_cast<int>(ids.size()));
        heif_item_id primary = 0;
        checkHeif(HEIF(heif_context_get_primary_image_ID)(m_file.get(), &primary));
        std::vector<Dataset> datasets(ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i)
            datasets[i] = {Text::tr("picture %1", i + 1), ids[i] == primary ? 1.0 : 0.0};
        heif_image_handle* handle = nullptr;
        checkHeif(HEIF(heif_context_get_image_handle)(
            m_file.get(), ids[pickDataset(datasets, options, progress)], &handle));
        m_handle.reset(handle);
    }

    /// Turned and cropped as the file says.
    Image decode() const {
        const heif_image_handle* handle = m_handle.get();
        const double pixels = 1.0 * HEIF(heif_image_handle_get_width)(handle) *
                              HEIF(heif_image_handle_get_height)(handle);
        checkPixelCount(pixels);
        const bool deep = HEIF(heif_image_handle_get_luma_bits_per_pixel)(handle) > 8;
        const bool hasAlpha = HEIF(heif_image_handle_has_alpha_channel)(handle) != 0;
        checkFreeMemory(pixels * (deep ? 24 : 12));
        constexpr heif_chroma layouts[] = {
            heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA,
            heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE};
        heif_image* made = nullptr;
        checkHeif(HEIF(heif_decode_image)(handle, &made, heif_colorspace_RGB,
                                          layouts[(deep ? 2 : 0) + (hasAlpha ? 1 : 0)], nullptr));
        const std::unique_ptr<heif_image, void (*)(const heif_image*)> decoded(
            made, HEIF(heif_image_release));
        ImageInfo info{HEIF(heif_image_get_width)(made, heif_channel_interleaved),
                       HEIF(heif_image_get_height)(made, heif_channel_interleaved),
                       hasAlpha ? 4 : 3, 1, deep ? SampleType::UInt16 : SampleType::UInt8};
        info.iccProfile.resize(
            static_cast<qsizetype>(HEIF(heif_image_handle_get_raw_color_profile_size)(handle)));
        if (!info.iccProfile.isEmpty())
            HEIF(heif_image_handle_get_raw_color_profile)(handle, info.iccProfile.data());
        Image image = allocateImage(info);
        int stride = 0;
        const std::uint8_t* rows =
            HEIF(heif_image_get_plane_readonly)(made, heif_channel_interleaved, &stride);
        for (int y = 0; y < info.height; ++y)
            std::copy_n(rows + std::ptrdiff_t{y} * stride, bytesPerRow(info), rowOf(image, y));
        // Ten or twelve bits are spread over sixteen, as every format that it may go to expects.
        const double gain = 65535 / (std::ldexp(1.0, HEIF(heif_image_get_bits_per_pixel_range)(
                                                         made, heif_channel_interleaved)) -
                                     1);
        for (std::uint16_t& sample :
             deep ? image.samples<std::uint16_t>() : std::span<std::uint16_t>())
            sample = static_cast<std::uint16_t>(std::min(std::rint(sample * gain), 65535.0));
        return image;
    }

    QByteArray block(const char* type) const {
        heif_item_id id = 0;
        if (HEIF(heif_image_handle_get_list_of_metadata_block_IDs)(m_handle.get(), type, &id, 1) ==
            0)
            return {};
        QByteArray bytes(
            static_cast<qsizetype>(HEIF(heif_image_handle_get_metadata_size)(m_handle.get(), id)),
            0);
        checkHeif(HEIF(heif_image_handle_get_metadata)(m_handle.get(), id, bytes.data()));
        return bytes;
    }

private:
    std::unique_ptr<heif_context, void (*)(heif_context*)> m_file;
    std::unique_ptr<heif_image_handle, void (*)(const heif_image_handle*)> m_handle;
};

Data readHeif(const Input& input, const ReadOptions& options, Progress& progress) {
    if (input.has("avis", 8) || input.has("msf1", 8))
        progress.warn("it is an animation, of which one frame was read");
    return HeifPicture(input, options, progress).decode();
}

Metadata describeHeif(const Input& input, const ReadOptions& options) {
    Progress silent;
    const HeifPicture picture(input, options, silent);
    // EXIF comes after a word that says how far on it starts.
    const QByteArray exif = picture.block("Exif");
    return {exif.size() > 4
                ? exif.mid(qsizetype{4} + loadAs<quint32>(exif.constData(), std::endian::big))
                : QByteArray(),
            picture.block("mime")};
}

bool isHeif(const Input& input) {
    return input.has("ftyp", 4) &&
           (input.has("hei", 8) || input.has("avi", 8) || input.has("mif", 8) ||
            input.has("msf1", 8) || input.has("hev", 8));
}

} // namespace

extern const Format heifFormat{PHASOR_LABEL("HEIC or AVIF picture"),
                               "heic avif",
                               0,
                               bySignature<isHeif>,
                               readHeif,
                               nullptr,
                               "heif hif",
                               0,
                               describeHeif};

} // namespace phasor
