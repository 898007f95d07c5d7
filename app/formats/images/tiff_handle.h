#pragma once

#include <QIODevice>
#include <tiffio.h>

namespace phasor {

/// An open TIFF on a device, which keeps libtiff's messages off the terminal.
class TiffHandle {
public:
    /// `mode` is TIFFOpen's. On failure get() is null.
    TiffHandle(QIODevice& device, const char* mode);
    ~TiffHandle();
    Q_DISABLE_COPY_MOVE(TiffHandle)

    TIFF* get() const { return m_tiff; }
    const QString& lastError() const { return m_error; }

    /// A tag of the current directory, or `fallback` if it is absent.
    template <class T>
    T field(ttag_t tag, T fallback = {}) const {
        TIFFGetField(m_tiff, tag, &fallback);
        return fallback;
    }

private:
    TIFF* m_tiff = nullptr;
    QString m_error;
};

} // namespace phasor
