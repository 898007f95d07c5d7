#include "ui/dialogs/file_dialogs.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QSettings>
#include <QTreeView>

namespace phasor {
namespace {

constexpr const char* lastFolderKey = "folders/last";

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                            const std::function<void(const QStringList&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value(lastFolderKey).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->resize(860, 520);
    // Qt's own dialog, which stands in where the desktop has none, cuts sizes and dates short.
    if (const auto* details = dialog->findChild<QTreeView*>()) {
        details->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        details->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        details->header()->setStretchLastSection(false);
    }
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen] {
        const QStringList paths = dialog->selectedFiles();
        if (paths.isEmpty())
            return;
        const QString folder = QFileInfo(paths.first()).absolutePath();
        if (dialog->acceptMode() == QFileDialog::AcceptOpen || QFileInfo(folder).isWritable())
            QSettings().setValue(lastFolderKey, folder);
        chosen(paths);
    });
    return dialog;
}

std::function<void(const QStringList&)>
firstOnly(const std::function<void(const QString&)>& chosen) {
    return [chosen](const QStringList& paths) { chosen(paths.first()); };
}

} // namespace

QString nameFilterOf(const FileFormat& format) {
    return format.description + " (*." + format.extensions.join(" *.") + ')';
}

void askForFiles(QWidget* parent, const QString& title, const QString& nameFilter,
                 const std::function<void(const QStringList&)>& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::ExistingFiles, chosen);
    dialog->setNameFilter(nameFilter);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->open();
}

void askForFile(QWidget* parent, const QString& title, const QString& nameFilter,
                const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog =
        makeFileDialog(parent, title, QFileDialog::ExistingFile, firstOnly(chosen));
    dialog->setNameFilter(nameFilter);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::Directory, firstOnly(chosen));
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const std::vector<FileFormat>& formats,
                    const QString& suggestion, const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::AnyFile, firstOnly(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const FileFormat& format : formats)
        filters << nameFilterOf(format);
    dialog->setNameFilters(filters);
    const QString extension = QFileInfo(suggestion).suffix();
    for (const FileFormat& format : formats)
        if (format.extensions.contains(extension, Qt::CaseInsensitive))
            dialog->selectNameFilter(nameFilterOf(format));
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog, formats](const QString& filter) {
                         for (const FileFormat& format : formats)
                             if (nameFilterOf(format) == filter)
                                 dialog->setDefaultSuffix(format.extensions.first());
                     });
    dialog->open();
}

} // namespace phasor
