#include "app/formats/arrays/npy_file.h"

#include "app/data/limits.h"
#include "app/formats/bytes.h"
#include "app/formats/rounding.h"

#include <QFloat16>
#include <QRegularExpression>

namespace phasor {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

QString headerField(const QString& header, const QString& name, const QString& valuePattern) {
    const auto match =
        QRegularExpression("['\"]" + name + R"(['"]\s*:\s*)" + valuePattern).match(header);
    if (!match.hasMatch())
        throw damagedFile(".npy", Text::tr("its header has no valid '%1'", name));
    return match.captured(1);
}

} // namespace

NpyFile::NpyFile(const Input& input) : m_input(input) {
    const std::string_view bytes = input.bytes();
    if (!bytes.starts_with(npyMagic))
        throw Error("it is not a NumPy array; save one with numpy.save");
    checkFileHolds(12, bytes.size());
    const bool isShort = bytes[6] == 1;
    const std::size_t start = isShort ? 10 : 12;
    const std::size_t length = isShort ? loadAs<quint16>(&bytes[8]) : loadAs<quint32>(&bytes[8]);
    checkFileHolds(static_cast<double>(start + length), bytes.size());
    const QString header = toQString(bytes.substr(start, std::min<std::size_t>(length, 1 << 16)));

    parseDescriptor(headerField(header, "descr", R"(['"]?(\[|[^'"]*))"));
    parseShape(headerField(header, "shape", R"(\(([^)]*)\))"));
    m_fortran =
        headerField(header, "fortran_order", "(True|False)") == "True" && m_shape.size() > 1;

    double size = static_cast<double>(m_width) * (isComplex() ? 2 : 1);
    for (const std::size_t side : m_shape)
        size *= static_cast<double>(side);
    checkFileHolds(static_cast<double>(start + length) + size, bytes.size());
    m_data = bytes.substr(start + length, static_cast<std::size_t>(size));
}

NpyFile::NpyFile(const Input& numbers, const QString& descriptor, std::vector<std::size_t> shape,
                 bool isFortranOrder)
    : m_input(numbers), m_shape(std::move(shape)), m_fortran(isFortranOrder && m_shape.size() > 1) {
    parseDescriptor(descriptor);
    double size = static_cast<double>(m_width) * (isComplex() ? 2 : 1);
    for (const std::size_t side : m_shape)
        size *= static_cast<double>(side);
    if (size == 0)
        throw Error("the array is empty");
    checkFileHolds(size, numbers.bytes().size());
    m_data = numbers.bytes().substr(0, static_cast<std::size_t>(size));
}

void NpyFile::parseDescriptor(const QString& descriptor) {
    static const QRegularExpression numeric(R"(^([<>|=]?)(b1|[iu][1248]|f[248]|c8|c16)$)");
    const auto match = numeric.match(descriptor);
    if (!match.hasMatch())
        throw Error("the array holds %1 rather than plain numbers; convert it with astype(float) "
                    "and save it again",
                    descriptor == "[" ? Text::tr("records")
                                      : Text::tr("dtype '%1'", descriptor.left(20)));
    if (match.captured(1) == "<" || match.captured(1) == ">")
        m_order = match.captured(1) == "<" ? std::endian::little : std::endian::big;
    m_kind = match.captured(2).front().toLatin1();
    m_width = match.captured(2).mid(1).toUInt() / (isComplex() ? 2 : 1);
}

void NpyFile::parseShape(const QString& sides) {
    constexpr std::size_t mostAxes = 64;
    for (QString side : sides.split(',')) {
        side = side.remove('L').trimmed(); // Python 2 marked long integers.
        if (side.isEmpty())
            continue;
        bool valid = false;
        m_shape.push_back(side.toULongLong(&valid));
        if (!valid || m_shape.size() > mostAxes)
            throw damagedFile(".npy", Text::tr("its header has no valid '%1'", "shape"));
        if (m_shape.back() == 0)
            throw Error("the array is empty: its shape is (%1)", sides.left(60));
    }
}

SampleType NpyFile::sampleType() const {
    const bool isSigned = m_kind == 'i';
    if (m_width == 8)
        return SampleType::Float64;
    if (m_kind == 'f' || m_kind == 'c')
        return SampleType::Float32;
    if (m_width == 1)
        return isSigned ? SampleType::Int8 : SampleType::UInt8;
    if (m_width == 2)
        return isSigned ? SampleType::Int16 : SampleType::UInt16;
    return isSigned ? SampleType::Int32 : SampleType::UInt32;
}

void NpyFile::gather(std::size_t first, std::size_t step, std::span<double> out) const {
    const auto convert = [&]<class Stored>(Stored) {
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = static_cast<double>(
                loadAs<Stored>(m_data.data() + (first + i * step) * sizeof(Stored), m_order));
    };
    if (holdsWideIntegers() && m_kind == 'i')
        convert(std::int64_t{});
    else if (holdsWideIntegers())
        convert(std::uint64_t{});
    else if (m_kind == 'f' && m_width == 2)
        convert(qfloat16{});
    else
        withSampleType(sampleType(), convert);
}

bool NpyFile::store(std::size_t index, double value, char* copy) const {
    std::size_t clipped = 0;
    char* out = copy + (m_data.data() - m_input.bytes().data()) + index * m_width;
    if (holdsWideIntegers())
        storeAs<std::int64_t>(std::llround(std::clamp(value, m_kind == 'i' ? -9e18 : 0, 9e18)), out,
                              m_order);
    else if (m_kind == 'f' && m_width == 2)
        storeAs(qfloat16(static_cast<float>(value)), out, m_order);
    else if (m_kind == 'b')
        *out = value >= 0.5 ? 1 : 0;
    else
        withSampleType(sampleType(),
                       [&]<class T>(T) { storeAs(roundedTo<T>(value, clipped), out, m_order); });
    return clipped > 0;
}

std::size_t NpyFile::placeOf(std::size_t index) const {
    std::size_t place = m_fortran ? 0 : index;
    for (std::size_t axis = m_fortran ? m_shape.size() : 0; axis-- > 0; index /= m_shape[axis])
        place = place * m_shape[axis] + index % m_shape[axis];
    return place;
}

SeriesLayout::SeriesLayout(const NpyFile& file) : parts(file.isComplex() ? 2 : 1) {
    std::vector<std::size_t> sides = file.shape();
    std::erase(sides, 1);
    sides.resize(2, 1);
    length = std::max(sides[0], sides[1]);
    count = std::min(sides[0], sides[1]);
    isInterleaved = (sides[0] >= sides[1]) != file.isFortranOrder();
}

void NpyFile::copyTo(SampleType type, void* out) const {
    const bool isVerbatim = type == sampleType() && bytesPerSample(type) == m_width &&
                            !holdsWideIntegers() && !m_fortran && m_order == std::endian::native;
    if (isVerbatim) {
        constexpr std::size_t block = 1 << 23;
        for (std::size_t done = 0; done < m_data.size(); done += block) {
            const std::string_view part = m_data.substr(done, block);
            std::memcpy(static_cast<char*>(out) + done, part.data(), part.size());
            m_input.release(part);
        }
        return;
    }
    // One run of the last axis at a time. In Fortran order its elements lie `rows` apart.
    const std::size_t parts = isComplex() ? 2 : 1;
    const std::size_t length = m_fortran ? m_shape.back() : numberCount() / parts;
    const std::size_t rows = numberCount() / parts / length;
    const auto startOf = [&](std::size_t row) {
        std::size_t start = 0;
        for (std::size_t axis = m_fortran ? m_shape.size() - 1 : 0; axis-- > 0;) {
            start = start * m_shape[axis] + row % m_shape[axis];
            row /= m_shape[axis];
        }
        return start;
    };
    std::vector<double> buffer(4096);
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t done = 0; done < length; done += buffer.size())
            for (std::size_t part = 0; part < parts; ++part) {
                const std::span run(buffer.data(), std::min(buffer.size(), length - done));
                gather((startOf(row) + done * rows) * parts + part, rows * parts, run);
                withSampleType(type, [&]<class T>(T) {
                    T* to = static_cast<T*>(out) + (row * length + done) * parts + part;
                    for (std::size_t i = 0; i < run.size(); ++i)
                        to[i * parts] = static_cast<T>(run[i]);
                });
            }
    m_input.release(m_data);
}

void writeNpyHeader(AtomicFile& file, SampleType type, bool complex,
                    const std::vector<std::size_t>& shape) {
    std::string header = "{'descr': '";
    header += std::endian::native == std::endian::little ? '<' : '>';
    header += complex ? 'c' : numpyName(type)[0];
    header += std::to_string(bytesPerSample(type) * (complex ? 2 : 1));
    header += "', 'fortran_order': False, 'shape': (";
    for (const std::size_t side : shape)
        header += std::to_string(side) + ", ";
    header += "), }";
    // The elements start at a multiple of 64 bytes.
    std::string preamble = std::string(npyMagic) + std::string("\1\0\0\0", 4);
    header.append(63 - (preamble.size() + header.size()) % 64, ' ') += '\n';
    storeAs(static_cast<quint16>(header.size()), &preamble[8]);
    file.write(preamble + header);
}

} // namespace phasor
