#pragma once

#include "app/data/fields.h"
#include "app/data/source.h"
#include "app/formats/input.h"
#include "app/report/table.h"

#include <QPoint>

namespace phasor {

/// What a format can be asked for, and what it can carry besides samples.
enum Abilities : unsigned {
    ChoosesDepth = 1 << 0,
    HoldsFloats = 1 << 1,
    ChoosesQuality = 1 << 2,
    ChoosesCompression = 1 << 3,
    ChoosesBitRate = 1 << 4,
    HoldsExif = 1 << 5, ///< and XMP
    HoldsIptc = 1 << 6,
    HoldsTexts = 1 << 7,
    HoldsSoundTags = 1 << 8,
    HoldsRows = 1 << 9
};

/// What the user asks of a result. Zero stands for "as the source has it".
struct WriteOptions {
    static constexpr int floatDepth = 32;
    // For what was lossless: where few can see or hear a loss.
    static constexpr int usualQuality = 95;
    static constexpr int usualBitRate = 96; ///< for each channel

    enum class Compression { Source, None, Lzw, Deflate, Zstd, Jpeg };

    int depth = 0; ///< in bits
    Compression compression = Compression::Source;
    int quality = 0;
    int bitRate = 0;      ///< in kbit/s
    bool plain = false;   ///< a table has its axis and channels first, and no header lines
    bool removed = false; ///< what the steps take out, in place of what they leave
    bool stripsPersonal = false;

    /// Only what suits the kind of data and the format's abilities has a label.
    void visitFields(FieldVisitor& visitor, std::optional<Kind> kind = {},
                     unsigned abilities = ~0U);
    /// Without what a format of these abilities gives no choice in.
    WriteOptions suitedTo(unsigned abilities) const;
    bool operator==(const WriteOptions&) const = default;
};

struct CoverArt {
    QByteArray bytes;
    QString mimeType;
    QString description;
    int role = 3; ///< ID3's number; this one is the front cover
};

/// What a file holds besides samples, in forms that other formats can take.
struct Metadata {
    QByteArray exif; ///< from its TIFF header on
    QByteArray xmp;
    QByteArray iptc;
    SettingsRecord texts;     ///< a picture's, under PNG's keywords
    QByteArray profile;       ///< that stands for a gamma and primaries
    SettingsRecord soundTags; ///< under TagLib's keys
    std::vector<CoverArt> covers;
    QStringList others; ///< the names of what only the file's own format can hold

    // How the samples are stored.
    QString storage; ///< in words
    int quality = 0;
    int bitRate = 0; ///< in kbit/s
};

/// The part of a source that a result stands for.
struct Kept {
    QPoint corner; ///< of a picture, which is cropped already
    /// Of a signal, which is still whole: its first sample, and the one after its last.
    std::optional<std::pair<std::size_t, std::size_t>> samples;
};

/// Where and how a writer is to write, and what it is to carry.
struct Output {
    QString path;
    WriteOptions options;
    Metadata metadata; ///< true of the result
    const Source* source = nullptr;
    /// The source's file, if it is in the writer's own format.
    const Input* original = nullptr;
    Kept kept;
    /// The source as text, if it is a table in any format, and how to read that or `original`.
    const Input* table = nullptr;
    ReadOptions reading;

    QString extension() const { return extensionOf(path); }
    /// Whether all that the original holds is to be copied.
    bool copiesOriginal() const { return original != nullptr && !options.stripsPersonal; }
    bool isRecalibrated() const { return source != nullptr && source->options.pixelSize; }
    template <class T>
    const T& before() const {
        return std::get<T>(source->data);
    }
};

/// For a table that was made from a sheet.
ReadOptions withTabs(ReadOptions options);

/// Names what a result lacks.
void warnOfLost(const QStringList& names, Progress& progress);

} // namespace phasor
