#include "app/data/numbers.h"
#include "app/formats/images/pixels.h"
#include "app/formats/images/stack_description.h"
#include "app/formats/images/tiff.h"
#include "app/formats/images/tiff_encoder.h"
#include "app/formats/images/tiff_meaning.h"
#include "app/formats/images/tiff_metadata.h"

namespace phasor {
namespace {

/// The TIFF that a result is made from.
struct TiffModel {
    TiffModel(const Input& input, const ReadOptions& options)
        : bytes(input.bytes()), tiff(input.device(), "rm"), tags(bytes),
          pages(tiffPages(tiff, tags, options, silent)), layout(tiff), meaning(tiff, layout),
          first(tags.at(pages[0])) {}

    /// Whether the palette, if any, leaves each level what it is.
    bool showsSamplesAsTheyAre() const {
        for (std::size_t level = 0; level < meaning.palette.size(); ++level)
            for (const std::uint16_t part : meaning.palette[level])
                if (layout.bits != 8 || (part >> 8U != level && part != level))
                    return false;
        return true;
    }

    std::string_view bytes;
    Progress silent;
    TiffHandle tiff;
    TiffTags tags;
    std::vector<toff_t> pages;
    TiffLayout layout;
    TiffMeaning meaning;
    TiffDirectory first;
};

/// The reverse of reading bands as pages.
Image pagesAsBands(const Image& image, int bands) {
    ImageInfo info = image;
    info.pages /= bands;
    info.channels = bands;
    Image stored = allocateImage(info);
    withSampleType(info.type, [&]<class T>(T) {
        for (int page = 0; page < image.pages; ++page) {
            T* out = stored.samples<T>(page / bands).data() + page % bands;
            for (std::size_t pixel = 0; pixel < info.pixelsPerPage(); ++pixel)
                out[pixel * bands] = image.samples<T>(page)[pixel];
        }
    });
    return stored;
}

class TiffWriter {
public:
    TiffWriter(const Image& image, const Output& output, Progress& progress)
        : m_image(image), m_output(output), m_progress(progress),
          m_stored(image.bands ? image.bands->samples : image) {
        if (output.original != nullptr)
            m_model = std::make_unique<TiffModel>(*output.original, output.reading);
        if (m_model && image.hasAlpha())
            m_maskPlace =
                maskPlace(m_model->tags, m_model->layout, m_model->meaning, m_model->pages.size());
        if (m_maskPlace != 0)
            m_stored =
                withChannels(image, image.channels == 2 ? std::vector{0} : std::vector{0, 1, 2});
        describeSamples();
        if (m_model)
            followModel(*m_model);
        choosePacking();
        m_style = m_model ? m_model->tags.style : TiffTags(viewOf(output.metadata.exif)).style;
        m_style.isBig |=
            m_stored.bytes().size() >
            (m_storage.compression == COMPRESSION_NONE ? 4'000'000'000 : 2'500'000'000);
    }

    void write(const SettingsRecord& settings = {}) {
        AtomicFile file(m_output.path);
        TiffDirectory first = tagsOf(0);
        describeImage(first, settings);
        file.write(viewOf(startOfFile(m_style, first)));
        std::map<std::size_t, TiffDirectory> pages; // by their place in the chain
        for (int page = 0; page < m_stored.pages; ++page) {
            TiffDirectory& tags = pages[placeInChain(page)] = page == 0 ? first : tagsOf(page);
            addStorage(tags, encodeTiffPage(m_stored, page, m_storage, m_style, file,
                                            m_progress.part(1.0 * page / m_stored.pages,
                                                            (page + 1.0) / m_stored.pages)));
        }
        for (std::size_t i = 0; m_model && i < m_model->tags.places.size(); ++i)
            if (!pages.contains(i) &&
                std::ranges::count(m_model->pages, m_model->tags.places[i]) == 0)
                copyOtherPage(i, pages, file);
        file.write(std::string(file.device().pos() % 2, 0));
        const QByteArray header = m_style.header(file.device().pos());
        for (const auto& [place, tags] : pages)
            file.write(
                viewOf(m_style.encode(tags, file.device().pos(), place == pages.rbegin()->first)));
        file.device().seek(0);
        file.write(viewOf(header));
        file.commit();
    }

private:
    void describeSamples() {
        const Bands* bands = m_image.bands.get();
        const char kind = numpyName(m_stored.type)[0];
        const bool isInk = bands != nullptr && bands->areInks;
        m_storage = {static_cast<int>(8 * bytesPerSample(m_stored.type)),
                     kind == 'f'   ? SAMPLEFORMAT_IEEEFP
                     : kind == 'i' ? SAMPLEFORMAT_INT
                                   : SAMPLEFORMAT_UINT,
                     isInk                           ? PHOTOMETRIC_SEPARATED
                     : m_image.colourChannels() == 3 ? PHOTOMETRIC_RGB
                                                     : PHOTOMETRIC_MINISBLACK};
        const int alpha = bands != nullptr     ? bands->alpha
                          : m_image.hasAlpha() ? m_image.channels - 1
                                               : -1;
        for (int extra = isInk ? 4 : m_image.colourChannels(); extra < m_stored.channels; ++extra)
            m_storage.extraSamples.push_back(extra == alpha ? EXTRASAMPLE_UNASSALPHA
                                                            : EXTRASAMPLE_UNSPECIFIED);
    }

    /// Takes over the layout and, where the samples are of the same kind, their meaning.
    void followModel(const TiffModel& model) {
        const TiffLayout& layout = model.layout;
        const auto number = [&](std::uint16_t tag, double fallback = 0) {
            return static_cast<int>(std::min(numberIn(model.first, tag, fallback), 1e9));
        };
        m_storage.compression = number(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
        m_storage.predictor = number(TIFFTAG_PREDICTOR, PREDICTOR_NONE);
        m_storage.isPlanar = number(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        m_storage.tileWidth = (number(TIFFTAG_TILEWIDTH) + 15) / 16 * 16;
        m_storage.blockHeight =
            m_storage.tileWidth > 0
                ? (number(TIFFTAG_TILELENGTH) + 15) / 16 * 16
                : std::min(number(TIFFTAG_ROWSPERSTRIP, m_image.height), m_image.height);
        if (m_stored.channels == 1 && layout.samples > 1 &&
            static_cast<std::size_t>(m_stored.pages) == model.pages.size() * layout.samples) {
            m_stored = pagesAsBands(m_stored, layout.samples);
            m_storage.extraSamples.assign(layout.samples - 1, EXTRASAMPLE_UNSPECIFIED);
        }
        const bool isAlike =
            m_stored.channels == layout.samples && m_stored.type == m_output.before<Image>().type;
        const bool isPlain =
            layout.photometric <= PHOTOMETRIC_SEPARATED || layout.photometric == PHOTOMETRIC_CFA;
        m_keepsMeaning = isAlike && isPlain && model.showsSamplesAsTheyAre();
        if (layout.bits < 8 || !model.showsSamplesAsTheyAre())
            warnOfLost({Text::tr("palette or few levels, since the new samples need more")},
                       m_progress);
        if (!isPlain &&
            (layout.photometric != PHOTOMETRIC_YCBCR || m_storage.compression != COMPRESSION_JPEG))
            warnOfLost({Text::tr("colour space, and is RGB")}, m_progress);
        if (!m_keepsMeaning)
            return;
        m_stored = withStoredTones(m_stored, model.meaning);
        m_storage.photometric = layout.photometric;
        if (layout.bits >= 8)
            std::tie(m_storage.bits, m_storage.format) = std::pair(layout.bits, layout.format);
        const std::vector<double> extras = entryIn(model.first, TIFFTAG_EXTRASAMPLES).numbers();
        if (extras.size() < layout.samples)
            m_storage.extraSamples.assign(extras.begin(), extras.end());
    }

    void choosePacking() {
        constexpr int schemes[] = {0,
                                   COMPRESSION_NONE,
                                   COMPRESSION_LZW,
                                   COMPRESSION_ADOBE_DEFLATE,
                                   COMPRESSION_ZSTD,
                                   COMPRESSION_JPEG};
        constexpr int forAnySamples[] = {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE,
                                         COMPRESSION_DEFLATE, COMPRESSION_ZSTD, COMPRESSION_LZMA};
        TiffStorage& storage = m_storage;
        const int asked = schemes[static_cast<int>(m_output.options.compression)];
        if (asked != 0 && asked != storage.compression)
            std::tie(storage.compression, storage.predictor) =
                std::pair(asked, PREDICTOR_HORIZONTAL);
        const bool isOrdinary = storage.bits == 8 && storage.format == SAMPLEFORMAT_UINT &&
                                storage.photometric != PHOTOMETRIC_PALETTE &&
                                m_stored.channels <= 4;
        if (asked == COMPRESSION_JPEG && (!isOrdinary || m_image.noData))
            throw Error(
                "%1: JPEG compression takes up to four channels of 8 bits, with no no-data value",
                m_output.path);
        const bool isLossless = std::ranges::count(forAnySamples, storage.compression) > 0;
        if (!isLossless && storage.compression != COMPRESSION_NONE &&
            storage.compression != COMPRESSION_PACKBITS &&
            storage.compression != COMPRESSION_LERC &&
            !(isOrdinary &&
              (storage.compression == COMPRESSION_JPEG ||
               (storage.compression == COMPRESSION_WEBP && m_stored.channels >= 3)))) {
            m_progress.warn(
                "the source's compression does not suit the new samples, so Deflate was used");
            storage.compression = COMPRESSION_ADOBE_DEFLATE;
        }
        if (!isLossless || !std::has_single_bit<unsigned>(storage.bits))
            storage.predictor = PREDICTOR_NONE;
        else if (storage.predictor == PREDICTOR_FLOATINGPOINT &&
                 storage.format != SAMPLEFORMAT_IEEEFP)
            storage.predictor = PREDICTOR_HORIZONTAL;
        if (storage.compression == COMPRESSION_JPEG)
            chooseJpeg();
    }

    void chooseJpeg() {
        const int quality =
            m_output.options.quality > 0 ? m_output.options.quality : m_output.metadata.quality;
        m_storage.quality = quality > 0 ? quality : m_storage.quality;
        if (m_storage.blockHeight < m_image.height)
            m_storage.blockHeight = (m_storage.blockHeight + 15) / 16 * 16;
        if (m_model && m_model->layout.photometric == PHOTOMETRIC_YCBCR && m_stored.channels == 3 &&
            !m_storage.isPlanar) {
            m_storage.photometric = PHOTOMETRIC_YCBCR;
            m_storage.subsampling = entryIn(m_model->first, TIFFTAG_YCBCRSUBSAMPLING).numbers();
            m_storage.subsampling.resize(2, 2);
        }
    }

    std::size_t placeInChain(int page) const {
        if (!m_model || static_cast<std::size_t>(page) >= m_model->pages.size())
            return page;
        const std::vector<std::uint64_t>& chain = m_model->tags.places;
        return std::find(chain.begin() + std::min<std::ptrdiff_t>(page, std::ssize(chain)),
                         chain.end(), m_model->pages[page]) -
               chain.begin() + (std::ranges::count(chain, m_model->pages[page]) == 0 ? page : 0);
    }

    TiffDirectory tagsOf(int page) {
        TiffDirectory tags = page == 0 && !m_output.copiesOriginal()
                                 ? tiffTagsFor(m_output.metadata)
                                 : TiffDirectory();
        if (m_model && static_cast<std::size_t>(page) < m_model->pages.size()) {
            TiffDirectory own = correctedTiffTags(m_model->tags.at(m_model->pages[page]), m_image,
                                                  m_output, m_progress);
            std::erase_if(own, [&](const auto& entry) {
                const std::uint16_t tag = entry.first;
                if (tag == TIFFTAG_COLORMAP)
                    return !m_keepsMeaning;
                // The labels and colours of all channels do not fit one.
                if (tag == 50838 || tag == 50839)
                    return !m_output.copiesOriginal() ||
                           !m_output.source->options.channels.isEmpty();
                return !m_output.copiesOriginal() && tag != TIFFTAG_XRESOLUTION &&
                       tag != TIFFTAG_YRESOLUTION && tag != TIFFTAG_RESOLUTIONUNIT &&
                       tag != noDataTag;
            });
            tags.merge(own);
        }
        const QByteArray& profile =
            m_stored.iccProfile.isEmpty() ? m_output.metadata.profile : m_stored.iccProfile;
        if (!profile.isEmpty() && (!m_output.copiesOriginal() || page == 0))
            tags[TIFFTAG_ICCPROFILE] = {TIFF_UNDEFINED, profile};
        else if (profile.isEmpty())
            tags.erase(TIFFTAG_ICCPROFILE);
        if (m_image.noData && !tags.contains(noDataTag))
            tags[noDataTag] = TiffEntry::ofText(exactNumber(*m_image.noData).toLatin1());
        if (page > 0 && m_image.pixelSize && needsResolution())
            setResolution(tags, *m_image.pixelSize, m_statesUnit);
        return tags;
    }

    bool needsResolution() const { return !m_model || m_output.isRecalibrated(); }

    /// What only the first page says.
    void describeImage(TiffDirectory& tags, const SettingsRecord& settings) {
        const QByteArray original =
            m_model ? entryIn(m_model->first, TIFFTAG_IMAGEDESCRIPTION).text() : QByteArray();
        const bool hasCaption =
            tags.contains(TIFFTAG_IMAGEDESCRIPTION) && !describesStack(original);
        QByteArray text;
        if (describesStack(original) && m_output.source->options.channels.isEmpty() &&
            (original.contains("ImageJ") || original.contains("OME") || !m_output.isRecalibrated()))
            text = correctedDescription(original, m_image, m_output, m_progress);
        else if (!hasCaption && (needsResolution() || describesStack(original)))
            text = newDescription(m_image, settings);
        if (!hasCaption && text.isEmpty())
            tags.erase(TIFFTAG_IMAGEDESCRIPTION);
        else if (!hasCaption && text != entryIn(tags, TIFFTAG_IMAGEDESCRIPTION).text())
            tags[TIFFTAG_IMAGEDESCRIPTION] = TiffEntry::ofText(text);
        if (m_output.path.contains(".ome.tif", Qt::CaseInsensitive) && !text.startsWith('<'))
            m_progress.warn(
                "only an OME-TIFF gives an OME-TIFF; this is a plain TIFF in spite of its name");
        m_statesUnit = text.startsWith("ImageJ=");
        if (m_image.pixelSize &&
            (needsResolution() || (m_statesUnit && !original.startsWith("ImageJ="))))
            setResolution(tags, *m_image.pixelSize, m_statesUnit);
        if (tags.contains(TIFFTAG_XMLPACKET))
            tags[TIFFTAG_XMLPACKET] = {TIFF_BYTE, m_output.metadata.xmp};
    }

    /// The original's tags stay where they say the same, and absent where that is the default.
    void addStorage(TiffDirectory& tags, TiffDirectory storage) const {
        for (const std::uint16_t tag :
             {TIFFTAG_SAMPLEFORMAT, TIFFTAG_PLANARCONFIG, TIFFTAG_PREDICTOR,
              TIFFTAG_SAMPLESPERPIXEL, TIFFTAG_FILLORDER, TIFFTAG_COMPRESSION}) {
            if (m_output.copiesOriginal() && !tags.contains(tag) && numberIn(storage, tag) == 1)
                storage.erase(tag);
            else if (!storage.contains(tag) && numberIn(tags, tag) == 1)
                storage[tag] = tags[tag];
        }
        if (storage.contains(TIFFTAG_ROWSPERSTRIP) &&
            numberIn(storage, TIFFTAG_ROWSPERSTRIP) >= m_image.height &&
            numberIn(tags, TIFFTAG_ROWSPERSTRIP) > m_image.height)
            storage[TIFFTAG_ROWSPERSTRIP] = tags[TIFFTAG_ROWSPERSTRIP];
        std::erase_if(tags, [](const auto& entry) { return isStorageTag(entry.first); });
        tags.merge(storage);
    }

    TiffDirectory encodeMask(AtomicFile& file) const {
        Image mask({.width = m_image.width, .height = m_image.height});
        for (int y = 0; y < mask.height; ++y)
            for (int x = 0; x < mask.width; ++x)
                rowOf(mask, y)[x] = m_image.value(x, y, m_image.channels - 1) != 0 ? 1 : 0;
        TiffDirectory tags = encodeTiffPage(mask, 0,
                                            {.bits = 1,
                                             .photometric = PHOTOMETRIC_MASK,
                                             .compression = COMPRESSION_ADOBE_DEFLATE,
                                             .tileWidth = m_storage.tileWidth,
                                             .blockHeight = m_storage.blockHeight},
                                            m_style, file, {});
        tags[TIFFTAG_SUBFILETYPE] = TiffEntry::of(TIFF_LONG, {FILETYPE_MASK});
        return tags;
    }

    /// A page that was not read, such as one of another size.
    void copyOtherPage(std::size_t place, std::map<std::size_t, TiffDirectory>& pages,
                       AtomicFile& file) const {
        TiffDirectory tags = m_model->tags.at(m_model->tags.places[place]);
        const auto kind = static_cast<unsigned>(std::min(numberIn(tags, TIFFTAG_SUBFILETYPE), 7.0));
        tags.erase(TIFFTAG_SUBIFD);
        if (m_model->tags.places[place] == m_maskPlace) {
            pages[place] = encodeMask(file);
            return;
        }
        if ((kind & FILETYPE_REDUCEDIMAGE) != 0 ||
            m_model->pages[0] !=
                m_model->tags.places[placeInChain(0) % m_model->tags.places.size()] ||
            tags.contains(TIFFTAG_JPEGIFOFFSET))
            warnOfLost({Text::tr("reduced copies of the picture")}, m_progress);
        else if (!m_output.copiesOriginal() || m_output.options.removed ||
                 ((kind & FILETYPE_MASK) != 0 &&
                  m_image.rectangle() != m_output.before<Image>().rectangle()))
            warnOfLost({Text::tr("pages of another size or depth")}, m_progress);
        else
            pages[place] = copyTiffPage(m_model->bytes, std::move(tags), m_style, file);
    }

    const Image& m_image;
    const Output& m_output;
    Progress& m_progress;
    Image m_stored; ///< as the file is to have the samples
    std::unique_ptr<TiffModel> m_model;
    TiffStorage m_storage;
    TiffStyle m_style;
    std::uint64_t m_maskPlace = 0; ///< of the original's page that alpha goes to
    bool m_keepsMeaning = false;
    bool m_statesUnit = false;
};

} // namespace

void writeTiff(const Image& image, const Output& output, Progress& progress) {
    if (const auto* before = output.source != nullptr ? &output.before<Image>() : nullptr;
        before != nullptr && !image.bands && !output.options.removed)
        warnOfBands(*before, Text::tr("a TIFF of floats"), progress);
    TiffWriter(image, output, progress).write();
}

void writeFloatTiff(const NumberArray& matrix, const SettingsRecord& settings,
                    const std::optional<PixelSize>& pixelSize, const QString& path) {
    Image image({.width = static_cast<int>(matrix.shape[1]),
                 .height = static_cast<int>(matrix.shape[0]),
                 .pages = matrix.isComplex ? 2 : 1,
                 .type = SampleType::Float32});
    image.pixelSize = pixelSize;
    std::visit(
        [&](const auto& values) {
            for (std::size_t i = 0; i < values.size(); ++i)
                image.samples<float>(static_cast<int>(i % image.pages))[i / image.pages] =
                    static_cast<float>(values[i]);
        },
        matrix.values);
    Progress silent;
    TiffWriter(image, {path}, silent).write(settings);
}

} // namespace phasor
