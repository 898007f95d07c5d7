#include "ui/help/manual.h"

#include "app/data/error.h"
#include "ui/theme/theme.h"

#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace phasor {
namespace {

const QUrl manualRoot("qrc:/phasor/manual/");

QString textAt(const QUrl& page) {
    QFile file(':' + page.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As links name a heading.
QString slugOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])",
                                            QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget& parent) : QDialog(&parent) {
        setObjectName("manual");
        setWindowTitle(Text::tr("Phasor Manual"));
        setAttribute(Qt::WA_DeleteOnClose);
        // The README's table of pages is the manual's contents.
        static const QRegularExpression entry(R"(^\| \[([^]]+)\]\(([^)]+)\))",
                                              QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& match :
             entry.globalMatch(textAt(manualRoot.resolved(QUrl("README.md")))))
            (new QListWidgetItem(match.captured(1), m_pages))
                ->setData(Qt::UserRole, manualRoot.resolved(match.captured(2)));
        m_pages->setFixedWidth(170);
        m_pages->setAccessibleName(Text::tr("Pages"));
        m_search->setFixedWidth(170);
        m_search->setPlaceholderText(Text::tr("Find in this page"));
        m_search->setAccessibleName(m_search->placeholderText());
        m_text->setOpenLinks(false);
        m_text->document()->setDocumentMargin(18);
        m_text->setAccessibleName(Text::tr("Manual"));
        auto* grid = new QGridLayout(this);
        grid->addWidget(m_search, 0, 0);
        grid->addWidget(m_pages, 1, 0);
        grid->addWidget(m_text, 0, 1, 2, 1);
        resize(QSize(1040, 720).boundedTo(screen()->availableSize() * 0.92));

        connect(m_pages, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) {
                    if (item != nullptr)
                        turnTo(item->data(Qt::UserRole).toUrl());
                });
        connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (link.isRelative())
                turnTo(m_page.resolved(link));
            else
                QDesktopServices::openUrl(link);
        });
        connect(m_search, &QLineEdit::returnPressed, this, [this] {
            if (m_text->find(m_search->text()))
                return;
            m_text->moveCursor(QTextCursor::Start);
            m_text->find(m_search->text());
        });
    }

    void turnTo(const QUrl& place) {
        const QString text = textAt(place);
        if (text.isEmpty() || !place.path().endsWith(".md"))
            return;
        m_page = place.adjusted(QUrl::RemoveFragment);
        m_text->document()->setBaseUrl(m_page);
        // In a table's code, Qt would show the escape of a bar.
        m_text->setMarkdown(QString(text).replace("\\|", "∣"));
        typeset();
        const QSignalBlocker quiet(m_pages);
        for (int row = 0; row < m_pages->count(); ++row)
            if (m_pages->item(row)->data(Qt::UserRole) == m_page)
                m_pages->setCurrentRow(row);
        for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next())
            if (block.blockFormat().headingLevel() > 0 &&
                slugOf(block.text()) == place.fragment()) {
                // From the end, so that the heading comes to rest at the top.
                m_text->moveCursor(QTextCursor::End);
                m_text->setTextCursor(QTextCursor(block));
            }
    }

private:
    /// Qt sets Markdown with no room between its parts, and pictures at their own size.
    void typeset() {
        QTextDocument& document = *m_text->document();
        QTextCursor edit(&document);
        edit.beginEditBlock();
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            QTextBlockFormat format = block.blockFormat();
            if (cursor.currentTable() == nullptr &&
                !format.hasProperty(QTextFormat::BlockCodeLanguage)) {
                format.setTopMargin(format.headingLevel() > 0 ? 18 : 5);
                format.setBottomMargin(6);
            }
            format.setNonBreakableLines(false);
            cursor.setBlockFormat(format);
            for (const QTextLayout::FormatRange& range : block.textFormats())
                if (QTextImageFormat picture = range.format.toImageFormat(); picture.isValid()) {
                    const QUrl name = m_page.resolved(picture.name());
                    const double ratio = devicePixelRatioF();
                    QImage image = QImage(':' + name.path())
                                       .scaledToWidth(qRound(std::min(680, width() - 320) * ratio),
                                                      Qt::SmoothTransformation);
                    image.setDevicePixelRatio(ratio);
                    document.addResource(QTextDocument::ImageResource, name, image);
                }
        }
        for (QTextFrame* frame : document.rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderBrush(theme().border);
                format.setCellPadding(5);
                format.setTopMargin(8);
                format.setBottomMargin(8);
                table->setFormat(format);
            }
        edit.endEditBlock();
    }

    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_pages = new QListWidget;
    QTextBrowser* m_text = new QTextBrowser;
    QUrl m_page;
};

} // namespace

void showManual(QWidget& parent, const QString& page) {
    auto* window = static_cast<ManualWindow*>(parent.findChild<QDialog*>("manual"));
    if (window == nullptr)
        window = new ManualWindow(parent);
    window->show();
    window->raise();
    window->activateWindow();
    window->turnTo(manualRoot.resolved("docs/" + page));
}

} // namespace phasor
