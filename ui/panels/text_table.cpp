#include "ui/panels/text_table.h"

#include "ui/panels/controls.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace phasor {
namespace {

/// Lets a name run on into the room that its own value leaves, however long the other values are.
class NameDelegate : public QStyledItemDelegate {
public:
    explicit NameDelegate(QTreeWidget* table) : QStyledItemDelegate(table), m_table(*table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyleOptionViewItem wider = option;
        if (m_table.isHeaderHidden()) {
            const QString value = index.siblingAtColumn(1).data().toString();
            wider.rect.setRight(m_table.viewport()->width() -
                                option.fontMetrics.horizontalAdvance(value) - 8);
        }
        QStyledItemDelegate::paint(painter, wider, index);
    }

private:
    const QTreeWidget& m_table;
};

} // namespace

TextTable::TextTable() {
    setItemDelegateForColumn(0, new NameDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setStyleSheet("QTreeView { border: none; border-radius: 0; padding: 0 5px; } "
                  "QHeaderView::section { padding: 3px; }");
    setMinimumSize(150, 60);
    header()->setSectionsMovable(false);
    header()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header()->setMinimumSectionSize(30);
    header()->setStretchLastSection(false);
    auto* copyAll = new QAction(Text::tr("Copy Table"), this);
    connect(copyAll, &QAction::triggered, this, &TextTable::copy);
    addAction(copyAll);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    onThemeChange(this, [this] {
        for (int row = 0; isHeaderHidden() && row < topLevelItemCount(); ++row)
            topLevelItem(row)->setForeground(0, theme().faintText);
    });
}

void TextTable::setRows(const QStringList& headings, const std::vector<Row>& rows) {
    const QSignalBlocker quiet(this);
    const bool named = headings.isEmpty();
    setHeaderHidden(named);
    setColumnCount(named ? 2 : static_cast<int>(headings.size()));
    if (!named)
        setHeaderLabels(headings);
    for (int column = 0; column < columnCount(); ++column)
        header()->setSectionResizeMode(
            column, column == 0 && named ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
    header()->setStretchLastSection(!named && columnCount() <= 3);
    // Rows are reused, so that a live table keeps its place.
    while (topLevelItemCount() > std::ssize(rows))
        delete topLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(rows); ++row) {
        QTreeWidgetItem* item =
            row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        for (int column = 0; column < columnCount(); ++column) {
            item->setText(column, rows[row].cells.value(column));
            item->setToolTip(column, plainToolTip(rows[row].tip));
            item->setData(column, Qt::SizeHintRole,
                          QSize(fontMetrics().horizontalAdvance(item->text(column)) + 14,
                                fontMetrics().height() + 2));
            if (named && column == 0)
                item->setForeground(0, theme().faintText);
            else
                item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void TextTable::setReport(const Report& report) {
    constexpr std::size_t mostShown = 100;
    std::vector<Row> rows;
    for (const ChannelReadings& channel : report.channels) {
        if (report.channels.size() > 1)
            rows.push_back({{Text::tr("Channel"), channel.name}});
        for (const Quantity& quantity : channel.quantities)
            if (!quantity.label.isEmpty())
                rows.push_back({{quantity.label, quantity.text}, quantity.tip});
    }
    const Table table = report.findings ? *report.findings
                        : report.table  ? report.table()
                                        : Table();
    QStringList headings;
    rows.resize(rows.size() + std::min(table.rows, mostShown));
    for (const TableColumn& column : table.columns) {
        headings << column.name;
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].cells << cellText(column, row, 6);
    }
    setRows(headings, rows);
}

void TextTable::setNote(const QString& note) {
    m_note = note;
    viewport()->update();
}

void TextTable::copy() const {
    QString text;
    for (int row = isHeaderHidden() ? 0 : -1; row < topLevelItemCount(); ++row) {
        const QTreeWidgetItem* item = row < 0 ? headerItem() : topLevelItem(row);
        for (int column = 0; column < columnCount(); ++column) {
            // Only names can hold the user's own text.
            const bool isName = isHeaderHidden() && column == 0;
            text += (isName ? guardedCell(item->text(column)) : item->text(column).simplified()) +
                    (column + 1 < columnCount() ? '\t' : '\n');
        }
    }
    QApplication::clipboard()->setText(text);
}

bool TextTable::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    return QTreeWidget::event(event);
}

void TextTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else
        QTreeWidget::keyPressEvent(event);
}

void TextTable::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().faintText);
    painter.drawText(viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_note);
}

} // namespace phasor
