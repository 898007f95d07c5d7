#include "app/document/export_result.h"

#include "app/data/bulk.h"
#include "app/data/limits.h"
#include "app/formats/images/pixels.h"

namespace phasor {
namespace {

using Filter = std::function<Image(const Image& layer, bool isFirst)>;

/// The first three channels are filtered as a colour picture, and each other one as a grey one.
Bands filteredBands(const Bands& bands, const Filter& filter) {
    Bands result{{}, bands.areInks, bands.alpha};
    for (int first = 0; first < bands.samples.channels; first += first == 0 ? 3 : 1) {
        std::vector<int> channels = first == 0 ? std::vector{0, 1, 2} : std::vector{first};
        if (first == bands.alpha)
            continue;
        if (bands.alpha >= 0)
            channels.push_back(bands.alpha);
        const Image layer = filter(withChannels(bands.samples, channels), first == 0);
        if (first == 0) {
            ImageInfo info = layer;
            info.channels = bands.samples.channels;
            info.iccProfile = bands.samples.iccProfile;
            result.samples = allocateImage(info);
        }
        putChannels(layer, channels, result.samples);
    }
    return result;
}

Image removedPart(const Image& before, const Image& after) {
    Image removed = before.clone();
    withSampleType(before.type, [&]<class T>(T) {
        T* out = removed.samples<T>().data();
        const T* kept = after.samples<T>().data();
        for (std::size_t i = 0; i < before.pixelsPerPage() * before.pages;
             ++i, out += before.channels, kept += before.channels)
            for (int channel = 0; channel < before.colourChannels(); ++channel)
                out[channel] -= kept[channel];
    });
    removed.restoreHoles(before);
    removed.iccProfile.clear();
    return removed;
}

Signal removedPart(const Signal& before, Signal after) {
    for (std::size_t c = 0; c < after.channels.size(); ++c) {
        Channel& channel = after.channels[c];
        const Channel& whole = before.channels[c];
        if (channel.holdsCodes)
            continue;
        // What stands on a pedestal needs more digits than a float has.
        std::vector<double> exact(channel.offset != 0 || whole.offset != 0 ? before.length() : 0);
        for (std::size_t i = 0; i < before.length(); ++i) {
            const double taken = whole.value(i) - channel.value(i);
            channel.samples[i] = static_cast<float>(taken);
            if (!exact.empty())
                exact[i] = taken;
        }
        arrayOf(channel.imaginary) = arrayOf(whole.imaginary) - arrayOf(channel.imaginary);
        channel.offset = 0;
        channel.exact = std::move(exact);
    }
    return after;
}

/// The steps that reach into a distant stretch.
Recipe recipeFor(const Data& stretch, Recipe recipe) {
    std::erase_if(recipe.steps, [&](const Step& step) {
        return step.as<Erase>() != nullptr || step.as<Trim>() != nullptr ||
               !step.scope.within(recipe.scope, stretch);
    });
    if (recipe.steps.empty())
        recipe.scope = {};
    return recipe;
}

/// Works out a result, in all its parts.
class ResultMaker {
public:
    ResultMaker(Recipe recipe, const WriteOptions& options, Job& job, Pipeline* cached)
        : recipe(std::move(recipe)), m_options(options), m_job(job), m_cached(cached) {}

    SharedData of(const Data& source) {
        if (const auto* image = std::get_if<Image>(&source))
            return shareBulk<Data>(pictureFrom(*image));
        SharedData result = run(source);
        const auto* signal = std::get_if<Signal>(&source);
        if (signal == nullptr || (!signal->distant && !m_options.removed))
            return result;
        checkFreeMemory(floatBytes(*signal));
        Signal whole = finished(*signal, *result);
        if (signal->distant) {
            std::vector<Signal> stretches;
            for (const Signal& stretch : *signal->distant)
                stretches.push_back(
                    finished(stretch, applyRecipe(recipeFor(stretch, recipe), stretch, m_job)));
            whole.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
        }
        return shareBulk<Data>(std::move(whole));
    }

    Recipe recipe;

private:
    SharedData run(const Data& data) {
        Pipeline own(borrowed(data), Pipeline::Keep::LastStage);
        Pipeline& pipeline = m_cached != nullptr ? *m_cached : own;
        recipe = pipeline.withFindings(recipe, m_job);
        return pipeline.result(recipe, m_job);
    }

    Signal finished(const Signal& before, const Data& after) const {
        return m_options.removed ? removedPart(before, std::get<Signal>(after))
                                 : std::get<Signal>(after);
    }

    /// A picture is deepened before the steps and made shallower after them, so it is rounded once.
    Image atDepth(const Image& source, const std::function<Data(const Data&)>& filter) {
        const auto bits = static_cast<int>(8 * bytesPerSample(source.type));
        const bool floats = m_options.removed || m_options.depth == WriteOptions::floatDepth;
        const Image input = withDepth(source,
                                      floats                   ? WriteOptions::floatDepth
                                      : m_options.depth > bits ? m_options.depth
                                                               : 0,
                                      m_job);
        Image result = std::get<Image>(filter(input));
        if (m_options.removed)
            result = removedPart(
                input.part(keptBy(recipe.steps, input.rectangle()), 0, input.pages), result);
        return withDepth(result, m_options.depth, m_job);
    }

    Image pictureFrom(const Image& source) {
        using Colour = ImageSettings::Colour;
        Image result = atDepth(source, [&](const Data& input) { return *run(input); });
        result.bands.reset();
        if (!source.bands || (source.bands->areInks && isFloating(result.type)))
            return result;
        const Colour colour = recipe.image.colour;
        const bool reachesAll =
            colour == Colour::All || (colour == Colour::Luminance && source.bands->areInks);
        result.bands = std::make_shared<const Bands>(
            filteredBands(*source.bands, [&](const Image& layer, bool isFirst) {
                Recipe own = recipe;
                std::erase_if(own.steps, [&](const Step& step) {
                    return !isFirst && !reachesAll && step.as<Crop>() == nullptr;
                });
                return isFirst && !source.bands->areInks
                           ? result
                           : atDepth(layer, [&](const Data& input) {
                                 return applyRecipe(own, input, m_job);
                             });
            }));
        return result;
    }

    const WriteOptions& m_options;
    Job& m_job;
    Pipeline* m_cached;
};

} // namespace

Recipe exportResult(const Source& source, const Recipe& recipe, const WriteOptions& options,
                    const QString& path, Job& job, Pipeline* cached) {
    checkWritable(source, path, options);
    ResultMaker maker(recipe, options, job, source.kind() == Kind::Image ? nullptr : cached);
    SharedData result;
    try {
        result = maker.of(source.data);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(source.path.isEmpty() ? messageOf(error)
                                          : source.path + ": " + messageOf(error));
    }
    Kept kept;
    if (const auto* image = std::get_if<Image>(&source.data))
        kept.corner = keptBy(recipe.steps, image->rectangle()).topLeft();
    if (const auto* signal = std::get_if<Signal>(&source.data))
        if (const Stretch stretch = keptBy(recipe.steps, *signal);
            stretch.size() < signal->length())
            kept.samples = {stretch.begin, stretch.end};
    writeResult(source, *result, kept, options, path, job);
    return maker.recipe;
}

} // namespace phasor
