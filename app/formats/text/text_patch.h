#pragma once

#include "app/formats/input.h"
#include "app/formats/text/encoding.h"
#include "app/report/atomic_file.h"

namespace phasor {

/// Writes a text file again, in its own encoding, with some parts replaced.
class TextPatch {
public:
    TextPatch(const Input& original, const QString& path);

    std::string_view text() const { return m_text.view(); }
    /// `part` is of text(), and lies after the last one.
    void replace(std::string_view part, std::string_view with);
    void commit();

private:
    void flush();

    const Input& m_original;
    Utf8Text m_text;
    AtomicFile m_file;
    const char* m_next; ///< the first byte that is not yet in `m_pending` or the file
    const char* m_flushed;
    std::string m_pending;
};

/// The decimals that show numbers of this size to about seven digits, which is all that a
/// transform gives.
int decimalsFor(double magnitude);

/// `value` in the manner of the number `model`: with its sign, exponent and at least its decimals.
/// It has up to `decimals`, as far as they fit in `room` characters.
std::string speltLike(std::string_view model, double value, int decimals, char mark = '.',
                      std::size_t room = 400);

} // namespace phasor
