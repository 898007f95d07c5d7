#include "ui/panels/section.h"

#include "ui/panels/controls.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>

namespace phasor {

Section::Section(const QString& title, QWidget* content, bool open, Level level)
    : m_heading(new QToolButton), m_header(new QHBoxLayout) {
    const bool nested = level == Level::Nested;
    if (!nested)
        setProperty("role", "section");
    m_heading->setProperty("role", nested ? "fold" : "heading");
    m_heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_heading->setIconSize({14, 14});
    m_heading->setCheckable(true);
    m_heading->setChecked(open);
    m_heading->setFocusPolicy(Qt::TabFocus);
    setTitle(title);
    m_header->setSpacing(2);
    m_header->addWidget(m_heading);
    m_header->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(nested ? QMargins() : QMargins(10, 6, 10, 8));
    layout->setSpacing(4);
    layout->addLayout(m_header);
    layout->addWidget(content);

    const auto fold = [this, content](bool opened) {
        m_heading->setIcon(icon(opened ? "expanded" : "collapsed"));
        content->setVisible(opened);
    };
    fold(open);
    connect(m_heading, &QToolButton::toggled, this, fold);
    connect(m_heading, &QToolButton::toggled, this, &Section::toggled);
}

bool Section::isOpen() const {
    return m_heading->isChecked();
}

void Section::setOpen(bool open) {
    m_heading->setChecked(open);
}

void Section::setTitle(const QString& title) {
    m_heading->setText(withoutMnemonics(title));
    m_heading->setAccessibleName(title);
}

void Section::addControl(QWidget* control) {
    m_header->addWidget(control);
}

} // namespace phasor
