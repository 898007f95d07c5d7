#include "ui/dialogs/import_dialog.h"

#include "app/data/describe.h"
#include "app/formats/preview.h"
#include "app/formats/read_options.h"
#include "app/report/table.h"
#include "ui/dialogs/data_sketch.h"
#include "ui/dialogs/import_form.h"
#include "ui/panels/controls.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>
#include <QThreadPool>

namespace phasor {

QString withControlsNamed(QString message) {
    ReadOptions options;
    FieldVisitor::forEachLeaf(walkOf(options), [&](const Field& field, const FieldRef&) {
        const QString control = u'“' + Text::tr(field.label) + u'”';
        message.replace(
            QRegularExpression(
                QString(R"(give --%1 (signal|image|strokes|none)\b)").arg(field.option)),
            Text::tr("set %1 to \\1", control));
        message.replace(QString("give --") + field.option, Text::tr("set %1", control));
        message.replace(QString("--") + field.option, control);
    });
    return message;
}

namespace {

QString asSentence(const QString& message) {
    return message.isEmpty() ? message
                             : withControlsNamed(message.front().toUpper() + message.mid(1)) + '.';
}

} // namespace

ImportDialog::ImportDialog(const QString& path, const ReadOptions& options, QWidget* parent)
    : QDialog(parent), m_path(path), m_request(std::make_shared<std::atomic_int>(0)),
      m_form(new ImportForm(options)), m_table(new QTableWidget), m_sketch(new SketchView),
      m_summary(plainLabel(tr("Reading…"), "heading")), m_error(plainLabel({}, "error")),
      m_warnings(noteLabel()) {
    setWindowTitle(Text::tr("Import %1", QFileInfo(path).fileName()));
    m_form->setFixedWidth(fontMetrics().averageCharWidth() * 46);
    m_table->setAccessibleName(tr("The first rows"));
    m_table->setToolTip(tr("The first rows of data, beside their line numbers"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setResizeContentsPrecision(12);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->hide();
    m_sketch->setAccessibleName(tr("Preview"));
    m_sketch->setMinimumHeight(120);
    m_error->setWordWrap(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open = buttons->addButton(tr("&Open"), QDialogButtonBox::AcceptRole);

    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* preview = new QVBoxLayout;
    preview->addWidget(m_summary);
    preview->addWidget(m_error);
    preview->addWidget(m_sketch, 2);
    preview->addWidget(m_table, 3);

    preview->addWidget(m_warnings);
    auto* sides = new QHBoxLayout;
    sides->setSpacing(16);
    sides->addWidget(m_form);
    sides->addLayout(preview, 1);
    preview->setSpacing(8);
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(sides, 1);
    whole->addWidget(buttons);
    m_open->setDefault(true);
    resize(960, 560);

    connect(m_form, &ImportForm::changed, this, &ImportDialog::refresh);
    showMessages(tr("Reading…"), {}, {});
    refresh();
}

ImportDialog::~ImportDialog() {
    ++*m_request;
}

ReadOptions ImportDialog::options() const {
    return m_form->options();
}

void ImportDialog::refresh() {
    const int number = ++*m_request;
    if (!m_form->problem().isEmpty()) {
        showMessages(m_summary->text(), m_form->problem(), {});
        emit previewShown();
        return;
    }
    m_open->setEnabled(true);
    QThreadPool::globalInstance()->start(
        [dialog = QPointer(this), path = m_path, chosen = options(), latest = m_request, number] {
            Progress progress{[&] { return *latest != number; }};
            try {
                const Preview preview = previewFile(path, chosen, progress);
                const Sketch sketch = preview.source ? Sketch::of(preview.source->data) : Sketch();
                progress.checkCancelled();
                QMetaObject::invokeMethod(QCoreApplication::instance(), [=] {
                    if (*latest != number)
                        return;
                    dialog->m_sketch->setSketch(sketch);
                    dialog->showPreview(preview);
                });
            } catch (const Cancelled&) {
                // A newer request has taken over.
            }
        });
}

void ImportDialog::showPreview(const Preview& preview) {
    m_form->showPreview(preview);
    m_table->setVisible(preview.table.has_value());
    if (preview.table)
        showTable(*preview.table);
    if (!preview.source)
        showMessages(tr("The file cannot be read this way"), preview.error, {});
    else
        showMessages((preview.isPartial ? tr("The start of the file: %1") : "%1")
                         .arg(describe(preview.source->data)),
                     {}, preview.source->warnings);
    emit previewShown();
}

void ImportDialog::showMessages(const QString& summary, const QString& error,
                                const QStringList& warnings) {
    constexpr qsizetype mostShown = 4;
    QStringList sentences;
    for (const QString& warning : warnings.mid(0, mostShown))
        sentences << asSentence(warning.left(300));
    if (warnings.size() > mostShown)
        sentences << Text::tr("And %1 more.", warnings.size() - mostShown);
    m_summary->setText(summary);
    m_error->setText(asSentence(error.left(500)));
    m_error->setVisible(!error.isEmpty());
    m_warnings->setText(sentences.join('\n'));
    m_warnings->setVisible(!sentences.isEmpty());
    m_open->setEnabled(error.isEmpty());
}

void ImportDialog::showTable(const TableOutline& outline) {
    const QString roles[] = {tr("not used"), tr("axis"), tr("values"), tr("groups the rows")};
    const QColor colours[] = {theme().faintText, theme().accent, theme().text, theme().mask};
    const int width = static_cast<int>(std::min<std::size_t>(outline.columns.size(), 64));
    m_table->clear();
    m_table->setColumnCount(width);
    m_table->setRowCount(static_cast<int>(outline.rows.size()));
    QStringList headings;
    for (int column = 0; column < width; ++column) {
        const TableOutline::Entry& entry = outline.columns[column];
        const auto role = static_cast<int>(entry.role);
        const bool isOtherAxis = entry.role == ColumnRole::Axis && column != outline.use.axisColumn;
        headings << nameWithUnit(entry.name, entry.unit).left(40) + '\n' +
                        (isOtherAxis ? tr("time or count") : roles[role]);
        for (int row = 0; row < m_table->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(outline.rows[row].second.value(column));
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(colours[role]);
            m_table->setItem(row, column, item);
        }
    }
    QStringList lines;
    for (const auto& row : outline.rows)
        lines << QString::number(row.first);
    m_table->setHorizontalHeaderLabels(headings);
    m_table->setVerticalHeaderLabels(lines);
    m_table->resizeColumnsToContents();
}

} // namespace phasor
