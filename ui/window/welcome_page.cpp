#include "ui/window/welcome_page.h"

#include "ui/panels/labels.h"
#include "ui/window/example_card.h"
#include "ui/window/opener.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace phasor {

WelcomePage::WelcomePage(Opener& opener, Worker& worker, const QList<QAction*>& actions) {
    setProperty("role", "welcome");
    setFocusPolicy(Qt::ClickFocus);
    QLabel* title = plainLabel(tr("Phasor"), "title");

    auto* cards = new QHBoxLayout;
    cards->setSpacing(20);
    cards->addStretch();
    for (const Example& example : examples()) {
        auto* card = new ExampleCard(example, worker);
        connect(card, &QAbstractButton::clicked, this,
                [&opener, example] { opener.openExample(example); });
        cards->addWidget(card);
    }
    cards->addStretch();

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(10);
    buttons->addStretch();
    for (const QAction* action : actions) {
        auto* button = new QPushButton(action->icon(), action->iconText());
        button->setToolTip(action->toolTip());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 16, 24, 16);
    layout->setSpacing(8);
    layout->addStretch(2);
    layout->addWidget(title, 0, Qt::AlignHCenter);
    layout->addWidget(plainLabel(tr("See what a picture, a signal or a pen stroke is made of, and "
                                    "take out what does not belong."),
                                 "faint"),
                      0, Qt::AlignHCenter);
    layout->addSpacing(20);
    layout->addLayout(cards);
    layout->addSpacing(20);
    layout->addLayout(buttons);
    layout->addWidget(plainLabel(tr("Click an example, or drop an image, a recording, a table or "
                                    "an SVG anywhere in this window."),
                                 "faint"),
                      0, Qt::AlignHCenter);
    layout->addStretch(3);
}

} // namespace phasor
