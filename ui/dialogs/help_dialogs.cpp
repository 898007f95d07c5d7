#include "ui/dialogs/help_dialogs.h"

#include "app/data/describe.h"
#include "app/document/job_lane.h"
#include "app/document/worker.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>
#include <QMenuBar>

namespace phasor {
namespace {

using ShortcutRows = QList<std::pair<QString, QString>>;

QDialog* showSheet(QWidget* parent, const QString& title, QLayout* content) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(content);
    layout->addWidget(buttons);
    dialog->open();
    return dialog;
}

QString engineReport(gpu::Device& device) {
    const gpu::Engine used =
        device.engine() == gpu::Engine::Auto ? device.liveEngine() : device.engine();
    QStringList lines{Text::tr("Engine for large live jobs: %1", gpu::engineName(used).data())};
    for (const gpu::EngineStatus& status : device.engines())
        lines << (status.available ? QString("%1: %2") : Text::tr("%1: not available (%2)"))
                     .arg(gpu::engineName(status.engine).data(),
                          QString::fromStdString(status.available ? status.renderer
                                                                  : status.reason));
    return lines.join('\n');
}

ShortcutRows shortcutsIn(const QMenu& menu) {
    ShortcutRows rows;
    for (const QAction* action : menu.actions())
        if (action->menu() != nullptr)
            rows << shortcutsIn(*action->menu());
        else if (!action->shortcut().isEmpty())
            rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText),
                              action->text().remove('&').remove("…"));
    return rows;
}

} // namespace

void showAbout(QWidget* parent, Worker& worker) {
    auto* logo = new QLabel;
    logo->setPixmap(icon("phasor").pixmap(64));
    QLabel* engines = plainLabel(Text::tr("Asking the engines…"));
    engines->setTextInteractionFlags(Qt::TextSelectableByMouse);
    engines->setWordWrap(true);
    engines->setMinimumWidth(480);
    auto* text = new QVBoxLayout;
    text->setSpacing(10);
    text->addWidget(plainLabel(Text::tr("Phasor %1", version()), "heading"));
    text->addWidget(
        plainLabel(Text::tr("Interactive spectral analysis of signals, images and pen strokes.")));
    text->addWidget(engines);
    text->addWidget(
        noteLabel(Text::tr("Built on Qt %1, Eigen, QCustomPlot and FFTW. The last two make this "
                           "program GPL-3.0-or-later. It comes with no warranty.",
                           qVersion())));
    auto* content = new QHBoxLayout;
    content->setSpacing(18);
    content->addWidget(logo, 0, Qt::AlignTop);
    content->addLayout(text);

    auto* lane = new JobLane(worker, Text::tr("Testing the engines"),
                             showSheet(parent, Text::tr("About Phasor"), content));
    QObject::connect(lane, &JobLane::failed, engines, &QLabel::setText);
    lane->run([](Job& job) { return engineReport(job.device); },
              [engines](const QString& report) { engines->setText(report); });
}

void showShortcuts(const QMenuBar& menuBar, QWidget* parent) {
    QList<std::pair<QString, ShortcutRows>> groups;
    for (const QAction* menu : menuBar.actions())
        groups.emplace_back(menu->iconText(), shortcutsIn(*menu->menu()));
    groups.emplace_back(Text::tr("In a plot or picture"),
                        ShortcutRows{{Text::tr("Wheel, + or -"), Text::tr("Zoom")},
                                     {Text::tr("Shift+wheel"), Text::tr("Zoom a plot vertically")},
                                     {Text::tr("Middle drag, arrows"), Text::tr("Pan")},
                                     {Text::tr("Double click, 0"), Text::tr("Fit")},
                                     {Text::tr("Esc"), Text::tr("Back to the first tool")}});

    constexpr int rowsInColumn = 22;
    auto* content = new QHBoxLayout;
    content->setSpacing(36);
    QFormLayout* column = nullptr;
    for (const auto& [title, rows] : groups) {
        if (rows.isEmpty())
            continue;
        if (column == nullptr || column->rowCount() + rows.size() >= rowsInColumn) {
            column = new QFormLayout;
            column->setHorizontalSpacing(16);
            column->setVerticalSpacing(4);
            content->addLayout(column);
        }
        QLabel* heading = plainLabel(title, "heading");
        heading->setContentsMargins(0, column->rowCount() == 0 ? 0 : 10, 0, 0);
        column->addRow(heading);
        for (const auto& [keys, meaning] : rows)
            column->addRow(plainLabel(keys, "faint"), plainLabel(meaning));
    }
    showSheet(parent, Text::tr("Shortcuts"), content);
}

} // namespace phasor
