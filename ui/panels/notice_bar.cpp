#include "ui/panels/notice_bar.h"

#include "app/data/error.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTimer>

namespace phasor {
namespace {

constexpr int mostNoticeRows = 6;
constexpr int newsMilliseconds = 7000;

/// Messages are written to follow "file: " on the command line, so they start in lower case.
QString asSentence(QString text) {
    const QString firstWord = text.section(' ', 0, 0);
    if (!text.isEmpty() &&
        std::ranges::all_of(firstWord, [](QChar letter) { return letter.isLetter(); }))
        text[0] = text[0].toUpper();
    return text;
}

} // namespace

NoticeBar::NoticeBar() : m_layout(new QVBoxLayout(this)) {
    m_layout->setContentsMargins({});
    m_layout->setSpacing(1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void NoticeBar::post(const Notice& notice) {
    const QString topic = notice.topic.isEmpty() ? notice.text : notice.topic;
    dismiss(topic);
    if (texts().contains(notice.text))
        return;
    if (m_rows.size() == mostNoticeRows)
        removeRow(m_rows.first());

    constexpr const char* roles[] = {"news", "news", "warning", "failure"};
    const bool news = notice.level < Notice::Level::Warning;
    auto* row = new QFrame;
    row->setProperty("role", roles[static_cast<int>(notice.level)]);
    row->setProperty("topic", topic);
    row->setProperty("level", static_cast<int>(notice.level));
    row->setAccessibleName(notice.text);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(10, 3, 6, 3);

    auto* symbol = new QLabel;
    onThemeChange(
        symbol, [symbol, news] { symbol->setPixmap(icon(news ? "info" : "warning").pixmap(16)); });
    layout->addWidget(symbol);
    QLabel* label = plainLabel(asSentence(notice.text));
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    layout->addWidget(label, 1);
    if (notice.action) {
        auto* button = new QPushButton(notice.actionText);
        button->setAccessibleName(notice.actionText);
        connect(button, &QPushButton::clicked, this, [this, row, action = notice.action] {
            // From the event loop, as the action may close the tab that this bar is in.
            QTimer::singleShot(0, this, action);
            removeRow(row);
        });
        layout->addWidget(button);
    }
    auto* more = new QToolButton;
    more->setObjectName("more");
    more->setAccessibleName(tr("Other notices"));
    connect(more, &QToolButton::clicked, this, [this] {
        m_showsAll = !m_showsAll;
        showRows();
    });
    layout->addWidget(more);
    QToolButton* closeButton = iconButton("close", tr("Dismiss"));
    connect(closeButton, &QToolButton::clicked, this, [this, row] { removeRow(row); });
    layout->addWidget(closeButton);
    if (notice.level == Notice::Level::News && !notice.action)
        QTimer::singleShot(newsMilliseconds, row, [this, row] { removeRow(row); });

    m_rows << row;
    m_layout->addWidget(row);
    showRows();
}

void NoticeBar::dismiss(const QString& topic) {
    for (QWidget* row : QList(m_rows))
        if (row->property("topic") == topic)
            removeRow(row);
}

QStringList NoticeBar::texts() const {
    QStringList all;
    for (const QWidget* row : m_rows)
        all << row->accessibleName();
    return all;
}

void NoticeBar::removeRow(QWidget* row) {
    m_rows.removeOne(row);
    row->hide();
    row->deleteLater();
    showRows();
}

void NoticeBar::showRows() {
    m_showsAll &= m_rows.size() > 1;
    const auto levelOf = [](const QWidget* row) { return row->property("level").toInt(); };
    const auto gravest =
        std::max_element(m_rows.crbegin(), m_rows.crend(), [&](const QWidget* a, const QWidget* b) {
            return levelOf(a) < levelOf(b);
        });
    for (QWidget* row : std::as_const(m_rows)) {
        const bool isFirst = row == *gravest;
        row->setVisible(m_showsAll || isFirst);
        auto* more = row->findChild<QToolButton*>("more");
        more->setVisible(isFirst && m_rows.size() > 1);
        more->setText(m_showsAll ? tr("Fewer") : Text::tr("%1 more", m_rows.size() - 1));
    }
    setVisible(!m_rows.isEmpty());
}

} // namespace phasor
