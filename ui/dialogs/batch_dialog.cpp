#include "ui/dialogs/batch_dialog.h"

#include "app/document/document.h"
#include "app/formats/read.h"
#include "app/formats/write.h"
#include "app/steps/checks.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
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
    : QDialog(parent), m_recipe(withExplicitUnits(document.recipe(), document.sampling())),
      m_options(document.source()->options), m_openInputs(std::move(openInputs)),
      m_lane(worker, tr("Batch")), m_poll(new QTimer(this)), m_list(new QTreeWidget),
      m_settings(new QWidget), m_folder(new QLineEdit), m_format(new QComboBox),
      m_findAnew(new QCheckBox), m_progress(new QProgressBar), m_summary(new ElidedLabel),
      m_start(new QPushButton(tr("&Start"))), m_stop(new QPushButton(tr("S&top"))),
      m_kind(document.kind()) {
    setWindowTitle(tr("Apply to Files"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 560);

    m_list->setHeaderLabels({tr("File"), tr("Outcome")});
    m_list->setAccessibleName(tr("Files"));
    m_list->setRootIsDecorated(false);
    m_list->setWordWrap(true);
    m_list->header()->resizeSection(0, 220);
    m_folder->setAccessibleName(tr("Folder for the results"));
    m_findAnew->setText(m_kind == Kind::Image ? tr("Find the &pattern anew in each file")
                                              : tr("Find the &hum anew in each file"));
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress"));

    auto* add = new QPushButton(tr("&Add Files…"));
    auto* addFolder = new QPushButton(tr("Add F&older…"));
    auto* clear = new QPushButton(tr("C&lear"));
    auto* browse = new QPushButton(tr("&Browse…"));
    QLabel* folderLabel = plainLabel(tr("&Results go to"));
    folderLabel->setBuddy(m_folder);
    m_format->setAccessibleName(tr("Format"));
    m_format->addItem(tr("Each file's own"));
    for (const FileFormat& format : writableFormats(m_kind))
        m_format->addItem(Text::tr("%1 (.%2)", format.description, format.extensions.first()),
                          format.extensions.first());
    QLabel* formatLabel = plainLabel(tr("&Format"));
    formatLabel->setBuddy(m_format);
    auto* adding = new QHBoxLayout;
    for (QPushButton* button : {add, addFolder, clear})
        adding->addWidget(button);
    adding->addStretch();
    auto* grid = new QGridLayout(m_settings);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    grid->addLayout(adding, 0, 0, 1, 3);
    grid->addWidget(folderLabel, 1, 0);
    grid->addWidget(m_folder, 1, 1);
    grid->addWidget(browse, 1, 2);
    grid->addWidget(formatLabel, 2, 0);
    grid->addWidget(m_format, 2, 1, Qt::AlignLeft);
    grid->addWidget(m_findAnew, 3, 0, 1, 3);
    grid->addWidget(
        new FieldForm([this](FieldVisitor& visitor) { m_writing.visitFields(visitor, m_kind, 0); },
                      document),
        4, 0, 1, 3);
    m_findAnew->setHidden(m_kind == Kind::Strokes);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_start, QDialogButtonBox::ActionRole);
    buttons->addButton(m_stop, QDialogButtonBox::ActionRole);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_summary, 1);
    footer->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(noteLabel(Text::tr("Each file is read as %1 was, and gets its steps and "
                                         "settings. Results keep their file's name.",
                                         document.title())));
    layout->addWidget(m_list, 1);
    layout->addWidget(m_settings);
    layout->addWidget(m_progress);
    layout->addLayout(footer);

    connect(add, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Add Files"), openFileFilter(),
                    [this](const QStringList& paths) { addFiles(paths); });
    });
    connect(addFolder, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Add Folder"), [this](const QString& path) { addFiles({path}); });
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
    if (m_folder->text().isEmpty() && !paths.isEmpty()) {
        const QFileInfo first(paths.first());
        m_folder->setText((first.isDir() ? QDir(paths.first()) : first.dir()).filePath("filtered"));
    }
    const QStringList listed = pathsOf(m_inputs);
    const QSet<QString> known(listed.begin(), listed.end());
    const std::vector<BatchInput> found = batchInputs(paths, m_folder->text());
    for (const BatchInput& input : found) {
        if (known.contains(input.path))
            continue;
        m_inputs.push_back(input);
        (new QTreeWidgetItem(
             m_list, {QDir::cleanPath(input.subfolder + '/' + QFileInfo(input.path).fileName())}))
            ->setToolTip(0, plainToolTip(input.path));
    }
    m_summary->setText(found.empty() ? tr("There is no file there that Phasor reads.") : QString());
    updateControls();
}

void BatchDialog::start() {
    Recipe recipe = m_recipe;
    if (m_findAnew->isChecked()) {
        const Action search = m_kind == Kind::Image ? Action(Pattern()) : Hum();
        const auto found = std::ranges::find_if(
            recipe.steps, [](const Step& step) { return step.finds() && step.enabled; });
        (found != recipe.steps.end() ? *found : recipe.steps[recipe.add({search}, m_kind)]).action =
            search;
    }
    FilterRequest request{[recipe](Kind) { return recipe; }, m_options, m_writing,
                          m_format->currentData().toString()};
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        m_list->topLevelItem(row)->setText(1, {});
    m_failures = 0;
    m_progress->setRange(0, static_cast<int>(m_inputs.size()));
    m_progress->setValue(0);
    m_mailbox = std::make_shared<Mailbox>();
    m_poll->start(100);
    m_lane.run(
        [request, inputs = m_inputs, open = m_openInputs, folder = m_folder->text(),
         mailbox = m_mailbox](Job& job) mutable {
            request.spared = Inputs(pathsOf(inputs) + open);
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
                   : (QStringList{Text::tr("Written as %1", QFileInfo(outcome.output).fileName()),
                                  outcome.findings} +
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
    m_summary->setText(Text::tr("%1 of %2 written, %3 failed.", m_progress->value() - m_failures,
                                m_inputs.size(), m_failures));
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
    m_start->setEnabled(!running && !m_inputs.empty() && !m_folder->text().isEmpty());
    m_stop->setEnabled(running);
}

} // namespace phasor
