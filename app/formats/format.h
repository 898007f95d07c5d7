#pragma once

#include "app/data/fields.h"
#include "app/formats/input.h"
#include "app/formats/output.h"

namespace phasor {

/// How sure a format is that a file is its own. Bare samples can start with any bytes, so a name
/// can outweigh a signature.
enum class Claim { None, Likely, Signature, Name };

/// All that Phasor knows of a file format. Readers return upright pixels at full depth, and tell
/// `progress` what they assume. Writers are atomic, and warn of what they lose.
struct Format {
    const char* label;      ///< to be translated
    const char* extensions; ///< in lower case, between spaces; the first is the usual one
    unsigned writes = 0; ///< the kinds of data that it can be given; with none, only its own files
    Claim (*claim)(const Input& input, const ReadOptions& options) = nullptr;
    Data (*read)(const Input& input, const ReadOptions& options, Progress& progress) = nullptr;
    void (*write)(const Data& data, const Output& output, Progress& progress) = nullptr;
    const char* onlyRead = ""; ///< further extensions, written only for a source that has one
    unsigned abilities = 0;
    Metadata (*describe)(const Input& input, const ReadOptions& options) = nullptr;
    /// The data set as text with tabs, if it is a table; otherwise nothing.
    QByteArray (*asTable)(const Input& input, const ReadOptions& options) = nullptr;

    /// Whether it can write again a file of its own that held this kind of data.
    bool rewrites(Kind kind) const {
        return write != nullptr && (writes == 0 || includes(writes, kind));
    }
    QStringList written() const { return QString(extensions).split(' ', Qt::SkipEmptyParts); }
    QStringList known() const {
        return written() + QString(onlyRead).split(' ', Qt::SkipEmptyParts);
    }
};

extern const Format archiveFormat; ///< whose members are unpacked before they are read

/// The list of formats, the most faithful first.
std::span<const Format* const> formats();

/// The one with the best claim. For a file that Phasor does not read, throws an Error that says
/// what it is and how to convert it.
const Format& formatOf(const Input& input, const ReadOptions& options);

// What fills a Format in, from functions that take only what they need.

template <auto Test>
Claim bySignature(const Input& input, const ReadOptions& /*options*/) {
    return Test(input) ? Claim::Signature : Claim::None;
}

template <auto Read>
Data reading(const Input& input, const ReadOptions& /*options*/, Progress& progress) {
    return Read(input, progress);
}

template <class T, void (*Write)(const T&, const Output&, Progress&)>
void writing(const Data& data, const Output& output, Progress& progress) {
    Write(std::get<T>(data), output, progress);
}

template <auto Describe>
Metadata describing(const Input& input, const ReadOptions& /*options*/) {
    return Describe(input);
}

} // namespace phasor
