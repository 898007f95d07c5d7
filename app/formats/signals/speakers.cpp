#include "app/formats/signals/speakers.h"

#include "app/formats/signals/sound_file.h"

#include <numeric>

namespace phasor {
namespace {

/// In the order of the bits of WAV's mask.
constexpr int wavOrder[] = {SF_CHANNEL_MAP_LEFT,
                            SF_CHANNEL_MAP_RIGHT,
                            SF_CHANNEL_MAP_CENTER,
                            SF_CHANNEL_MAP_LFE,
                            SF_CHANNEL_MAP_REAR_LEFT,
                            SF_CHANNEL_MAP_REAR_RIGHT,
                            SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER,
                            SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER,
                            SF_CHANNEL_MAP_REAR_CENTER,
                            SF_CHANNEL_MAP_SIDE_LEFT,
                            SF_CHANNEL_MAP_SIDE_RIGHT};
/// Ogg's order, as places in that list.
constexpr int oggOrder[] = {0, 6, 2, 7, 1, 9, 10, 4, 5, 8, 3};
/// What FLAC and Ogg take a number of channels to mean.
constexpr unsigned usualMasks[] = {0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f};

std::ptrdiff_t rankIn(int container, int bit) {
    return container == SF_FORMAT_OGG ? std::ranges::find(oggOrder, bit) - std::begin(oggOrder)
                                      : bit;
}

/// Each channel's bit in WAV's mask; none if they are not all for loudspeakers.
std::vector<int> speakersOf(SNDFILE* sound, const SF_INFO& info) {
    std::vector<int> map(info.channels);
    if (sound != nullptr && sf_command(sound, SFC_GET_CHANNEL_MAP_INFO, map.data(),
                                       static_cast<int>(map.size() * sizeof(int))) != 0) {
        for (int& name : map) {
            name = name == SF_CHANNEL_MAP_FRONT_LEFT     ? SF_CHANNEL_MAP_LEFT
                   : name == SF_CHANNEL_MAP_FRONT_RIGHT  ? SF_CHANNEL_MAP_RIGHT
                   : name == SF_CHANNEL_MAP_FRONT_CENTER ? SF_CHANNEL_MAP_CENTER
                                                         : name;
            name = static_cast<int>(std::ranges::find(wavOrder, name) - std::begin(wavOrder));
        }
        return std::ranges::max(map) < std::ssize(wavOrder) ? map : std::vector<int>();
    }
    std::vector<int> bits;
    for (int bit = 0; info.channels < std::ssize(usualMasks) && bit < std::ssize(wavOrder); ++bit)
        if ((usualMasks[info.channels] >> bit & 1) != 0)
            bits.push_back(bit);
    std::ranges::sort(bits, {},
                      [&](int bit) { return rankIn(info.format & SF_FORMAT_TYPEMASK, bit); });
    return bits;
}

} // namespace

SpeakerPlan planSpeakers(const Input* source, int channels, int container) {
    SF_INFO info{};
    const SoundFile sound = source != nullptr ? openSoundFile(source->device(), SFM_READ, info)
                                              : SoundFile(nullptr, sf_close);
    info.channels = channels;
    const std::vector<int> bits = channels > 2 ? speakersOf(sound.get(), info) : std::vector<int>();
    SpeakerPlan plan{std::vector<std::size_t>(bits.size())};
    std::iota(plan.order.begin(), plan.order.end(), 0);
    if (container != (info.format & SF_FORMAT_TYPEMASK))
        std::ranges::stable_sort(
            plan.order, {}, [&](std::size_t channel) { return rankIn(container, bits[channel]); });
    for (const std::size_t channel : plan.order) {
        plan.map.push_back(wavOrder[bits[channel]]);
        plan.unusualMask |= 1U << bits[channel];
    }
    if (bits.size() < std::size(usualMasks) && plan.unusualMask == usualMasks[bits.size()])
        plan.unusualMask = 0;
    return plan;
}

} // namespace phasor
