#include "ui/window/saver.h"

#include "app/cli/command_text.h"
#include "app/document/output_names.h"
#include "app/document/project/project.h"
#include "app/formats/fingerprint.h"
#include "app/formats/qimage.h"
#include "app/pipeline/pipeline.h"
#include "app/pipeline/recipe_file.h"
#include "app/report/atomic_file.h"
#include "app/steps/checks.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/figure_dialog.h"
#include "ui/dialogs/file_dialogs.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QPointer>
#include <QPushButton>
#include <QTemporaryDir>

namespace phasor {
namespace {

/// As many as a spreadsheet has rows under a heading.
constexpr std::size_t mostCopiedSamples = 1'048'575;

FileFormat recipeFileFormat() {
    return {Saver::tr("Phasor recipe"), {"json"}};
}

/// Beside the file that was opened, if there is one.
QString suggestedPath(const Document& document, const QString& suffix, const QString& extension) {
    const QString origin =
        document.projectPath().isEmpty() ? document.originPath() : document.projectPath();
    const QFileInfo named(origin.isEmpty() ? document.title() : origin);
    const QString stem = named.completeBaseName();
    // Programs know an OME-TIFF by its two extensions.
    const QString name =
        QString(stem).insert(stem.size() - (stem.endsWith(".ome") ? 4 : 0), suffix) + '.' +
        extension;
    return origin.isEmpty() ? name : named.dir().filePath(name);
}

unsigned abilitiesOf(const std::vector<FileFormat>& formats, const QString& path) {
    for (const FileFormat& format : formats)
        if (format.extensions.contains(extensionOf(path)))
            return format.abilities;
    return 0;
}

QStringList endingsOf(const std::vector<FileFormat>& formats) {
    QStringList all;
    for (const FileFormat& format : formats)
        all << format.extensions;
    return all;
}

bool offers(const Export& what, const QString& extension) {
    return endingsOf(what.formats).contains(extension);
}

} // namespace

Export::Writer projectWriter(const Workspace& workspace) {
    const Document& document = workspace.document();
    return [source = document.source(), recipe = document.recipe(), view = workspace.viewState(),
            title = document.title()](const QString& path, Job&) {
        writeProject(*source, recipe, view, title, path);
    };
}

Saver::Saver(Worker& worker, std::function<QStringList()> openInputs)
    : ErrandRunner(worker), m_openInputs(std::move(openInputs)) {}

void Saver::announce(const QString& news, const QStringList& warnings) {
    emit noticed({.text = (QStringList(news) + warnings).join(" · "),
                  .level = warnings.isEmpty() ? Notice::Level::News : Notice::Level::Warning,
                  .topic = "saved"});
}

void Saver::write(const Export::Writer& writer, const QString& path,
                  const std::function<void()>& onWritten) {
    run(
        Text::tr("Writing %1", QFileInfo(path).fileName()),
        [writer, path, inputs = m_openInputs()](Job& job) {
            Inputs(inputs).checkSparedBy(path);
            writer(path, job);
            return job.warnings;
        },
        [this, path, onWritten](const QStringList& warnings) {
            announce(Text::tr("Saved %1", QDir::toNativeSeparators(path)), warnings);
            if (onWritten)
                onWritten();
        });
}

void Saver::askForName(Workspace& workspace, const QString& title,
                       const std::vector<FileFormat>& formats, const QString& suggestion,
                       const QStringList& endings,
                       const std::function<void(const QString&)>& chosen) {
    const auto isAllowed = [this, endings](const QString& path) {
        try {
            const QFileInfo file(path);
            Inputs(m_openInputs()).checkSparedBy(path);
            if (file.exists() && !endings.isEmpty() && !endings.contains(extensionOf(path)))
                throw Error("%1 was left alone: this can be written as .%2", file.fileName(),
                            endings.join(", ."));
            if (file.exists() && !file.isWritable())
                throw Error("%1 is read-only", file.fileName());
            return true;
        } catch (const Error& error) {
            emit noticed(
                {.text = messageOf(error), .level = Notice::Level::Failure, .topic = "saved"});
            return false;
        }
    };
    // A tab's second file most likely belongs with its first.
    const QString folder = workspace.lastSaveFolder;
    askWhereToSave(&workspace, title, formats,
                   folder.isEmpty() ? suggestion
                                    : QDir(folder).filePath(QFileInfo(suggestion).fileName()),
                   isAllowed, [&workspace, chosen](const QString& path) {
                       workspace.lastSaveFolder = QFileInfo(path).absolutePath();
                       chosen(path);
                   });
}

void Saver::askAndExportFigure(Workspace& workspace, const Export& what) {
    auto* dialog = new FigureDialog(workspace, what);
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    connect(dialog, &FigureDialog::copyRequested, &workspace, [=, this, &workspace] {
        workspace.rememberFigureStyle(what.suffix, dialog->figureStyle());
        copyFigure(what.title, dialog->styled());
        dialog->reject();
    });
    connect(dialog, &QDialog::accepted, &workspace, [=, this, &workspace] {
        workspace.rememberFigureStyle(what.suffix, dialog->figureStyle());
        askForName(
            workspace, dialog->windowTitle(), what.formats,
            suggestedPath(workspace.document(), what.suffix, "png"), endingsOf(what.formats),
            [this, make = dialog->styled()](const QString& path) {
                write([make](const QString& target, Job& job) { writeFigure(make(job), target); },
                      path);
            });
    });
    dialog->open();
}

void Saver::askAndExport(Workspace& workspace, const Export& what) {
    if (what.content == Export::Content::Figure) {
        askAndExportFigure(workspace, what);
        return;
    }
    const QString title = Text::tr("Export %1", what.title);
    if (!what.options) {
        const QString extension =
            what.extension.isEmpty() ? what.formats.front().extensions.first() : what.extension;
        askForName(workspace, title, what.formats,
                   suggestedPath(workspace.document(), what.suffix, extension),
                   endingsOf(what.formats),
                   [this, what](const QString& path) { write(what.prepare(), path); });
        return;
    }
    auto* dialog = new ExportDialog(workspace.document(), what, &workspace);
    connect(dialog, &QDialog::rejected, dialog, &QObject::deleteLater);
    connect(dialog, &QDialog::accepted, &workspace, [=, this, &workspace] {
        const WriteOptions options = dialog->options();
        const QString suffix = options.removed ? "-removed" : "-filtered";
        askForName(workspace, title, {dialog->format()},
                   suggestedPath(workspace.document(), suffix, dialog->extension()),
                   endingsOf(what.formats), [this, what, options](const QString& path) {
                       *what.options = options.suitedTo(abilitiesOf(what.formats, path));
                       write(what.prepare(), path);
                   });
        dialog->deleteLater();
    });
    dialog->open();
}

void Saver::askAndSaveRecipe(Workspace& workspace) {
    const Document& document = workspace.document();
    const QByteArray bytes =
        recipeFileBytes(withExplicitUnits(document.recipe(), document.sampling()));
    askForName(workspace, tr("Save Recipe"), {recipeFileFormat()},
               suggestedPath(document, "-recipe", "json"), {}, [this, bytes](const QString& path) {
                   write(
                       [bytes](const QString& target, Job&) { writeFileAtomically(target, bytes); },
                       path);
               });
}

void Saver::saveProject(Workspace& workspace, const std::function<void()>& onSaved) {
    if (workspace.document().projectPath().isEmpty())
        askAndSaveProject(workspace, onSaved);
    else
        saveUnlessChanged(workspace, onSaved);
}

void Saver::saveUnlessChanged(Workspace& workspace, const std::function<void()>& onSaved) {
    const QString path = workspace.document().projectPath();
    const QString found = fingerprintOf(path);
    if (found.isEmpty() || found == workspace.document().projectFingerprint()) {
        writeProjectTo(workspace, path, onSaved);
        return;
    }
    auto* box = makeQuestionBox(&workspace, tr("Project Changed"),
                                Text::tr("%1 has been changed elsewhere since this tab last opened "
                                         "or saved it.\n\nReplacing it loses that other work.",
                                         QFileInfo(path).fileName()));
    QPushButton* saveAs = box->addButton(tr("Save &As…"), QMessageBox::AcceptRole);
    QPushButton* replace = box->addButton(tr("&Replace"), QMessageBox::DestructiveRole);
    box->setDefaultButton(saveAs);
    connect(box, &QDialog::finished, &workspace, [=, this, &workspace] {
        if (box->clickedButton() == saveAs)
            askAndSaveProject(workspace, onSaved);
        else if (box->clickedButton() == replace)
            writeProjectTo(workspace, path, onSaved);
    });
    box->open();
}

void Saver::askAndSaveProject(Workspace& workspace, const std::function<void()>& onSaved) {
    askForName(workspace, tr("Save Project"), {{tr("Phasor project"), {projectExtension}}},
               suggestedPath(workspace.document(), {}, projectExtension), {projectExtension},
               [this, &workspace, onSaved](const QString& path) {
                   if (isProjectPath(path))
                       writeProjectTo(workspace, path, onSaved);
                   else
                       reportFailure(Text::tr("Nothing was saved: a project's name must end in "
                                              ".%1. To write the result, use Export.",
                                              projectExtension));
               });
}

void Saver::writeProjectTo(Workspace& workspace, const QString& path,
                           const std::function<void()>& onSaved) {
    const QPointer<Document> document = &workspace.document();
    const auto fingerprint = std::make_shared<QString>();
    const auto writer = [fingerprint, writeWork = projectWriter(workspace),
                         source = document->source()](const QString& target, Job& job) {
        writeWork(target, job);
        *fingerprint = fingerprintOf(target);
        if (source->kind() != Kind::Strokes && QFileInfo(source->path).isFile() &&
            fingerprintOf(source->path, job) != source->fingerprint)
            job.warn("%1 is no longer what this tab shows, so the project will open on other data",
                     QFileInfo(source->path).fileName());
    };
    write(writer, path,
          [document, path, fingerprint, onSaved, source = document->source(),
           recipe = document->recipe()] {
              addRecentFile(path);
              if (!document)
                  return;
              document->setProjectFile(path, *fingerprint);
              // Edits made during the write are not in the file.
              if (document->source() == source && document->recipe() == recipe)
                  document->undoStack().setClean();
              else
                  document->undoStack().resetClean();
              if (onSaved)
                  onSaved();
          });
}

void Saver::copyFigure(const QString& title, const std::function<Figure(Job&)>& make) {
    run(
        tr("Copying"), [make](Job& job) { return renderPage(make(job)); },
        [this, title](const QImage& picture) {
            QGuiApplication::clipboard()->setImage(picture);
            announce(Text::tr("Copied: %1", title));
        });
}

void Saver::copyNumbers(const Export& what) {
    run(
        tr("Copying"),
        [reporter = what.report()](Job& job) {
            const Report report = reporter(job);
            Table table = tableOf(report);
            if (table.rows > mostCopiedSamples ||
                table.rows * table.columns.size() > 8 * mostCopiedSamples)
                throw Error("these are too many numbers for the clipboard. Zoom in, or save them "
                            "to a file");
            return clipboardText(std::move(table));
        },
        [this, title = what.title](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            announce(Text::tr("Copied: %1", title));
        });
}

void Saver::copy(Workspace& workspace, const Export& what) {
    if (what.content == Export::Content::Figure)
        return copyFigure(what.title,
                          [reporter = what.report(), style = workspace.figureStyle(what.suffix)](
                              Job& job) { return style.applyTo(reporter(job).figure(), job); });
    if (what.content == Export::Content::Numbers)
        return copyNumbers(what);
    const bool asText = offers(what, "csv");
    const auto* signal = std::get_if<Signal>(&workspace.document().source()->data);
    if (asText && signal != nullptr && signal->length() > mostCopiedSamples) {
        reportFailure(tr("This signal is too long for the clipboard. Export it to a file."));
        return;
    }
    if (what.options)
        what.options->plain = true;
    run(
        tr("Copying"),
        [writer = what.prepare(), asText](Job& job) {
            const QTemporaryDir folder;
            QFile file(folder.filePath(asText ? "copy.tsv" : "copy.png"));
            if (!folder.isValid())
                throw Error(folder.errorString());
            writer(file.fileName(), job);
            if (!file.open(QIODevice::ReadOnly))
                throw Error(file.errorString());
            return asText ? QVariant(QString::fromUtf8(file.readAll()))
                          : QVariant(QImage::fromData(file.readAll()));
        },
        [this, asText, title = what.title](const QVariant& content) {
            if (asText)
                QGuiApplication::clipboard()->setText(content.toString());
            else
                QGuiApplication::clipboard()->setImage(content.value<QImage>());
            announce(Text::tr("Copied: %1", title));
        });
}

void Saver::copyResult(Workspace& workspace) {
    const Document& document = workspace.document();
    if (document.kind() != Kind::Image) {
        copy(workspace, workspace.exports().front());
        return;
    }
    run(
        tr("Copying"),
        [source = document.source(), recipe = document.recipe(),
         page = workspace.pageInView()](Job& job) {
            return toQImage(std::get<Image>(applyRecipe(recipe, source->data, job)), page);
        },
        [this](const QImage& picture) {
            QGuiApplication::clipboard()->setImage(picture);
            announce(Text::tr("Copied: %1", tr("Result")));
        });
}

void Saver::copyCommand(const Workspace& workspace) {
    try {
        const QString line =
            cli::filterCommandText(*workspace.document().source(), workspace.document().recipe());
        QGuiApplication::clipboard()->setText(line);
        constexpr int longestShown = 160;
        announce(Text::tr("Copied: %1",
                          line.size() > longestShown ? line.left(longestShown) + "…" : line));
    } catch (const Error& error) {
        reportFailure(messageOf(error));
    }
}

void askAndLoadRecipe(Workspace& workspace) {
    askForFile(&workspace, Saver::tr("Load Recipe"), nameFilterOf(recipeFileFormat()),
               [&workspace](const QString& path) {
                   try {
                       const Recipe loaded =
                           SavedRecipe::read(path).forKind(workspace.document().kind());
                       checkRecipeFits(loaded, workspace.document().source()->data);
                       workspace.document().edit(Saver::tr("Load Recipe"),
                                                 [&](Recipe& recipe) { recipe = loaded; });
                   } catch (const Error& error) {
                       workspace.notices().post({messageOf(error), Notice::Level::Failure});
                   }
               });
}

} // namespace phasor
