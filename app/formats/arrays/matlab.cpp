#include "app/data/limits.h"
#include "app/formats/arrays/bundle.h"
#include "app/formats/bytes.h"
#include "app/formats/format.h"
#include "app/formats/lazy_library.h"
#include "app/formats/text/encoding.h"

#include <matio.h>

namespace phasor {
namespace {

#define MATIO(symbol) PHASOR_LAZY(PHASOR_LIBRARY_MATIO, symbol)

constexpr std::size_t headerSize = 128;

using Variable = std::shared_ptr<matvar_t>;

/// Empty for text, cells, sparse matrices and the like.
QString descriptorOf(const matvar_t& variable) {
    static const QMap<int, QString> descriptors{
        {MAT_C_DOUBLE, "f8"}, {MAT_C_SINGLE, "f4"}, {MAT_C_INT8, "i1"},  {MAT_C_UINT8, "u1"},
        {MAT_C_INT16, "i2"},  {MAT_C_UINT16, "u2"}, {MAT_C_INT32, "i4"}, {MAT_C_UINT32, "u4"},
        {MAT_C_INT64, "i8"},  {MAT_C_UINT64, "u8"}};
    return descriptors.value(variable.class_type);
}

std::shared_ptr<const LoadedArray> loadVariable(const matvar_t& variable,
                                                const std::vector<std::size_t>& shape) {
    const auto partAt = [&](const void* numbers) {
        return std::make_shared<const LoadedArray>(
            QByteArray::fromRawData(static_cast<const char*>(numbers),
                                    static_cast<qsizetype>(variable.nbytes)),
            descriptorOf(variable), shape, true);
    };
    if (variable.isComplex == 0)
        return partAt(variable.data);
    const auto& split = *static_cast<const mat_complex_split_t*>(variable.data);
    const std::array parts{partAt(split.Re), partAt(split.Im)};
    std::vector<double> values(parts[0]->file.numberCount());
    checkFreeMemory(16.0 * static_cast<double>(values.size()));
    QByteArray pairs(16 * std::ssize(values), 0);
    for (const std::size_t part : {0, 1}) {
        parts[part]->file.gather(0, 1, values);
        for (std::size_t i = 0; i < values.size(); ++i)
            storeAs(values[i], pairs.data() + 16 * i + 8 * part, std::endian::native);
    }
    return std::make_shared<const LoadedArray>(pairs, "c16", shape, true);
}

/// `owner` keeps the variable, which may be a part of it, alive.
void addVariables(const Variable& owner, matvar_t* variable, const QString& name, int depth,
                  std::vector<StoredArray>& arrays) {
    checkNesting(depth);
    if (variable == nullptr || variable->data == nullptr || variable->dims == nullptr)
        return;
    StoredArray array{name, {variable->dims, variable->dims + variable->rank}};
    const bool isCell = variable->class_type == MAT_C_CELL;
    const std::size_t fields = isCell ? 1
                               : variable->class_type == MAT_C_STRUCT
                                   ? MATIO(Mat_VarGetNumberOfFields)(variable)
                                   : 0;
    const std::span parts(static_cast<matvar_t**>(variable->data),
                          fields > 0 ? variable->nbytes / sizeof(matvar_t*) : 0);
    for (std::size_t i = 0; fields > 0 && i < parts.size(); ++i) {
        const QString element = parts.size() > fields || isCell
                                    ? QString(isCell ? "{%1}" : "(%1)").arg(i / fields + 1)
                                    : QString();
        addVariables(owner, parts[i],
                     name + element +
                         (isCell ? QString()
                                 : '.' + decodeText(MATIO(Mat_VarGetStructFieldnames)(
                                             variable)[i % fields])),
                     depth + 1, arrays);
    }
    if (descriptorOf(*variable).isEmpty() || array.size() == 0)
        return;
    array.load = [owner, variable, shape = array.shape] { return loadVariable(*variable, shape); };
    arrays.push_back(std::move(array));
}

Data readMatlab(const Input& input, const ReadOptions& options, Progress& progress) {
    if (input.has("MATLAB") && input.bytes().size() < headerSize)
        throw damagedFile("MATLAB", Text::tr("it ends within its header"));
    if (input.has("\x89HDF", 512))
        return readHdf5(input, options, progress);
    // The library would follow the links of an HDF5 file that lay anywhere else.
    if (input.has("\0\2IM", 124) || input.has("\2\0MI", 124))
        throw damagedFile("MATLAB", Text::tr("it lacks its HDF5 part"));
    MATIO(Mat_LogInitFunc)("phasor", [](int, char*) {});
    const std::unique_ptr<mat_t, int (*)(mat_t*)> file(
        MATIO(Mat_Open)(input.localFile().constData(), MAT_ACC_RDONLY), MATIO(Mat_Close));
    if (!file)
        throw damagedFile("MATLAB", Text::tr("its header is not valid"));
    std::vector<StoredArray> arrays;
    while (const Variable variable{MATIO(Mat_VarReadNextInfo)(file.get()), MATIO(Mat_VarFree)}) {
        progress.checkCancelled();
        if (variable->name == nullptr || *variable->name == 0 || variable->dims == nullptr)
            continue;
        const double count =
            StoredArray{{}, {variable->dims, variable->dims + variable->rank}}.size();
        checkSampleCount(count);
        checkFreeMemory(
            std::max(8 * count, static_cast<double>(MATIO(Mat_VarGetSize)(variable.get()))));
        if (MATIO(Mat_VarReadDataAll)(file.get(), variable.get()) != 0 &&
            !descriptorOf(*variable).isEmpty())
            throw damagedFile("MATLAB",
                              Text::tr("'%1' cannot be read", decodeText(variable->name)));
        addVariables(variable, variable.get(), decodeText(variable->name), 0, arrays);
    }
    return readVariables(arrays, options, progress);
}

/// Version 4 has no signature.
Claim claimMatlab(const Input& input, const ReadOptions& /*options*/) {
    if ((input.has("MATLAB") && (input.has("IM", 126) || input.has("MI", 126))) ||
        (input.has(" MAT-file", 10) && input.bytes().size() < headerSize))
        return Claim::Signature;
    return input.extension() == "mat" && !looksLikeText(input.bytes()) ? Claim::Likely
                                                                       : Claim::None;
}

} // namespace

Data readVariables(const std::vector<StoredArray>& arrays, const ReadOptions& options,
                   Progress& progress) {
    if (arrays.empty())
        throw Error(
            "it holds no full array of numbers; save a table or a timetable with writetable, "
            "and a sparse matrix as full(A)");
    return readBundle(arrays, {}, options, progress);
}

extern const Format matlabFormat{
    PHASOR_LABEL("MATLAB"),    "mat", 0, claimMatlab, readMatlab, nullptr, "", 0,
    describing<describeBundle>};

} // namespace phasor
