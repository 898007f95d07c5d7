#include "ui/dialogs/batch_dialog.h"

#include "app/document/document.h"
#include "app/io/read.h"
#include "app/recipe/frequencies.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/labels.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>

#include <atomic>
#include <mutex>

namespace phasor {

/// What the dialog shares with the worker's thread, which may outlive it.
struct BatchDialog::Mailbox {
    std::mutex mutex;
    std::vector<BatchOutcome> outcomes;
    std::atomic_bool stopped = false;
};

BatchDialog::BatchDialog(const Document& document, QStringList openInputs, Worker& worker,
                         QWidget* parent)
    : QDialog(parent), m_request{withExplicitUnits(document.recipe(), document.sampling()),
                                 document.source()->options},
      m_openInputs(std::move(openInputs)), m_lane(worker, tr("Batch")), m_poll(new QTimer(this)),
      m_list(new QTreeWidget), m_settings(new QWidget), m_folder(new QLineEdit),
      m_findAnew(new QCheckBox), m_progress(new QProgressBar), m_summary(new ElidedLabel),
      m_start(new QPushButton(tr("&Start"))), m_stop(new QPushButton(tr("S&top"))),
      m_kind(document.kind()) {
    setWindowTitle(tr("Apply to Files"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(720, 480);

    m_list->setHeaderLabels({tr("File"), tr("Outcome")});
    m_list->setAccessibleName(tr("Files"));
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->header()->resizeSection(0, 220);
    m_folder->setAccessibleName(tr("Folder for the results"));
    m_findAnew->setText(
        m_kind == Kind::Image
            ? tr("Find and remove the &pattern of each file, in place of this tab's filters")
            : tr("Find and remove the &hum of each file, in place of this tab's filters"));
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress"));

    auto* add = new QPushButton(tr("&Add Files…"));
    auto* clear = new QPushButton(tr("C&lear"));
    auto* browse = new QPushButton(tr("&Browse…"));
    QLabel* folderLabel = plainLabel(tr("&Results go to"));
    folderLabel->setBuddy(m_folder);
    auto* grid = new QGridLayout(m_settings);
    grid->setContentsMargins({});
    grid->setColumnStretch(2, 1);
    grid->addWidget(add, 0, 0);
    grid->addWidget(clear, 0, 1);
    grid->addWidget(folderLabel, 1, 0);
    grid->addWidget(m_folder, 1, 1, 1, 2);
    grid->addWidget(browse, 1, 3);
    grid->addWidget(m_findAnew, 2, 0, 1, 4);
    m_findAnew->setHidden(m_kind == Kind::Strokes);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_start, QDialogButtonBox::ActionRole);
    buttons->addButton(m_stop, QDialogButtonBox::ActionRole);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_summary, 1);
    footer->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(
        noteLabel(tr("Each file is read as %1 was, and gets its filters and settings. Results keep "
                     "their file's name and format.")
                      .arg(document.title())));
    layout->addWidget(m_list, 1);
    layout->addWidget(m_settings);
    layout->addWidget(m_progress);
    layout->addLayout(footer);

    connect(add, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Add Files"), openFileFilter(),
                    [this](const QStringList& paths) { addFiles(paths); });
    });
    connect(clear, &QPushButton::clicked, this, [this] {
        m_inputs.clear();
        m_list->clear();
        updateControls();
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Folder for the Results"),
                     [this](const QString& path) { m_folder->setText(path); });
    });
    connect(m_folder, &QLineEdit::textChanged, this, &BatchDialog::updateControls);
    connect(m_start, &QPushButton::clicked, this, &BatchDialog::start);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_mailbox->stopped = true; });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_poll, &QTimer::timeout, this, &BatchDialog::collectOutcomes);
    connect(&m_lane, &JobLane::failed, this, &BatchDialog::finish);
    connect(&m_lane, &JobLane::interrupted, this, [this] { finish(tr("Stopped.")); });
    updateControls();
}

BatchDialog::~BatchDialog() {
    m_folder->disconnect(this);
}

void BatchDialog::addFiles(const QStringList& paths) {
    for (const QString& path : paths) {
        if (m_inputs.contains(path))
            continue;
        m_inputs << path;
        (new QTreeWidgetItem(m_list, {QFileInfo(path).fileName()}))
            ->setToolTip(0, plainToolTip(path));
    }
    if (m_folder->text().isEmpty() && !paths.isEmpty())
        m_folder->setText(QFileInfo(paths.first()).dir().filePath("filtered"));
    updateControls();
}

void BatchDialog::start() {
    FilterRequest request = m_request;
    if (m_findAnew->isChecked()) {
        request.recipe.filters.clear();
        (m_kind == Kind::Image ? request.removePattern : request.removeHum) = true;
    }
    for (int row = 0; row < m_inputs.size(); ++row)
        m_list->topLevelItem(row)->setText(1, {});
    m_failures = 0;
    m_progress->setRange(0, static_cast<int>(m_inputs.size()));
    m_progress->setValue(0);
    m_mailbox = std::make_shared<Mailbox>();
    m_poll->start(100);
    m_lane.run(
        [request, inputs = m_inputs, open = m_openInputs, folder = m_folder->text(),
         mailbox = m_mailbox](Job& job) mutable {
            request.spared = Inputs(inputs + open);
            Job stoppable(job.device,
                          {[&] { return mailbox->stopped || job.isCancelled(); }, job.onFraction});
            try {
                runBatch(inputs, folder, request, stoppable, [&](const BatchOutcome& outcome) {
                    const std::scoped_lock lock(mailbox->mutex);
                    mailbox->outcomes.push_back(outcome);
                });
            } catch (const Cancelled&) {
                return tr("Stopped.");
            }
            return tr("Finished.");
        },
        [this](const QString& reason) { finish(reason); });
    updateControls();
}

void BatchDialog::collectOutcomes() {
    const std::scoped_lock lock(m_mailbox->mutex);
    for (const BatchOutcome& outcome : std::exchange(m_mailbox->outcomes, {})) {
        const bool failed = !outcome.error.isEmpty();
        const QString text =
            failed ? QString(outcome.error).remove(outcome.input + ": ")
                   : (QStringList(tr("Written as %1").arg(QFileInfo(outcome.output).fileName())) +
                      outcome.warnings)
                         .join("; ");
        QTreeWidgetItem* item = m_list->topLevelItem(m_progress->value());
        item->setText(1, text);
        item->setToolTip(1, plainToolTip(text));
        item->setForeground(1, failed ? theme().error : theme().text);
        m_list->scrollToItem(item);
        m_failures += failed ? 1 : 0;
        m_progress->setValue(m_progress->value() + 1);
    }
    m_summary->setText(tr("%1 of %2 written, %3 failed.")
                           .arg(m_progress->value() - m_failures)
                           .arg(m_inputs.size())
                           .arg(m_failures));
}

void BatchDialog::finish(const QString& reason) {
    m_poll->stop();
    collectOutcomes();
    m_mailbox.reset();
    m_summary->setText(reason + ' ' + m_summary->text());
    updateControls();
}

void BatchDialog::updateControls() {
    const bool running = m_mailbox != nullptr;
    m_settings->setEnabled(!running);
    m_start->setEnabled(!running && !m_inputs.isEmpty() && !m_folder->text().isEmpty());
    m_stop->setEnabled(running);
}

} // namespace phasor
