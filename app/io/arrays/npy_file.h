#pragma once

#include "app/data/sample_type.h"
#include "app/io/input.h"

#include <bit>
#include <span>
#include <vector>

namespace phasor {

class AtomicFile;

/// A parsed .npy file. It refers to its Input, which must outlive it.
class NpyFile {
public:
    explicit NpyFile(const Input& input);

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

} // namespace phasor
