#pragma once

#include "app/formats/format.h"
#include "app/formats/output.h"

#include <bit>
#include <span>
#include <vector>

namespace phasor {

class AtomicFile;

/// A parsed .npy file. It refers to its Input, which must outlive it.
class NpyFile {
public:
    explicit NpyFile(const Input& input);
    /// For bare numbers, of a type as NumPy describes it, such as "<f8".
    NpyFile(const Input& numbers, const QString& descriptor, std::vector<std::size_t> shape,
            bool isFortranOrder);

    const std::vector<std::size_t>& shape() const { return m_shape; }
    bool isComplex() const { return m_kind == 'c'; }
    /// Real numbers in the array: two for each complex element.
    std::size_t numberCount() const { return m_data.size() / m_width; }
    /// The narrowest type that holds the numbers; 64-bit integers give Float64.
    SampleType sampleType() const;
    bool holdsWideIntegers() const { return (m_kind == 'i' || m_kind == 'u') && m_width == 8; }

    /// Converts all the numbers to `type`, in C order.
    void copyTo(SampleType type, void* out) const;

    /// Converts `out.size()` numbers, `step` apart in the file's own order.
    void gather(std::size_t first, std::size_t step, std::span<double> out) const;
    /// The reverse of gather(), for one number, in a copy of the file's bytes. Returns whether it
    /// was clipped.
    bool store(std::size_t index, double value, char* copy) const;
    /// Where number `index` in C order stands in the file's own order.
    std::size_t placeOf(std::size_t index) const;
    bool isFortranOrder() const { return m_fortran; }

private:
    void parseDescriptor(const QString& descriptor);
    void parseShape(const QString& sides);

    const Input& m_input;
    std::string_view m_data;
    std::vector<std::size_t> m_shape;
    char m_kind = 'f';
    std::size_t m_width = 0; ///< bytes in one real number
    std::endian m_order = std::endian::native;
    bool m_fortran = false;
};

/// Starts a .npy file; the elements follow in C order and native byte order.
void writeNpyHeader(AtomicFile& file, SampleType type, bool complex,
                    const std::vector<std::size_t>& shape);

/// What a file says of an array beside its numbers.
struct ArrayContext {
    QString name;              ///< of its channels
    std::vector<double> times; ///< of its samples, if known
    QString timeUnit;
    bool isSignal = false; ///< whatever its shape suggests
};

/// A vector, or a matrix with a side of 4 or less, is a signal; larger arrays are images.
Data dataFromArray(const NpyFile& file, const ArrayContext& context, const ReadOptions& options,
                   Progress& progress);

/// Where a vector's or a matrix's series lie, along its longer side.
struct SeriesLayout {
    explicit SeriesLayout(const NpyFile& file);

    /// Of a series' first number; `part` is 1 for the imaginary parts.
    std::size_t startOf(std::size_t series, std::size_t part) const {
        return (isInterleaved ? series : series * length) * parts + part;
    }
    std::size_t step() const { return (isInterleaved ? count : 1) * parts; }

    std::size_t length = 0;
    std::size_t count = 0;
    std::size_t parts = 1;
    bool isInterleaved = false;
};

/// Made from an array, a result has its shape, type and order. Otherwise an image has the shape
/// ([pages,] height, width[, channels]), and a signal (samples[, channels]).
void writeNpyData(const Data& data, const Output& output, Progress& progress);

} // namespace phasor
