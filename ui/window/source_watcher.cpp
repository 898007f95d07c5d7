#include "ui/window/source_watcher.h"

#include "app/formats/fingerprint.h"
#include "app/formats/signals/sigmf.h"
#include "ui/window/opener.h"
#include "ui/workspaces/workspace.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QTimer>

namespace phasor {
namespace {

/// Changes whenever one of the files does, as far as the file system tells.
QVariantList stampsOf(const QStringList& paths) {
    QVariantList stamps;
    for (const QString& path : paths)
        stamps << QFileInfo(path).size() << QFileInfo(path).lastModified();
    return stamps;
}

} // namespace

void SourceWatcher::watch(Workspace& workspace) {
    constexpr int settlingMilliseconds = 400; // lets a writer finish
    const Source& source = *workspace.document().source();
    // Strokes are edited in the tab, and saved in the project.
    if (source.fingerprint.isEmpty() || source.kind() == Kind::Strokes)
        return;
    const QStringList paths = withSigmfPartner(source.path);
    m_watched << paths;
    m_watcher.addPaths(paths);

    auto* lane = new JobLane(m_worker, Opener::tr("Checking the source"), &workspace);
    auto* timer = new QTimer(lane);
    timer->setSingleShot(true);
    timer->setInterval(settlingMilliseconds);
    const auto stamps = std::make_shared<QVariantList>(stampsOf(paths));
    QObject::connect(timer, &QTimer::timeout, lane, [=, this, &workspace] {
        m_watcher.addPaths(paths); // a file that was replaced has dropped out
        *stamps = stampsOf(paths);
        lane->run([path = paths.first()](Job& job) { return fingerprintOf(path, job); },
                  [this, &workspace](const QString& found) { tell(workspace, found); });
    });
    QObject::connect(&m_watcher, &QFileSystemWatcher::fileChanged, timer,
                     [timer, paths](const QString& path) {
                         if (paths.contains(path) && !timer->isActive())
                             timer->start();
                     });
    // A network folder reports no changes.
    QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, timer, [=] {
        if (stampsOf(paths) != *stamps)
            timer->start();
    });
    QObject::connect(lane, &QObject::destroyed, &m_watcher, [this, paths] {
        for (const QString& path : paths)
            if (m_watched.removeOne(path) && !m_watched.contains(path))
                m_watcher.removePath(path);
    });
}

void SourceWatcher::tell(Workspace& workspace, const QString& fingerprint) {
    const Source& source = *workspace.document().source();
    const QString name = QFileInfo(source.path).fileName();
    Notice notice{.topic = "source"};
    if (fingerprint == source.fingerprint) {
        workspace.notices().dismiss(notice.topic);
        return;
    }
    if (fingerprint.isEmpty()) {
        notice.text =
            Text::tr("%1 has been moved or deleted. This tab still shows it as it was read.", name);
    } else {
        notice.text =
            Text::tr("%1 has changed on disk. This tab still shows it as it was read.", name);
        notice.actionText = Opener::tr("Open the New Version");
        notice.action = [this, &workspace, text = notice.text] {
            m_opener.reopen(workspace);
            // The button dismisses its notice, which still holds for this tab.
            QTimer::singleShot(0, &workspace, [&workspace, text] {
                workspace.notices().post({.text = text, .topic = "source"});
            });
        };
    }
    workspace.notices().post(notice);
}

} // namespace phasor
