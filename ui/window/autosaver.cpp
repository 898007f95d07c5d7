#include "ui/window/autosaver.h"

#include "ui/window/saver.h"

#include <QFile>
#include <QTimer>

namespace phasor {
namespace {

constexpr int autosaveMilliseconds = 3000;

/// One tab's copy. The file goes when the tab has closed and the last write has ended.
struct AutosaveFile {
    std::shared_ptr<RecoveryFolder> folder;
    QString path;
    QString predecessor;

    ~AutosaveFile() {
        QFile::remove(path);
        dropPredecessor();
    }
    void dropPredecessor() {
        if (!predecessor.isEmpty())
            QFile::remove(std::exchange(predecessor, {}));
    }
};

} // namespace

Autosaver::Autosaver(Worker& worker) : m_worker(worker) {}

void Autosaver::watch(Workspace& workspace, const QString& recoveredFrom) {
    auto file = std::make_shared<AutosaveFile>();
    file->folder = m_folder;
    file->path = m_folder->newPath();
    file->predecessor = recoveredFrom;

    auto* lane = new JobLane(m_worker, tr("Autosaving"), &workspace);
    connect(lane, &JobLane::failed, lane, [&workspace](const QString& message) {
        workspace.notices().post(
            {.text = Text::tr("Autosave failed, so save your work yourself. %1", message),
             .topic = "autosave"});
    });
    auto* timer = new QTimer(lane);
    timer->setSingleShot(true);
    timer->setInterval(autosaveMilliseconds);
    const QUndoStack& history = workspace.document().undoStack();
    connect(timer, &QTimer::timeout, lane, [&workspace, &history, lane, file] {
        lane->run(
            [file,
             writer = history.isClean() ? Export::Writer() : projectWriter(workspace)](Job& job) {
                if (writer)
                    writer(file->path, job);
                else
                    QFile::remove(file->path);
                file->dropPredecessor();
            },
            [] {});
    });
    // Not restarted by further edits, or steady work would never be saved.
    const auto schedule = [timer] {
        if (!timer->isActive())
            timer->start();
    };
    connect(&history, &QUndoStack::indexChanged, timer, schedule);
    connect(&history, &QUndoStack::cleanChanged, timer, schedule);
    if (!history.isClean())
        schedule();
}

std::optional<Notice> Autosaver::recoveryOffer(const std::function<void(const QString&)>& recover) {
    const QStringList paths = m_folder->claimAbandoned();
    if (paths.isEmpty())
        return std::nullopt;
    return Notice{
        .text =
            paths.size() == 1
                ? tr("Phasor did not close properly. The unsaved work of one tab was kept.")
                : Text::tr("Phasor did not close properly. The unsaved work of %1 tabs was kept.",
                           paths.size()),
        .actionText = tr("Recover"),
        .action = [paths, recover] { std::ranges::for_each(paths, recover); }};
}

} // namespace phasor
