#include "app/formats/signals/sound_tags.h"

#include "app/formats/bytes.h"
#include "app/formats/text/encoding.h"

#include <QFile>
#include <QImage>

#include <taglib/aifffile.h>
#include <taglib/apefooter.h>
#include <taglib/attachedpictureframe.h>
#include <taglib/fileref.h>
#include <taglib/flacfile.h>
#include <taglib/id3v2header.h>
#include <taglib/id3v2tag.h>
#include <taglib/mp4tag.h>
#include <taglib/mpegfile.h>
#include <taglib/tbytevectorstream.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>
#include <taglib/wavfile.h>
#include <taglib/xiphcomment.h>

namespace phasor {
namespace {

QString fromTagLib(const TagLib::String& text) {
    return QString::fromStdString(text.to8Bit(true));
}
TagLib::String toTagLib(const QString& text) {
    return {text.toStdString(), TagLib::String::UTF8};
}
TagLib::ByteVector vectorOf(std::string_view bytes) {
    return {bytes.data(), static_cast<unsigned>(bytes.size())};
}

constexpr std::pair<int, const char*> plainStrings[] = {
    {SF_STR_TITLE, "TITLE"},     {SF_STR_COPYRIGHT, "COPYRIGHT"},
    {SF_STR_ARTIST, "ARTIST"},   {SF_STR_COMMENT, "COMMENT"},
    {SF_STR_DATE, "DATE"},       {SF_STR_ALBUM, "ALBUM"},
    {SF_STR_LICENSE, "LICENSE"}, {SF_STR_TRACKNUMBER, "TRACKNUMBER"},
    {SF_STR_GENRE, "GENRE"}};

std::map<QString, std::span<char>> fieldsOf(SF_BROADCAST_INFO& info) {
    return {{"DESCRIPTION", info.description},
            {"ORIGINATOR", info.originator},
            {"ORIGINATOR_REFERENCE", info.originator_reference},
            {"ORIGINATION_DATE", info.origination_date},
            {"ORIGINATION_TIME", info.origination_time},
            {"CODING_HISTORY", info.coding_history}};
}

TagLib::ID3v2::Tag* id3Of(TagLib::File* file) {
    if (auto* mp3 = dynamic_cast<TagLib::MPEG::File*>(file))
        return mp3->ID3v2Tag(true);
    if (auto* wav = dynamic_cast<TagLib::RIFF::WAV::File*>(file))
        return wav->ID3v2Tag();
    return file != nullptr ? dynamic_cast<TagLib::ID3v2::Tag*>(file->tag()) : nullptr;
}

template <class Picture>
CoverArt coverOf(const Picture& picture, const TagLib::ByteVector& bytes) {
    return {QByteArray(bytes.data(), bytes.size()), fromTagLib(picture.mimeType()),
            fromTagLib(picture.description()), picture.type()};
}

template <class Picture>
Picture* newPicture(const CoverArt& cover) {
    auto* picture = new Picture;
    picture->setMimeType(toTagLib(cover.mimeType));
    picture->setDescription(toTagLib(cover.description));
    picture->setType(static_cast<typename Picture::Type>(cover.role));
    return picture;
}

/// Returns whether TagLib knows the format.
bool readWithTagLib(const Input& input, Metadata& metadata) {
    std::unique_ptr<TagLib::IOStream> stream;
    if (input.isMapped())
        stream =
            std::make_unique<TagLib::FileStream>(QFile::encodeName(input.path()).constData(), true);
    else
        stream = std::make_unique<TagLib::ByteVectorStream>(vectorOf(input.bytes()));
    const TagLib::FileRef reference(stream.get());
    TagLib::File* file = reference.file();
    if (reference.isNull())
        return false;
    TagLib::PropertyMap properties = file->properties();
    if (auto* wav = dynamic_cast<TagLib::RIFF::WAV::File*>(file))
        for (const auto& [key, values] : wav->InfoTag()->properties())
            properties.replace(key, properties.value(key, values));
    for (const auto& [key, values] : properties)
        for (const TagLib::String& value : values)
            metadata.soundTags.emplace_back(fromTagLib(key), fromTagLib(value));
    for (const TagLib::String& frame : properties.unsupportedData())
        if (frame != "APIC" && frame != "covr")
            metadata.others << Text::tr("%1 tag", fromTagLib(frame));
    auto* flac = dynamic_cast<TagLib::FLAC::File*>(file);
    auto* xiph = dynamic_cast<TagLib::Ogg::XiphComment*>(file->tag());
    for (const auto* picture : flac != nullptr   ? flac->pictureList()
                               : xiph != nullptr ? xiph->pictureList()
                                                 : TagLib::List<TagLib::FLAC::Picture*>())
        metadata.covers.push_back(coverOf(*picture, picture->data()));
    if (auto* mp4 = dynamic_cast<TagLib::MP4::Tag*>(file->tag()))
        for (const TagLib::MP4::CoverArt& cover : mp4->item("covr").toCoverArtList())
            metadata.covers.push_back(
                {QByteArray(cover.data().data(), cover.data().size()),
                 cover.format() == TagLib::MP4::CoverArt::PNG ? "image/png" : "image/jpeg"});
    if (const auto* id3 = id3Of(file))
        for (const auto* frame : id3->frameList("APIC"))
            if (const auto* picture =
                    dynamic_cast<const TagLib::ID3v2::AttachedPictureFrame*>(frame))
                metadata.covers.push_back(coverOf(*picture, picture->picture()));
    if (file->audioProperties() != nullptr)
        metadata.bitRate = file->audioProperties()->bitrate();
    return true;
}

/// The chunks and blocks that neither library carries to another file.
QStringList otherChunks(const Input& input, SNDFILE* sound) {
    static const QStringList carried =
        QString("RIFF RF64 FORM ds64 fmt data fact PEAK LIST bext id3 ID3 JUNK junk PAD FLLR COMM "
                "SSND FVER NAME AUTH CHAN desc kuki pakt info chan peak free")
            .split(' ');
    QStringList names;
    for (auto* chunk = sf_get_chunk_iterator(sound, nullptr); chunk != nullptr;
         chunk = sf_next_chunk_iterator(chunk)) {
        char byte = 0;
        SF_CHUNK_INFO info{.datalen = 1, .data = &byte};
        sf_get_chunk_data(chunk, &info);
        if (const QString id = QString::fromLatin1(info.id, 4).remove(QChar(0)).trimmed();
            !id.isEmpty() && !carried.contains(id))
            names << (id == "cue" || id == "MARK" ? Text::tr("markers") : Text::tr("%1 chunk", id));
    }
    const std::string_view bytes = input.bytes();
    for (std::size_t at = 4; input.has("fLaC") && at + 4 <= bytes.size();
         at += 4 + (loadAs<quint32>(&bytes[at], std::endian::big) & 0xffffff)) {
        if (const int type = bytes[at] & 0x7f; type == 2 || type == 5)
            names << (type == 5 ? Text::tr("cue sheet") : Text::tr("application block"));
        if ((bytes[at] & 0x80) != 0)
            break;
    }
    return names;
}

} // namespace

Metadata describeAudio(const Input& input) {
    Metadata metadata;
    SF_INFO info{};
    const SoundFile sound = openSoundFile(input.device(), SFM_READ, info);
    if (!sound) {
        readWithTagLib(input, metadata);
        return metadata;
    }
    if (!readWithTagLib(input, metadata))
        for (const auto& [type, key] : plainStrings)
            if (const char* text = sf_get_string(sound.get(), type))
                metadata.soundTags.emplace_back(key, decodeText(text));
    if (SF_BROADCAST_INFO broadcast{};
        sf_command(sound.get(), SFC_GET_BROADCAST_INFO, &broadcast, sizeof broadcast) != 0) {
        metadata.soundTags.emplace_back(
            timeReferenceKey, QString::number(quint64{broadcast.time_reference_high} << 32 |
                                              broadcast.time_reference_low));
        for (const auto& [key, field] : fieldsOf(broadcast))
            if (field[0] != 0)
                metadata.soundTags.emplace_back(
                    key, decodeText({field.data(), qstrnlen(field.data(), field.size())}));
    }
    metadata.others << otherChunks(input, sound.get());
    metadata.others.removeDuplicates();
    SF_FORMAT_INFO encoding{.format = info.format & SF_FORMAT_SUBMASK};
    sf_command(nullptr, SFC_GET_FORMAT_INFO, &encoding, sizeof encoding);
    const int container = info.format & SF_FORMAT_TYPEMASK;
    const int nominal = nominalBitRate(input.bytes());
    metadata.bitRate = nominal > 0 ? nominal
                       : container == SF_FORMAT_OGG || container == SF_FORMAT_MPEG
                           ? metadata.bitRate
                           : 0;
    metadata.storage = metadata.bitRate > 0
                           ? Text::tr("%1 at %2 kbit/s", encoding.name, metadata.bitRate)
                           : QString(encoding.name);
    return metadata;
}

SettingsRecord giveTags(SNDFILE* sound, int container, SettingsRecord tags) {
    const bool isWav =
        container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64;
    if (isWav &&
        std::ranges::count(tags, timeReferenceKey, &SettingsRecord::value_type::first) > 0) {
        SF_BROADCAST_INFO broadcast{};
        const auto fields = fieldsOf(broadcast);
        std::erase_if(tags, [&](const auto& tag) {
            const QByteArray text = tag.second.toUtf8();
            if (tag.first == timeReferenceKey)
                std::tie(broadcast.time_reference_high, broadcast.time_reference_low) =
                    std::pair(text.toULongLong() >> 32, text.toULongLong() & 0xffffffff);
            else if (fields.contains(tag.first))
                std::copy_n(text.constData(),
                            std::min<std::size_t>(text.size(), fields.at(tag.first).size()),
                            fields.at(tag.first).begin());
            return tag.first == timeReferenceKey || fields.contains(tag.first);
        });
        broadcast.coding_history_size =
            qstrnlen(broadcast.coding_history, sizeof broadcast.coding_history - 1);
        sf_command(sound, SFC_SET_BROADCAST_INFO, &broadcast, sizeof broadcast);
    }
    if (container == SF_FORMAT_CAF || isWav)
        std::erase_if(tags, [&](const auto& tag) {
            const auto* known = std::ranges::find(
                plainStrings, tag.first, [](const auto& string) { return QString(string.second); });
            return known != std::end(plainStrings) &&
                   sf_set_string(sound, known->first, tag.second.toUtf8().constData()) == 0 &&
                   (container == SF_FORMAT_CAF || container == SF_FORMAT_RF64);
        });
    return tags;
}

QStringList addTags(const QString& path, const SettingsRecord& tags,
                    const std::vector<CoverArt>& covers) {
    TagLib::FileRef reference(QFile::encodeName(path).constData(), false);
    TagLib::File* file = reference.file();
    if (reference.isNull())
        return QStringList(tags.empty() ? 0 : 1, Text::tr("tags")) +
               QStringList(covers.empty() ? 0 : 1, Text::tr("cover art"));
    TagLib::PropertyMap properties;
    for (const auto& [key, value] : tags)
        properties[toTagLib(key)].append(toTagLib(value));
    QStringList lost;
    for (const auto& [key, values] : file->setProperties(properties))
        lost << Text::tr("%1 tag", fromTagLib(key));
    for (const CoverArt& cover : covers) {
        if (auto* id3 = id3Of(file)) {
            auto* frame = newPicture<TagLib::ID3v2::AttachedPictureFrame>(cover);
            frame->setPicture(vectorOf(viewOf(cover.bytes)));
            id3->addFrame(frame);
            continue;
        }
        auto* picture = newPicture<TagLib::FLAC::Picture>(cover);
        const QImage pixels = QImage::fromData(cover.bytes);
        picture->setData(vectorOf(viewOf(cover.bytes)));
        picture->setWidth(pixels.width());
        picture->setHeight(pixels.height());
        picture->setColorDepth(pixels.bitPlaneCount());
        if (auto* flac = dynamic_cast<TagLib::FLAC::File*>(file))
            flac->addPicture(picture);
        else
            dynamic_cast<TagLib::Ogg::XiphComment&>(*file->tag()).addPicture(picture);
    }
    if (!file->save())
        throw Error("%1: the tags cannot be written", path);
    return lost;
}

std::pair<std::string_view, std::string_view> tagsAround(const Input& mp3) {
    const std::string_view bytes = mp3.bytes();
    const std::size_t before =
        mp3.has("ID3") ? TagLib::ID3v2::Header(vectorOf(bytes.substr(0, 10))).completeTagSize() : 0;
    std::size_t end = bytes.size();
    if (end >= 128 && mp3.has("TAG", end - 128))
        end -= 128;
    if (end >= 15 && mp3.has("LYRICS200", end - 9))
        end -= std::min<std::size_t>(end, 15 + toQString(bytes.substr(end - 15, 6)).toUInt());
    if (end >= 32 && mp3.has("APETAGEX", end - 32))
        end -= std::min<std::size_t>(
            end, TagLib::APE::Footer(vectorOf(bytes.substr(end - 32, 32))).completeTagSize());
    return {bytes.substr(0, before), bytes.substr(end)};
}

int nominalBitRate(std::string_view ogg) {
    const std::size_t header = ogg.substr(0, 64).find("\1vorbis");
    return ogg.starts_with("OggS") && header != std::string_view::npos && header + 24 <= ogg.size()
               ? std::max(0, loadAs<qint32>(&ogg[header + 20]) / 1000)
               : 0;
}

} // namespace phasor
