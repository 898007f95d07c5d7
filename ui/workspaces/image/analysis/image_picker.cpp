#include "ui/workspaces/image/analysis/image_picker.h"

#include "app/analysis/apply.h"
#include "app/io/read.h"
#include "ui/workspaces/workspace.h"

#include <QFileDialog>
#include <QFileInfo>

namespace phasor {

ImageLoader resultLoader(const Workspace& workspace) {
    // A dialog asks for the same result many times over.
    return [source = workspace.document().source(), recipe = workspace.document().recipe(),
            kept = std::make_shared<std::optional<Image>>()](Job& job) {
        if (!*kept)
            *kept = std::get<Image>(applyRecipe(recipe, source->data, job));
        return **kept;
    };
}

ImagePicker::ImagePicker(const Workspace& workspace)
    : m_folder(QFileInfo(workspace.document().source()->path).path()) {
    setAccessibleName(tr("Second image"));
    setToolTip(tr("An open tab, with its filters applied, or a file"));
    setPlaceholderText(tr("Choose…"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(20);
    for (const Workspace* other : workspace.window()->findChildren<Workspace*>()) {
        if (other != &workspace && other->document().kind() == Kind::Image) {
            addItem(other->document().title());
            m_loaders.push_back(resultLoader(*other));
        }
    }
    m_lastChosen = count() == 1 ? 0 : -1;
    addItem(tr("This image itself"));
    m_loaders.push_back(resultLoader(workspace));
    addItem(tr("A file…"));
    setCurrentIndex(m_lastChosen);
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index == count() - 1) {
            setCurrentIndex(m_lastChosen);
            askForFile();
        } else {
            m_lastChosen = index;
            emit chosen();
        }
    });
}

ImageLoader ImagePicker::loader() const {
    return m_lastChosen < 0 ? ImageLoader() : m_loaders[m_lastChosen];
}

void ImagePicker::addFile(const QString& path) {
    m_lastChosen = count() - 1;
    insertItem(m_lastChosen, QFileInfo(path).fileName());
    setCurrentIndex(m_lastChosen);
    m_loaders.emplace_back([path](Job& job) {
        const Source source = readSource(path, {.kind = Kind::Image}, job);
        for (const QString& warning : source.warnings)
            job.warn(warning);
        return std::get<Image>(source.data);
    });
    emit chosen();
}

void ImagePicker::askForFile() {
    auto* dialog = new QFileDialog(this, tr("Choose an Image"), m_folder, openFileFilter());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &ImagePicker::addFile);
    dialog->open();
}

} // namespace phasor
