#include "app/formats/output.h"

namespace phasor {
namespace {

void visitDepth(FieldVisitor& visitor, int& depth, std::optional<Kind> kind, unsigned abilities) {
    static constexpr Choice source{"source", PHASOR_LABEL("As the source")};
    static constexpr Choice bits8{"8", PHASOR_LABEL("8 bits")};
    static constexpr Choice bits16{"16", PHASOR_LABEL("16 bits")};
    static constexpr Choice bits24{"24", PHASOR_LABEL("24 bits")};
    static constexpr Choice floats{"float", PHASOR_LABEL("32-bit float")};
    static constexpr Choice any[] = {source, bits8, bits16, bits24, floats};
    static constexpr Choice ofPictures[] = {source, bits8, bits16, floats};
    static constexpr Choice ofSound[] = {source, bits16, bits24, floats};
    std::span<const Choice> choices = any;
    if (kind)
        choices = std::span(kind == Kind::Image ? ofPictures : ofSound)
                      .first((abilities & HoldsFloats) != 0 ? 4 : 3);
    const auto bitsOf = [](const Choice& choice) {
        return qstrcmp(choice.key, floats.key) == 0 ? WriteOptions::floatDepth
                                                    : QByteArray(choice.key).toInt();
    };
    const std::size_t index =
        (std::ranges::find(choices, depth, bitsOf) - choices.begin()) % choices.size();
    depth = bitsOf(choices[visitor.visited(
        {.key = "depth",
         .label = (abilities & ChoosesDepth) != 0 ? PHASOR_LABEL("Depth") : nullptr,
         .tip = PHASOR_LABEL("Bits in a sample. Floats are neither rounded nor clipped"),
         .option = "depth"},
        index, choices)]);
}

} // namespace

void WriteOptions::visitFields(FieldVisitor& visitor, std::optional<Kind> kind,
                               unsigned abilities) {
    static constexpr Choice compressions[] = {{"source", PHASOR_LABEL("As the source")},
                                              {"none", PHASOR_LABEL("None")},
                                              {"lzw", "LZW"},
                                              {"deflate", "Deflate"},
                                              {"zstd", "Zstandard"},
                                              {"jpeg", PHASOR_LABEL("JPEG, which loses detail")}};
    const auto given = [&](unsigned wanted, const char* label) {
        return (abilities & wanted) != 0 ? label : nullptr;
    };
    visitDepth(visitor, depth, kind, abilities);
    visitor.visit({.key = "compression",
                   .label = given(ChoosesCompression, PHASOR_LABEL("Compression")),
                   .tip = PHASOR_LABEL("How a TIFF is packed"),
                   .option = "compression"},
                  compression, compressions);
    visitor.visit(
        {.key = "quality",
         .label = given(compression == Compression::Jpeg ? ChoosesQuality | ChoosesCompression
                                                         : ChoosesQuality,
                        PHASOR_LABEL("Quality")),
         .tip = PHASOR_LABEL("Of JPEG or WebP, up to 100. WebP is lossless at 100"),
         .min = 1,
         .max = 100,
         .option = "quality"},
        quality);
    visitor.visit({.key = "bit_rate",
                   .label = given(ChoosesBitRate, PHASOR_LABEL("Bit rate")),
                   .tip = PHASOR_LABEL("Of MP3, Ogg or Opus, in kbit/s"),
                   .min = 6,
                   .max = 1000,
                   .suffix = "kbit/s",
                   .option = "bit-rate"},
                  bitRate);
    visitor.visit({.key = "plain",
                   .label = given(HoldsRows, PHASOR_LABEL("Plain table")),
                   .tip = PHASOR_LABEL("A table gets the axis and the channels first under one "
                                       "line of names, not the source's layout"),
                   .option = "plain",
                   .kinds = ForSignals | ForStrokes},
                  plain);
    visitor.visit(
        {.key = "removed",
         .label = PHASOR_LABEL("Write the removed part"),
         .tip = PHASOR_LABEL("Write what the steps take out, in place of what they leave"),
         .option = "removed",
         .kinds = ForSignals | ForImages},
        removed);
    visitor.visit(
        {.key = "strip_personal",
         .label = PHASOR_LABEL("Leave out location and personal details"),
         .tip = PHASOR_LABEL("For sharing: leave out places, names, dates, serial numbers and "
                             "remarks. Title, copyright, exposure and calibration stay"),
         .option = "strip-personal"},
        stripsPersonal);
}

WriteOptions WriteOptions::suitedTo(unsigned abilities) const {
    WriteOptions options = *this;
    if ((abilities & ChoosesCompression) == 0)
        options.compression = Compression::Source;
    if ((abilities & ChoosesQuality) == 0 && options.compression != Compression::Jpeg)
        options.quality = 0;
    if ((abilities & ChoosesBitRate) == 0)
        options.bitRate = 0;
    if ((abilities & ChoosesDepth) == 0)
        options.depth = 0;
    return options;
}

void warnOfLost(const QStringList& names, Progress& progress) {
    if (!names.isEmpty())
        progress.warn("the result does not carry the source's %1", names.join(", "));
}

ReadOptions withTabs(ReadOptions options) {
    options.separator = "\t";
    options.decimalMark = ".";
    return options;
}

} // namespace phasor
