#include "app/formats/images/calibration.h"
#include "app/formats/images/jpeg.h"
#include "app/formats/images/picture_tags.h"
#include "app/formats/images/pixels.h"
#include "app/report/atomic_file.h"

namespace phasor {
namespace {

/// Compresses into memory.
class JpegEncoder {
public:
    explicit JpegEncoder(AtomicFile& file) {
        codec.err = jpeg_std_error(&m_errors);
        m_errors.error_exit = [](j_common_ptr self) {
            static_cast<AtomicFile*>(self->client_data)->fail(jpegMessage(self));
        };
        jpeg_create_compress(&codec);
        codec.client_data = &file;
        m_sink.init_destination = m_sink.term_destination = [](j_compress_ptr) {};
        m_sink.empty_output_buffer = [](j_compress_ptr self) -> boolean {
            static_cast<Sink*>(self->dest)->grow();
            return TRUE;
        };
        m_sink.grow();
        codec.dest = &m_sink;
    }
    ~JpegEncoder() { jpeg_destroy_compress(&codec); }
    Q_DISABLE_COPY_MOVE(JpegEncoder)

    std::string_view finish() {
        jpeg_finish_compress(&codec);
        return std::string_view(m_sink.bytes)
            .substr(0, m_sink.bytes.size() - m_sink.free_in_buffer);
    }

    /// Takes over the tables, the colour space and the sampling.
    void codeAs(jpeg_decompress_struct& model) {
        jpeg_copy_critical_parameters(&model, &codec);
        codec.optimize_coding = TRUE;
        if (model.progressive_mode != FALSE)
            jpeg_simple_progression(&codec);
    }

    jpeg_compress_struct codec{};

private:
    struct Sink : jpeg_destination_mgr {
        void grow() {
            free_in_buffer = 1 << 18;
            bytes.resize(bytes.size() + free_in_buffer);
            next_output_byte = reinterpret_cast<JOCTET*>(&bytes[bytes.size() - free_in_buffer]);
        }

        std::string bytes;
    };

    jpeg_error_mgr m_errors{};
    Sink m_sink{};
};

/// For each unit of blocks, row by row, whether none of its pixels has changed.
std::vector<bool> unchangedUnits(const Image& before, const Image& after,
                                 const jpeg_decompress_struct& codec) {
    const std::size_t width =
        static_cast<std::size_t>(DCTSIZE) * codec.max_h_samp_factor * before.channels;
    const int height = DCTSIZE * codec.max_v_samp_factor;
    const std::size_t length = bytesPerRow(before);
    const std::size_t across = (length + width - 1) / width;
    std::vector<bool> same(across * ((before.height + height - 1) / height), true);
    for (int y = 0; y < before.height; ++y)
        for (std::size_t unit = 0, x = 0; unit < across; ++unit, x += width)
            if (auto own = same[y / height * across + unit]; own)
                own = std::memcmp(rowOf(before, y) + x, rowOf(after, y) + x,
                                  std::min(width, length - x)) == 0;
    return same;
}

class JpegWriter {
public:
    JpegWriter(Image page, const Output& output, Progress& progress)
        : m_page(std::move(page)), m_output(output), m_progress(progress), m_file(output.path) {
        if (output.original != nullptr)
            m_original.emplace(output.original->bytes());
        if (m_original && m_original->codec.num_components == m_page.channels)
            m_model = &*m_original;
        const int asked = output.options.quality;
        m_keepsTables = m_model != nullptr && (asked == 0 || asked == output.metadata.quality);
    }

    void write() {
        JpegEncoder first(m_file);
        JpegEncoder second(m_file);
        std::string_view bytes = encode(first);
        if (const std::vector<bool> same = unchanged(); std::ranges::count(same, true) > 0)
            bytes = withOriginalBlocks(bytes, same, second);
        m_file.write(bytes);
        m_file.commit();
    }

private:
    void configure(jpeg_compress_struct& codec) const {
        if (!m_keepsTables) {
            jpeg_set_quality(&codec,
                             m_output.options.quality > 0
                                 ? m_output.options.quality
                                 : std::max(WriteOptions::usualQuality, m_output.metadata.quality),
                             TRUE);
            // Subsampled colour would be a low-pass filter that nobody asked for.
            for (jpeg_component_info& part : std::span(codec.comp_info, codec.num_components)) {
                part.h_samp_factor = part.v_samp_factor = 1;
                part.quant_tbl_no = std::min(part.quant_tbl_no, 1);
            }
        }
        const auto density = dotsPerMetre(m_page.pixelSize).value_or(std::array{0.0, 0.0});
        const double x = std::round(density[0] * 0.0254);
        const double y = std::round(density[1] * 0.0254);
        if (std::min(x, y) >= 1 && std::max(x, y) <= 65535) {
            codec.density_unit = 1;
            codec.X_density = static_cast<UINT16>(x);
            codec.Y_density = static_cast<UINT16>(y);
        }
        if (copiesMarkers()) {
            codec.write_JFIF_header = m_output.isRecalibrated() ? codec.write_JFIF_header : FALSE;
            codec.write_Adobe_marker = FALSE;
        }
    }

    bool copiesMarkers() const { return m_model != nullptr && m_output.copiesOriginal(); }

    std::string_view encode(JpegEncoder& encoder) {
        jpeg_compress_struct& codec = encoder.codec;
        const J_COLOR_SPACE space = m_page.channels == 1   ? JCS_GRAYSCALE
                                    : m_page.channels == 3 ? JCS_RGB
                                                           : JCS_CMYK;
        codec.in_color_space = space;
        codec.input_components = m_page.channels;
        m_model != nullptr ? encoder.codeAs(m_model->codec) : jpeg_set_defaults(&codec);
        codec.in_color_space = space;
        codec.image_width = m_page.width;
        codec.image_height = m_page.height;
        configure(codec);
        jpeg_start_compress(&codec, TRUE);
        writeMarkers(codec);
        const bool inverts =
            space == JCS_CMYK && (m_model == nullptr || !m_output.copiesOriginal() ||
                                  m_model->codec.saw_Adobe_marker != FALSE);
        std::vector<JSAMPLE> inverted(inverts ? bytesPerRow(m_page) : 0);
        for (int y = 0; y < m_page.height; ++y) {
            if (y % 64 == 0)
                m_progress.report(static_cast<double>(y) / m_page.height);
            std::transform(rowOf(m_page, y), rowOf(m_page, y) + inverted.size(), inverted.begin(),
                           std::bit_not<JSAMPLE>());
            JSAMPROW row = inverts ? inverted.data() : rowOf(m_page, y);
            jpeg_write_scanlines(&codec, &row, 1);
        }
        return encoder.finish();
    }

    void writeMarker(jpeg_compress_struct& codec, int code, std::string_view start,
                     std::string_view content, const QString& name = {}) const {
        constexpr std::size_t longest = 65533;
        const std::size_t room = longest - start.size();
        if (content.size() > room && code != photoshopMarker)
            return warnOfLost({name}, m_progress);
        for (std::size_t done = 0; done < content.size(); done += room) {
            const std::string marker = std::string(start).append(content.substr(done, room));
            jpeg_write_marker(&codec, code, reinterpret_cast<const JOCTET*>(marker.data()),
                              marker.size());
        }
    }

    void writeMarkers(jpeg_compress_struct& codec) const {
        const Metadata& tags = m_output.metadata;
        const jpeg_marker_struct* marker =
            m_output.copiesOriginal() ? m_original->codec.marker_list : nullptr;
        if (copiesMarkers() && !m_output.isRecalibrated())
            writeMarker(codec, JPEG_APP0, "JFIF", viewOf(m_model->block(JPEG_APP0, "JFIF")));
        writeMarker(codec, exifMarker, exifStart, viewOf(tags.exif), "EXIF");
        writeMarker(codec, exifMarker, xmpStart, viewOf(tags.xmp), "XMP");
        const QByteArray resources =
            m_output.copiesOriginal()
                ? withoutThumbnails(m_original->block(photoshopMarker, photoshopStart))
            : tags.iptc.isEmpty() ? QByteArray()
                                  : resourcesWith(tags.iptc);
        writeMarker(codec, photoshopMarker, photoshopStart, viewOf(resources));
        if (const QByteArray& profile =
                m_page.iccProfile.isEmpty() ? tags.profile : m_page.iccProfile;
            !profile.isEmpty())
            jpeg_write_icc_profile(&codec, reinterpret_cast<const JOCTET*>(profile.constData()),
                                   profile.size());
        const auto& size = m_page.pixelSize;
        const bool isWholeDpi =
            size && size->unit == "inch" && codec.write_JFIF_header != FALSE &&
            size->x == 1.0 / codec.X_density && size->y == 1.0 / codec.Y_density &&
            pixelSizeFromDpi(codec.X_density, codec.Y_density) && tags.exif.isEmpty();
        if (size && !isWholeDpi && (!m_output.copiesOriginal() || m_output.isRecalibrated()))
            writeMarker(codec, JPEG_COM, {}, viewOf(pixelSizeNote(*m_page.pixelSize)));
        for (; marker != nullptr; marker = marker->next) {
            const std::string_view content = contentOf(*marker);
            const auto startsWith = [&](std::initializer_list<std::string_view> starts) {
                return std::ranges::any_of(starts,
                                           [&](auto start) { return content.starts_with(start); });
            };
            if (marker->marker == profileMarker && startsWith({"MPF"}))
                warnOfLost({Text::tr("further pictures, such as previews and gain maps")},
                           m_progress);
            else if (marker->marker == JPEG_APP0 + 11)
                warnOfLost({Text::tr("signature, which holds only for its own pixels")},
                           m_progress);
            else if (!startsWith(
                         {"JFIF", "JFXX", exifStart, xmpStart, photoshopStart, "ICC_PROFILE"}) &&
                     (copiesMarkers() || marker->marker != JPEG_APP0 + 14) &&
                     !(m_output.isRecalibrated() && pixelSizeFromNote(content)))
                writeMarker(codec, marker->marker, {}, content);
        }
    }

    /// None unless the blocks lie where the original's do.
    std::vector<bool> unchanged() const {
        if (!m_keepsTables ||
            parseExif(viewOf(m_model->block(exifMarker, exifStart))).orientation != 1)
            return {};
        const auto& shown = m_output.before<Image>();
        const Image& before = shown.bands ? shown.bands->samples : shown;
        return before.rectangle() == m_page.rectangle() && (m_page.channels < 4 || copiesMarkers())
                   ? unchangedUnits(before, m_page, m_model->codec)
                   : std::vector<bool>();
    }

    /// Where no step has changed a block, its own coefficients spare it a second loss.
    std::string_view withOriginalBlocks(std::string_view bytes, const std::vector<bool>& same,
                                        JpegEncoder& encoder) {
        JpegDecoder fresh(bytes);
        jvirt_barray_ptr* to = jpeg_read_coefficients(&fresh.codec);
        jvirt_barray_ptr* from = jpeg_read_coefficients(&m_model->codec);
        const auto blocksOf = [](jpeg_decompress_struct& codec, jvirt_barray_ptr array,
                                 JDIMENSION row) {
            return *codec.mem->access_virt_barray(reinterpret_cast<j_common_ptr>(&codec), array,
                                                  row, 1, TRUE);
        };
        const std::size_t across = same.size() / fresh.codec.total_iMCU_rows;
        for (int index = 0; index < m_page.channels; ++index) {
            const jpeg_component_info& part = fresh.codec.comp_info[index];
            for (JDIMENSION y = 0; y < part.height_in_blocks; ++y) {
                JBLOCK* out = blocksOf(fresh.codec, to[index], y);
                const JBLOCK* in = blocksOf(m_model->codec, from[index], y);
                for (JDIMENSION x = 0; x < part.width_in_blocks; ++x)
                    if (same[y / part.v_samp_factor * across + x / part.h_samp_factor])
                        std::copy_n(in[x], DCTSIZE2, out[x]);
            }
        }
        encoder.codeAs(m_model->codec);
        configure(encoder.codec);
        jpeg_write_coefficients(&encoder.codec, to);
        writeMarkers(encoder.codec);
        return encoder.finish();
    }

    Image m_page;
    const Output& m_output;
    Progress& m_progress;
    AtomicFile m_file;
    std::optional<JpegDecoder> m_original;
    JpegDecoder* m_model = nullptr; ///< the original, if it has the same channels
    bool m_keepsTables = false;
};

} // namespace

void writeJpeg(const Image& image, const Output& output, Progress& progress) {
    const Bands* bands = image.bands.get();
    const bool hasInks = bands != nullptr && bands->areInks && bands->samples.channels == 4 &&
                         image.type == SampleType::UInt8;
    // To fitted(), the black ink is alpha.
    const ImageCapabilities capabilities{.format = "JPEG",
                                         .alpha = hasInks,
                                         .profile = true,
                                         .pixelSize = true,
                                         .longestSide = JPEG_MAX_DIMENSION};
    Image page = fitted(hasInks ? bands->samples : image, capabilities, progress);
    page.pixelSize = image.pixelSize;
    JpegWriter(std::move(page), output, progress).write();
}

} // namespace phasor
