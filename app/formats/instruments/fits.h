#pragma once

#include "app/formats/datasets.h"
#include "app/formats/lazy_library.h"
#include "app/formats/output.h"

#include <fitsio.h>

namespace phasor {

#define CFITSIO(symbol) PHASOR_LAZY(PHASOR_LIBRARY_CFITSIO, symbol)

/// An open FITS file, at one of its units.
class FitsFile {
public:
    /// At the unit that the options name, or the likeliest.
    FitsFile(const Input& input, const ReadOptions& options, Progress& progress);
    /// A new one.
    explicit FitsFile(const QString& path);
    ~FitsFile();
    Q_DISABLE_COPY_MOVE(FitsFile)

    /// Calls one of CFITSIO's functions with the file first and the status last. Throws on failure.
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        int status = 0;
        function(m_file, arguments..., &status);
        check(status);
    }
    static void check(int status);
    fitsfile* get() const { return m_file; }
    void close();

    /// A keyword's value, without its quotes; empty if it is absent.
    QString text(const QString& keyword) const;
    double number(const QString& keyword, double fallback = 0) const;
    bool isImage() const;
    /// The fastest first.
    std::vector<LONGLONG> sides() const;
    /// FITS counts its rows from the foot.
    bool runsUpwards() const { return text("ROWORDER") != "TOP-DOWN"; }

    int unit = 0; ///< counted from 1
    int units = 0;

private:
    decltype(&ffclos) m_close = CFITSIO(ffclos);
    fitsfile* m_file = nullptr;
};

/// A table's columns of single numbers, as they are laid out in its text. With one row, its columns
/// of many numbers are taken instead.
struct FitsColumns {
    explicit FitsColumns(const FitsFile& file);

    std::vector<int> numbers; ///< counted from 1
    LONGLONG length = 0;
    bool lieInOneRow = false;
};

/// CFITSIO's name for the type in memory.
int fitsTypeOf(SampleType type);

void writeFits(const Data& data, const Output& output, Progress& progress);

} // namespace phasor
