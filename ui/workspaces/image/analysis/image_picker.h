#pragma once

#include "app/analysis/job.h"
#include "app/data/image.h"

#include <QComboBox>

namespace phasor {

class Workspace;

/// Gives an image on the worker. It holds values only, so it may outlive any window.
using ImageLoader = std::function<Image(Job&)>;

/// A tab's result, with its filters as they are now.
ImageLoader resultLoader(const Workspace& workspace);

/// Chooses an image among the open tabs, or a file.
class ImagePicker : public QComboBox {
    Q_OBJECT

public:
    explicit ImagePicker(const Workspace& workspace);

    /// Empty until one has been chosen.
    ImageLoader loader() const;
    void addFile(const QString& path);

signals:
    void chosen();

private:
    void askForFile();

    std::vector<ImageLoader> m_loaders;
    int m_lastChosen = -1;
    QString m_folder;
};

} // namespace phasor
