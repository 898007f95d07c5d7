#include "ui/window/opener.h"

#include "app/formats/qimage.h"
#include "app/formats/read.h"
#include "app/pipeline/strokes/filter_strokes.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/workspaces/workspace.h"

#include <QFileInfo>
#include <QMimeData>
#include <QPushButton>
#include <QUrl>

namespace phasor {
namespace {

constexpr const char* svgMimeType = "image/svg+xml";

Opened freshWork(Source source, const QString& title) {
    Recipe recipe;
    if (const auto* strokes = std::get_if<Strokes>(&source.data))
        recipe = startingRecipe(*strokes);
    return {{std::move(source), recipe, {}, title}};
}

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

/// The readers' filters, with projects among the first.
QString filterWithProjects() {
    QString filter = openFileFilter();
    filter.insert(filter.indexOf(')'), QString(" *.") + projectExtension);
    return filter;
}

} // namespace

Opener::Opener(QWidget* window, Worker& worker, std::function<void(Opened)> onOpened)
    : ErrandRunner(worker), m_window(window), m_onOpened(std::move(onOpened)) {}

void Opener::askAndOpen() {
    askForFiles(m_window, tr("Open"), filterWithProjects(),
                [this](const QStringList& paths) { open(paths); });
}

void Opener::askAndImport() {
    askForFile(m_window, tr("Import"), openFileFilter(),
               [this](const QString& path) { import(path, {}); });
}

void Opener::import(const QString& path, const ReadOptions& options) {
    auto* dialog = new ImportDialog(path, options, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, path] { open({path}, dialog->options()); });
    dialog->open();
}

void Opener::open(const QStringList& paths, const ReadOptions& options) {
    for (const QString& given : paths) {
        const QString path = QFileInfo(given).absoluteFilePath();
        if (isProjectPath(path)) {
            openProject(path, false);
            continue;
        }
        openMade(
            QFileInfo(path).fileName(),
            [path, options](Job& job) { return readSource(path, options, job); },
            [this, path, options](const QString& message) {
                Notice notice{withControlsNamed(message), Notice::Level::Failure};
                if (QFileInfo(path).isFile()) {
                    notice.actionText = tr("Import Options…");
                    notice.action = [this, path, options] { import(path, options); };
                }
                emit noticed(notice);
            });
    }
}

void Opener::reopen(const Workspace& workspace) {
    const Document& document = workspace.document();
    const QString path = document.source()->path;
    const QString name = QFileInfo(path).fileName();
    run(
        Text::tr("Opening %1", name),
        [path, name, options = document.source()->options, recipe = document.recipe(),
         view = workspace.viewState()](Job& job) {
            return Opened{.project = {readSource(path, options, job), recipe, view, name},
                          .unsaved = !recipe.changesNothing()};
        },
        m_onOpened);
}

void Opener::openExample(const Example& example) {
    run(
        Text::tr("Opening %1", example.title),
        [example](Job&) {
            return Opened{.project = {{example.makeData()}, example.recipe, {}, example.title},
                          .tip = example.tip};
        },
        m_onOpened);
}

void Opener::openSource(Source source, const QString& title) {
    m_onOpened(freshWork(std::move(source), title));
}

void Opener::openResult(Source source, const QString& title) {
    m_onOpened({{std::move(source), {}, {}, title}});
}

bool Opener::canOpen(const QMimeData& data) {
    return data.hasUrls() || data.hasImage() || data.hasText() || data.hasFormat(svgMimeType);
}

void Opener::openTransferred(const QMimeData& data) {
    const QByteArray text =
        data.hasFormat(svgMimeType) ? data.data(svgMimeType) : data.text().toUtf8();
    // A spreadsheet offers a picture of its cells beside their text.
    const bool preferText = data.hasFormat(svgMimeType) || text.trimmed().contains('\n');
    if (const QStringList paths = localFilesIn(data); !paths.isEmpty())
        open(paths);
    else if (data.hasImage() && !preferText)
        openMade(tr("Pasted picture"), [picture = data.imageData().value<QImage>()](Job&) {
            if (picture.isNull())
                throw Error("The pasted picture cannot be read.");
            return Source{fromQImage(picture)};
        });
    else if (text.trimmed().isEmpty())
        reportFailure(
            tr("There is nothing to open. Copy a file, a picture or a table of numbers first."));
    else if (data.hasUrls() && !preferText)
        reportFailure(tr("That is a link. Download the file, and then open it."));
    else if (text.size() < 4096 && QFileInfo(QString::fromUtf8(text.trimmed())).isFile())
        open({QString::fromUtf8(text.trimmed())});
    else
        openMade(tr("Pasted data"),
                 [text](Job& job) { return readSourceFromBytes(text, {}, job); });
}

void Opener::openMade(const QString& title, const std::function<Source(Job&)>& make,
                      const Errands::OnFailure& onFailure) {
    run(
        Text::tr("Opening %1", title),
        [make, title](Job& job) { return freshWork(make(job), title); },
        [this](Opened opened) {
            addRecentFile(opened.project.source.path);
            m_onOpened(std::move(opened));
        },
        onFailure);
}

void Opener::recover(const QString& autosavePath) {
    openProject(autosavePath, true);
}

void Opener::openProject(const QString& path, bool recovered, const QString& movedSource) {
    // The old place of a missing source, or the project.
    using Outcome = std::variant<QString, Project>;
    run(
        Text::tr("Opening %1", QFileInfo(path).fileName()),
        [path, movedSource](Job& job) -> Outcome {
            try {
                return readProject(path, job, movedSource);
            } catch (const MissingSource& missing) {
                return missing.sourcePath();
            }
        },
        [this, path, recovered, moved = !movedSource.isEmpty()](Outcome outcome) {
            if (const auto* oldPlace = std::get_if<QString>(&outcome)) {
                askForMovedSource(path, recovered, *oldPlace);
                return;
            }
            Opened opened{.project = std::get<Project>(std::move(outcome)),
                          .unsaved = recovered || moved};
            (recovered ? opened.recoveryPath : opened.projectPath) = path;
            addRecentFile(opened.projectPath);
            m_onOpened(std::move(opened));
        });
}

void Opener::askForMovedSource(const QString& path, bool recovered, const QString& oldPlace) {
    const QString name = QFileInfo(oldPlace).fileName();
    auto* box = makeQuestionBox(m_window, tr("Source Not Found"), Text::tr("Where is %1?", name));
    box->setText(box->text() + "\n\n" +
                 Text::tr("This work was done on %1, which is no longer there.", oldPlace));
    QPushButton* locate = box->addButton(tr("&Locate…"), QMessageBox::AcceptRole);
    box->setDefaultButton(locate);
    connect(box, &QDialog::finished, this, [=, this] {
        if (box->clickedButton() == locate)
            askForFile(m_window, Text::tr("Locate %1", name), openFileFilter(),
                       [this, path, recovered](const QString& found) {
                           openProject(path, recovered, found);
                       });
    });
    box->open();
}

} // namespace phasor
