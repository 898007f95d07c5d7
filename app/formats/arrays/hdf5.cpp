#include "app/data/limits.h"
#include "app/formats/arrays/bundle.h"
#include "app/formats/format.h"
#include "app/formats/lazy_library.h"
#include "app/formats/text/encoding.h"

#include <QScopeGuard>

#include <hdf5.h>
#include <mutex>

namespace phasor {
namespace {

#define H5(symbol) PHASOR_LAZY(PHASOR_LIBRARY_HDF5, symbol)

/// Any of the library's objects, which is closed with its last copy.
class H5Object {
public:
    explicit H5Object(hid_t id)
        : m_id(new hid_t(id), [](const hid_t* own) {
              if (*own > 0)
                  H5(H5Idec_ref)(*own);
              delete own;
          }) {}
    operator hid_t() const { return *m_id; } // NOLINT(google-explicit-constructor)

private:
    std::shared_ptr<const hid_t> m_id;
};

hid_t doubleType() {
    return *H5(H5T_NATIVE_DOUBLE_g);
}
bool isNumeric(hid_t type) {
    return H5(H5Tget_class)(type) == H5T_INTEGER || H5(H5Tget_class)(type) == H5T_FLOAT;
}

/// A number, a few numbers or a text; otherwise nothing.
QVariant valueOfAttribute(hid_t attribute) {
    const H5Object type(H5(H5Aget_type)(attribute));
    const hssize_t count = H5(H5Sget_simple_extent_npoints)(H5Object(H5(H5Aget_space)(attribute)));
    if (std::array<double, 4> numbers{}; isNumeric(type) && count > 0 && count <= 4 &&
                                         H5(H5Aread)(attribute, doubleType(), numbers.data()) >= 0)
        return count == 1 ? QVariant(numbers[0])
                          : QVariantList(numbers.begin(), numbers.begin() + count);
    if (H5(H5Tget_class)(type) != H5T_STRING || count != 1 || H5(H5Tget_size)(type) > 4096)
        return {};
    if (H5(H5Tis_variable_str)(type) <= 0) {
        QByteArray text(static_cast<qsizetype>(H5(H5Tget_size)(type)), 0);
        H5(H5Aread)(attribute, type, text.data());
        return decodeText(text.constData());
    }
    char* text = nullptr;
    const auto cleanUp = qScopeGuard([&] { H5(H5free_memory)(text); });
    return H5(H5Aread)(attribute, type, static_cast<void*>(&text)) >= 0 && text != nullptr
               ? decodeText(text)
               : QVariant();
}

QVariantMap attributesOf(hid_t object) {
    QVariantMap attributes;
    H5(H5Aiterate2)
    (
        object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr,
        [](hid_t owner, const char* name, const H5A_info_t*, void* all) -> herr_t {
            static_cast<QVariantMap*>(all)->insert(
                decodeText(name),
                valueOfAttribute(H5Object(H5(H5Aopen)(owner, name, H5P_DEFAULT))));
            return 0;
        },
        &attributes);
    return attributes;
}

/// How numbers are to lie in memory.
struct MemoryType {
    H5Object type;
    QString descriptor;
};

MemoryType plainType(hid_t stored) {
    const std::size_t size = H5(H5Tget_size)(stored);
    if (H5(H5Tget_class)(stored) == H5T_INTEGER && (size == 1 || size == 2 || size == 4))
        return {H5Object(H5(H5Tget_native_type)(stored, H5T_DIR_ASCEND)),
                QString(H5(H5Tget_sign)(stored) == H5T_SGN_NONE ? "=u%1" : "=i%1").arg(size)};
    const bool isSingle = H5(H5Tget_class)(stored) == H5T_FLOAT && size <= 4;
    return {H5Object(H5(H5Tcopy)(isSingle ? *H5(H5T_NATIVE_FLOAT_g) : doubleType())),
            isSingle ? "=f4" : "=f8"};
}

/// One field of a table, or the two parts of a complex number.
MemoryType fieldsType(const QByteArrayList& names) {
    const H5Object type(H5(H5Tcreate)(H5T_COMPOUND, sizeof(double) * names.size()));
    for (qsizetype i = 0; i < names.size(); ++i)
        H5(H5Tinsert)(type, names[i].constData(), sizeof(double) * i, doubleType());
    return {type, names.size() == 2 ? "=c16" : "=f8"};
}

QByteArrayList numericFields(hid_t type) {
    QByteArrayList names;
    for (int i = 0; H5(H5Tget_class)(type) == H5T_COMPOUND && i < H5(H5Tget_nmembers)(type); ++i) {
        char* name = H5(H5Tget_member_name)(type, i);
        if (isNumeric(H5Object(H5(H5Tget_member_type)(type, i))))
            names << name;
        H5(H5free_memory)(name);
    }
    return names;
}

bool liesElsewhere(hid_t dataset) {
    const H5Object creation(H5(H5Dget_create_plist)(dataset));
    return H5(H5Pget_layout)(creation) == H5D_VIRTUAL || H5(H5Pget_external_count)(creation) > 0;
}

/// Adds to a list of names. Only hard links are followed: the others may lead out of the file.
herr_t noteHardLink(hid_t /*group*/, const char* name, const H5L_info_t* link, void* names) {
    if (link->type == H5L_TYPE_HARD && !QByteArrayView(name).startsWith("#subsystem#") &&
        !QByteArrayView(name).startsWith("#refs#"))
        static_cast<QByteArrayList*>(names)->append(name);
    return 0;
}

/// A slab at a time, so that it can be cancelled.
QByteArray numbersOf(hid_t dataset, const MemoryType& memory, std::vector<hsize_t> sides,
                     const Progress& progress) {
    if (liesElsewhere(dataset))
        throw Error("its numbers lie in other files, which Phasor does not follow; gather them "
                    "with h5repack -l CONTI");
    const H5Object space(H5(H5Dget_space)(dataset));
    const double size = static_cast<double>(H5(H5Sget_simple_extent_npoints)(space)) *
                        static_cast<double>(H5(H5Tget_size)(memory.type));
    checkFreeMemory(2 * size);
    QByteArray bytes(static_cast<qsizetype>(size), 0);
    const hsize_t rows = sides.empty() ? 1 : sides[0];
    const hsize_t rowBytes = bytes.size() / rows;
    const hsize_t atOnce = 1 + (64 << 20) / rowBytes;
    std::vector<hsize_t> start(std::max<std::size_t>(sides.size(), 1));
    for (; start[0] < rows; start[0] += atOnce) {
        progress.report(static_cast<double>(start[0]) / static_cast<double>(rows));
        if (!sides.empty()) {
            sides[0] = std::min(atOnce, rows - start[0]);
            H5(H5Sselect_hyperslab)
            (space, H5S_SELECT_SET, start.data(), nullptr, sides.data(), nullptr);
        }
        const H5Object slab(
            H5(H5Screate_simple)(static_cast<int>(sides.size()), sides.data(), nullptr));
        if (H5(H5Dread)(dataset, memory.type, slab, space, H5P_DEFAULT,
                        bytes.data() + start[0] * rowBytes) < 0)
            throw Error("the data set is damaged, or packed in a way that needs a plug-in; repack "
                        "it with h5repack -f GZIP=4");
    }
    return bytes;
}

void addArrays(const H5Object& dataset, const QString& name, bool isMatlab,
               const Progress& progress, std::vector<StoredArray>& arrays) {
    const H5Object type(H5(H5Dget_type)(dataset));
    const H5Object space(H5(H5Dget_space)(dataset));
    const QVariantMap attributes = attributesOf(dataset);
    if (H5(H5Sget_simple_extent_npoints)(space) <= 0 ||
        attributes.value("MATLAB_class") == "char" || attributes.contains("MATLAB_empty") ||
        attributes.contains("MATLAB_object_decode"))
        return;
    std::vector<hsize_t> sides(std::max(0, H5(H5Sget_simple_extent_ndims)(space)));
    H5(H5Sget_simple_extent_dims)(space, sides.data(), nullptr);
    std::vector<std::size_t> shape(sides.begin(), sides.end());
    if (isMatlab)
        std::ranges::reverse(shape);
    const auto add = [&](const QString& own, const MemoryType& memory) {
        arrays.push_back({own, shape,
                          [=, &progress] {
                              return std::make_shared<const LoadedArray>(
                                  numbersOf(dataset, memory, sides, progress), memory.descriptor,
                                  shape, isMatlab);
                          },
                          attributes});
    };
    const QByteArrayList fields = numericFields(type);
    if (isNumeric(type))
        add(name, plainType(type));
    else if (QByteArrayList{"r i", "real imag", "re im"}.contains(fields.join(' ')))
        add(name, fieldsType(fields));
    else
        for (const QByteArray& field : fields)
            add(name + '/' + decodeText(viewOf(field)), fieldsType({field}));
}

/// MATLAB keeps the elements of cells and of structures' arrays apart, and refers to them. Such
/// references cannot lead out of the file.
void addReferred(const H5Object& holder, const QString& name, int depth, const Progress& progress,
                 std::vector<StoredArray>& arrays) {
    constexpr std::size_t mostArrays = 10'000;
    checkNesting(depth);
    progress.checkCancelled();
    if (H5(H5Iget_type)(holder) == H5I_GROUP) {
        if (attributesOf(holder).contains("MATLAB_sparse"))
            return;
        QByteArrayList fields;
        H5(H5Literate)(holder, H5_INDEX_NAME, H5_ITER_INC, nullptr, noteHardLink, &fields);
        for (const QByteArray& field : std::as_const(fields))
            addReferred(H5Object(H5(H5Oopen)(holder, field.constData(), H5P_DEFAULT)),
                        name + (depth > 0 ? "." : "") + decodeText(viewOf(field)), depth + 1,
                        progress, arrays);
        return;
    }
    if (H5(H5Iget_type)(holder) != H5I_DATASET)
        return;
    if (H5(H5Tget_class)(H5Object(H5(H5Dget_type)(holder))) != H5T_REFERENCE) {
        addArrays(holder, name, true, progress, arrays);
        return;
    }
    const hssize_t count = H5(H5Sget_simple_extent_npoints)(H5Object(H5(H5Dget_space)(holder)));
    if (count <= 0 || static_cast<std::size_t>(count) > mostArrays || liesElsewhere(holder))
        return;
    std::vector<hobj_ref_t> references(count);
    if (H5(H5Dread)(holder, *H5(H5T_STD_REF_OBJ_g), H5S_ALL, H5S_ALL, H5P_DEFAULT,
                    references.data()) < 0)
        return;
    const QString brackets = attributesOf(holder).value("MATLAB_class") == "cell" ? "{%1}" : "(%1)";
    for (std::size_t index = 0; index < references.size() && arrays.size() < mostArrays; ++index)
        addReferred(
            H5Object(H5(H5Rdereference2)(holder, H5P_DEFAULT, H5R_OBJECT, &references[index])),
            name + brackets.arg(index + 1), depth + 1, progress, arrays);
}

bool isHdf5(const Input& input) {
    return !input.has("MATLAB") &&
           std::ranges::any_of(std::array{0, 512, 1024, 2048},
                               [&](int start) { return input.has("\x89HDF\r\n", start); });
}

} // namespace

Data readHdf5(const Input& input, const ReadOptions& options, Progress& progress) {
    static std::mutex library; // which is not always built for several threads
    const std::scoped_lock lock(library);
    H5(H5open)();
    H5(H5Eset_auto2)(H5E_DEFAULT, nullptr, nullptr);
    H5(H5PLset_loading_state)(0);
    const H5Object access(H5(H5Pcreate)(*H5(H5P_CLS_FILE_ACCESS_ID_g)));
    H5(H5Pset_file_locking)(access, false, true);
    constexpr unsigned readOnly = 0;
    const H5Object file(H5(H5Fopen)(input.localFile().constData(), readOnly, access));
    QByteArrayList names{"."};
    if (file < 0 || H5(H5Lvisit)(file, H5_INDEX_NAME, H5_ITER_INC, noteHardLink, &names) < 0)
        throw damagedFile("HDF5", Text::tr("its groups cannot be read"));
    std::vector<StoredArray> arrays;
    if (input.has("MATLAB")) {
        addReferred(H5Object(H5(H5Oopen)(file, ".", H5P_DEFAULT)), {}, 0, progress, arrays);
        return readVariables(arrays, options, progress);
    }
    QVariantMap notes;
    for (const QByteArray& name : std::as_const(names)) {
        progress.checkCancelled();
        const H5Object object(H5(H5Oopen)(file, name.constData(), H5P_DEFAULT));
        const QString shown = decodeText(viewOf(name));
        if (H5(H5Iget_type)(object) == H5I_DATASET) {
            addArrays(object, shown, false, progress, arrays);
            continue;
        }
        const QVariantMap attributes = attributesOf(object);
        for (const auto& [key, value] : attributes.asKeyValueRange())
            notes[name == "." ? key : shown + '/' + key] = value;
    }
    return readBundle(arrays, notes, options, progress);
}

extern const Format hdf5Format{PHASOR_LABEL("HDF5"), "h5 hdf5", 0,
                               bySignature<isHdf5>,  readHdf5,  nullptr,
                               "hdf nc nwb emd",     0,         describing<describeBundle>};

} // namespace phasor
