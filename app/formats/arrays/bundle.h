#pragma once

#include "app/formats/arrays/npy_file.h"

#include <QVariantMap>

namespace phasor {

// Files that hold many named arrays: MATLAB's, HDF5 and .npz.

struct LoadedArray {
    /// A whole .npy file.
    explicit LoadedArray(const QByteArray& npy) : input(npy), file(input) {}
    LoadedArray(const QByteArray& numbers, const QString& descriptor,
                const std::vector<std::size_t>& shape, bool isFortranOrder)
        : input(numbers), file(input, descriptor, shape, isFortranOrder) {}

    Input input;
    NpyFile file;
};

struct StoredArray {
    QString name; ///< with its groups or structures before it, divided by '/' or '.'
    std::vector<std::size_t> shape;
    std::function<std::shared_ptr<const LoadedArray>()> load;
    QVariantMap attributes; ///< numbers and texts

    double size() const;
};

/// Reads the likeliest array, with the rate or the times that are stored beside it. `notes` are the
/// attributes of the groups, by their full names.
Data readBundle(const std::vector<StoredArray>& arrays, const QVariantMap& notes,
                const ReadOptions& options, Progress& progress);

/// Names what a result lacks of such a file.
Metadata describeBundle(const Input& input);

/// MATLAB 7.3 is HDF5 too, with the axes in the opposite order.
Data readHdf5(const Input& input, const ReadOptions& options, Progress& progress);

/// As readBundle(), for a MATLAB file of any version.
Data readVariables(const std::vector<StoredArray>& arrays, const ReadOptions& options,
                   Progress& progress);

} // namespace phasor
