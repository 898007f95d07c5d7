#include "app/document/output_names.h"

#include "app/document/project/project.h"
#include "app/formats/fingerprint.h"
#include "app/formats/signals/sigmf.h"

#include <QDir>
#include <QStandardPaths>

namespace phasor {
namespace {

/// An empty file of this name records a result. It goes by content, so a folder may be moved.
QString recordPathOf(const QString& output, const QString& origin) {
    const QString file = std::ranges::min(withSigmfPartner(output));
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/results/" +
           fingerprintOfText(
               QStringList{origin, QFileInfo(file).fileName(), fingerprintOf(file)}.join('\n'));
}

bool isOwnResult(const QString& output, const QString& origin) {
    return QFileInfo(output).isFile() && QFileInfo::exists(recordPathOf(output, origin));
}

bool isFreeName(const QString& output) {
    return std::ranges::none_of(withSigmfPartner(output), [](const QString& path) {
        return QFileInfo::exists(path) || QFileInfo(path).isSymLink();
    });
}

QString lockPathOf(const QFileInfo& wanted) {
    // Without case, as some file systems compare names.
    return wanted.dir().filePath(".phasor-" +
                                 fingerprintOfText(wanted.completeBaseName().toLower()) + ".lock");
}

} // namespace

Inputs::Inputs(const QStringList& paths) {
    for (const QString& path : paths)
        m_files << filesBehind(path);
}

void Inputs::checkSparedBy(const QString& output) const {
    for (const QString& written : withSigmfPartner(output)) {
        const QFileInfo target(written);
        if (written == "-" || !target.exists())
            continue;
        for (const QString& input : m_files) {
            std::error_code missing;
            if (std::filesystem::equivalent(target.filesystemFilePath(),
                                            QFileInfo(input).filesystemFilePath(), missing))
                throw UsageError("%1: this is an input or is open in a tab, and such files are "
                                 "never overwritten. Choose another name or folder",
                                 written);
        }
    }
}

PickedName::PickedName(const QString& wanted, const QString& origin, const QString& hint,
                       bool isContested)
    : m_origin(origin), m_lock(lockPathOf(QFileInfo(wanted))) {
    // Only the death of its owner makes a lock stale. Where none can be made, the write fails too.
    m_lock.setStaleLockTime(0);
    m_lock.lock();

    const QFileInfo file(wanted);
    const auto coded = [&](int attempt) {
        const QString code = fingerprintOfText(origin + QString(attempt, '+')).left(6);
        return file.dir().filePath(
            QStringList{file.completeBaseName(), hint.left(40), code}.join('-') + '.' +
            file.suffix());
    };
    if (!isOwnResult(coded(0), origin) &&
        (isOwnResult(wanted, origin) || (!isContested && isFreeName(wanted)))) {
        m_path = wanted;
        return;
    }
    for (int attempt = 0; m_path.isEmpty(); ++attempt)
        if (isOwnResult(coded(attempt), origin) || isFreeName(coded(attempt)))
            m_path = coded(attempt);
}

void PickedName::record() const {
    // A record that cannot be kept costs only a new name next time.
    QFile record(recordPathOf(m_path, m_origin));
    if (QFileInfo(record).dir().mkpath("."))
        std::ignore = record.open(QIODevice::WriteOnly);
}

} // namespace phasor
