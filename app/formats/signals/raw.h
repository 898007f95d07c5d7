#pragma once

#include "app/data/signal.h"
#include "app/formats/input.h"

#include <bit>

#include <QCryptographicHash>

namespace phasor {

class AtomicFile;

/// How headerless samples are stored. Integers are scaled so that full scale is 1.
struct RawType {
    SampleType type = SampleType::Float32;
    bool complex = true;
    std::endian order = std::endian::little;

    /// "cf32", "cs16", "cu8", "f32", "s16be", SigMF's "ci16_le" and "rf32_le", and so on.
    static std::optional<RawType> named(const QString& name);
    /// For the extensions that name a type, such as "cf32" and "cfile".
    static std::optional<RawType> ofExtension(const QString& extension);
};

/// `samples` is a part of `input`.
Signal readRaw(const Input& input, std::string_view samples, const RawType& type,
               std::size_t channels, Progress& progress);

void writeRawSamples(const Signal& signal, const RawType& type, AtomicFile& file,
                     Progress& progress, QCryptographicHash* checksum = nullptr);

} // namespace phasor
