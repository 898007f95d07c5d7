#include "app/formats/images/tiff_meaning.h"

#include "app/data/limits.h"
#include "app/formats/datasets.h"
#include "app/formats/input.h"
#include "app/formats/rounding.h"

namespace phasor {
namespace {

/// Replaces each colour sample by `change` of it and of its pixel's share of full cover.
template <class Change>
void changeTones(Image& image, int alpha, double full, const Change& change) {
    std::size_t clipped = 0;
    withSampleType(image.type, [&]<class T>(T) {
        T* pixel = image.samples<T>().data();
        for (std::size_t i = 0; i < image.pixelsPerPage() * image.pages;
             ++i, pixel += image.channels)
            for (int channel = 0; channel < image.channels; ++channel)
                if (channel != alpha)
                    pixel[channel] = roundedTo<T>(
                        change(pixel[channel],
                               alpha >= 0 && pixel[alpha] > 0 ? pixel[alpha] / full : 1),
                        clipped);
    });
}

} // namespace

TiffMeaning::TiffMeaning(const TiffHandle& tiff, const TiffLayout& layout)
    : orientation(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT)) {
    std::uint32_t size = 0;
    const char* bytes = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &bytes) != 0)
        profile = QByteArray(bytes, size);
    std::uint16_t count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
    for (int extra = count - 1; extra >= 0 && count < layout.samples; --extra)
        if (extras[extra] != EXTRASAMPLE_UNSPECIFIED)
            std::tie(alpha, isPremultiplied) =
                std::pair(layout.samples - count + extra, extras[extra] == EXTRASAMPLE_ASSOCALPHA);

    // ImageJ's palette, inverted or not, is only a way of showing the samples, which are the
    // measurement.
    if (QByteArray(tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION)).startsWith("ImageJ=") ||
        layout.format != SAMPLEFORMAT_UINT)
        return;
    isInverted = layout.photometric == PHOTOMETRIC_MINISWHITE && layout.bits <= 32;
    const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (layout.photometric == PHOTOMETRIC_PALETTE && layout.bits <= 16 && layout.samples == 1 &&
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0)
        for (int index = 0; index < 1 << layout.bits; ++index)
            palette.push_back({red[index], green[index], blue[index]});
}

std::vector<toff_t> tiffPages(const TiffHandle& tiff, const TiffTags& tags,
                              const ReadOptions& options, Progress& progress) {
    if (tags.isCutOff)
        throw damagedFile("TIFF",
                          Text::tr("the page after page %1 is missing", tags.places.size()));
    // A thumbnail may come first, with the picture itself among its SubIFDs.
    std::vector<std::uint64_t> places = tags.places;
    const std::vector<double> below = entryIn(tags.first(), TIFFTAG_SUBIFD).numbers();
    for (const double place : std::span(below).first(std::min<std::size_t>(below.size(), 16)))
        places.push_back(static_cast<std::uint64_t>(std::clamp(place, 0.0, 1e18)));
    std::vector<std::pair<TiffLayout, std::vector<toff_t>>> groups;
    std::vector<Dataset> datasets;
    for (std::size_t i = 0; i < places.size(); ++i) {
        progress.checkCancelled();
        if (TIFFSetSubDirectory(tiff.get(), places[i]) == 0) {
            if (i < tags.places.size())
                throw damagedFile("TIFF", tiff.lastError());
            continue;
        }
        if ((tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) &
             (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0)
            continue;
        const TiffLayout layout(tiff);
        const std::size_t group =
            std::ranges::find(groups, layout, &decltype(groups)::value_type::first) -
            groups.begin();
        if (group == groups.size()) {
            groups.push_back({layout, {}});
            datasets.push_back({Text::tr("page %1 (%2 × %3)", i + 1, layout.width, layout.height)});
        }
        groups[group].second.push_back(places[i]);
        datasets[group].size += 1.0 * layout.width * layout.height;
    }
    if (groups.empty())
        throw Error("it holds only a thumbnail, or a picture in a maker's own form; export it as a "
                    "plain TIFF");
    const std::size_t chosen = groups.size() > 1 ? pickDataset(datasets, options, progress) : 0;
    checkPixelCount(datasets[chosen].size);
    const auto& [layout, pages] = groups[chosen];
    if (layout.photometric == PHOTOMETRIC_CFA && !below.empty())
        throw Error(
            "it is a camera's raw file, which Phasor does not read; develop it to a 16-bit TIFF");
    for (std::size_t page = pages.size(); page-- > 0;) {
        TIFFSetSubDirectory(tiff.get(), pages[page]);
        checkTiffExtent(tiff, layout, tags.size());
    }
    return pages;
}

void normaliseTones(Image& image, const TiffLayout& layout, const TiffMeaning& meaning) {
    const double full = isFloating(image.type) ? 1 : std::ldexp(1.0, layout.bits) - 1;
    if (meaning.isInverted || meaning.isPremultiplied)
        changeTones(image, meaning.alpha, full, [&](double value, double cover) {
            value /= meaning.isPremultiplied ? cover : 1;
            return meaning.isInverted ? full - value : value;
        });
    if (layout.format == SAMPLEFORMAT_UINT && layout.bits < 8)
        changeTones(image, -1, full,
                    [&](double value, double /*cover*/) { return value * 255 / full; });
    else if (layout.format == SAMPLEFORMAT_UINT && !isFloating(image.type) &&
             full < fullScale(image.type))
        image.white = full;
}

Image withStoredTones(const Image& image, const TiffMeaning& meaning) {
    if (!meaning.isInverted && !meaning.isPremultiplied)
        return image;
    Image stored = image.clone();
    const double full = image.white.value_or(fullScale(image.type));
    changeTones(stored, meaning.alpha, full, [&](double value, double cover) {
        return (meaning.isInverted ? full - value : value) * (meaning.isPremultiplied ? cover : 1);
    });
    return stored;
}

std::uint64_t maskPlace(const TiffTags& tags, const TiffLayout& layout, const TiffMeaning& meaning,
                        std::size_t pages) {
    const bool isColour =
        layout.photometric == PHOTOMETRIC_RGB || layout.photometric == PHOTOMETRIC_YCBCR;
    if (pages == 1 && meaning.alpha < 0 && meaning.palette.empty() &&
        layout.samples == (isColour ? 3 : 1))
        for (const std::uint64_t place :
             std::span(tags.places).first(std::min<std::size_t>(tags.places.size(), 32)))
            if (const TiffDirectory page = tags.at(place);
                numberIn(page, TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
                numberIn(page, TIFFTAG_IMAGEWIDTH) == layout.width &&
                numberIn(page, TIFFTAG_IMAGELENGTH) == layout.height &&
                numberIn(page, TIFFTAG_BITSPERSAMPLE, 1) <= 8 &&
                numberIn(page, TIFFTAG_SAMPLESPERPIXEL, 1) == 1)
                return place;
    return 0;
}

} // namespace phasor
