#include "ui/dialogs/file_dialogs.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>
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

void askIfTaken(QWidget* parent, const QString& path,
                const std::function<void(const QString&)>& chosen) {
    if (!QFileInfo::exists(path)) {
        chosen(path);
        return;
    }
    auto* box = makeQuestionBox(parent, Text::tr("File Exists"),
                                Text::tr("%1 already exists.", QFileInfo(path).fileName()));
    QPushButton* replace = box->addButton(Text::tr("&Replace"), QMessageBox::DestructiveRole);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box, &QDialog::finished, parent, [=] {
        if (box->clickedButton() == replace)
            chosen(path);
    });
    box->open();
}

constexpr const char* recentFilesKey = "files/recent";
constexpr int mostRecentFiles = 10;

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
                    const QString& suggestion, const std::function<bool(const QString&)>& isAllowed,
                    const std::function<void(const QString&)>& chosen) {
    // The ending is added here, as the question of replacing is about the whole name.
    const auto ending = std::make_shared<QString>(QFileInfo(suggestion).suffix());
    const auto withEnding = [=](const QString& path) {
        if (const QString whole = QFileInfo(path).suffix().isEmpty() ? path + '.' + *ending : path;
            isAllowed(whole))
            askIfTaken(parent, whole, chosen);
    };
    QFileDialog* dialog =
        makeFileDialog(parent, title, QFileDialog::AnyFile, firstOnly(withEnding));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    QStringList filters;
    for (const FileFormat& format : formats)
        filters << nameFilterOf(format);
    dialog->setNameFilters(filters);
    for (const FileFormat& format : formats)
        if (format.extensions.contains(*ending, Qt::CaseInsensitive))
            dialog->selectNameFilter(nameFilterOf(format));
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [ending, formats](const QString& filter) {
                         for (const FileFormat& format : formats)
                             if (nameFilterOf(format) == filter)
                                 *ending = format.extensions.first();
                     });
    dialog->open();
}

QMessageBox* makeQuestionBox(QWidget* parent, const QString& title, const QString& text,
                             QMessageBox::StandardButtons others) {
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, title, text, others | QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

QStringList recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

void addRecentFile(const QString& path) {
    if (path.isEmpty())
        return;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentFilesKey, paths.mid(0, mostRecentFiles));
}

void clearRecentFiles() {
    QSettings().remove(recentFilesKey);
}

} // namespace phasor
