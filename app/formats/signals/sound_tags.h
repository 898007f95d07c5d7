#pragma once

#include "app/formats/output.h"
#include "app/formats/signals/sound_file.h"

namespace phasor {

/// A broadcast WAV's start, in samples since midnight.
inline constexpr const char* timeReferenceKey = "TIME_REFERENCE";

/// Tags, cover art and bit rate. A broadcast WAV's fields count as tags.
Metadata describeAudio(const Input& input);

/// Gives libsndfile the tags that only it can write in this container, and returns the others.
SettingsRecord giveTags(SNDFILE* sound, int container, SettingsRecord tags);

/// Adds them to a finished file. Returns the names of what it cannot hold.
QStringList addTags(const QString& path, const SettingsRecord& tags,
                    const std::vector<CoverArt>& covers);

/// An MP3's tags as they are: those before its frames, and those after.
std::pair<std::string_view, std::string_view> tagsAround(const Input& mp3);

/// What an Ogg Vorbis file, or the start of one, says it aims at, in kbit/s; 0 for any other.
int nominalBitRate(std::string_view ogg);

} // namespace phasor
