#include "app/document/project/recovery.h"

#include "app/document/project/project.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace phasor {
namespace {

QDir recoveryRoot() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

/// Only the death of its owner makes a lock stale, never its age.
bool takeLock(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

} // namespace

RecoveryFolder::RecoveryFolder()
    : m_folder(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128))),
      m_lock(m_folder + ".lock") {
    // A failure here shows as the error of the first autosave.
    if (recoveryRoot().mkpath(".") && takeLock(m_lock))
        QDir().mkdir(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

RecoveryFolder::~RecoveryFolder() {
    QDir(m_folder).removeRecursively();
}

QString RecoveryFolder::newPath() {
    return QDir(m_folder).filePath(QString::number(++m_count) + '.' + projectExtension);
}

QStringList RecoveryFolder::claimAbandoned() {
    QStringList projects;
    for (const QFileInfo& folder :
         recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        auto lock = std::make_unique<QLockFile>(folder.filePath() + ".lock");
        if (!takeLock(*lock))
            continue;
        QDir abandoned(folder.filePath());
        const QFileInfoList files = abandoned.entryInfoList(
            {QString("*.") + projectExtension}, QDir::Files, QDir::Time | QDir::Reversed);
        for (const QFileInfo& file : files)
            projects << file.filePath();
        if (files.isEmpty())
            abandoned.removeRecursively();
        else
            m_claims.push_back(std::move(lock));
    }
    return projects;
}

} // namespace phasor
