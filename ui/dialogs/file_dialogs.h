#pragma once

#include "app/formats/write.h"

#include <QMessageBox>
#include <QStringList>
#include <QWidget>

#include <functional>

namespace phasor {

// These return at once, and call back only if the user chooses. They die with `parent`, and
// start in the folder that was last chosen.

void askForFiles(QWidget* parent, const QString& title, const QString& nameFilter,
                 const std::function<void(const QStringList&)>& chosen);
void askForFile(QWidget* parent, const QString& title, const QString& nameFilter,
                const std::function<void(const QString&)>& chosen);
void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& chosen);

/// The extension of `suggestion` picks the format at first. A bare name goes in the last folder.
/// The user is asked about replacing a file only once `isAllowed`, which tells them why not.
void askWhereToSave(QWidget* parent, const QString& title, const std::vector<FileFormat>& formats,
                    const QString& suggestion, const std::function<bool(const QString&)>& isAllowed,
                    const std::function<void(const QString&)>& chosen);

/// "PNG picture (*.png)".
QString nameFilterOf(const FileFormat& format);

/// A box of plain text with a Cancel button, which deletes itself when it closes.
QMessageBox* makeQuestionBox(QWidget* parent, const QString& title, const QString& text,
                             QMessageBox::StandardButtons others = {});

/// The newest first.
QStringList recentFiles();
/// An empty path is ignored.
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace phasor
