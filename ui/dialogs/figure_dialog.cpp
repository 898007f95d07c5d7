#include "ui/dialogs/figure_dialog.h"

#include "app/data/numbers.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace phasor {
namespace {

QString pageText(const Figure& figure) {
    const FigurePage page = pageOf(figure);
    const QSize dots = (page.inches * page.dpi).toSize();
    return Text::tr("%1 × %2 mm; as a PNG, %3 × %4 px",
                    roundedNumber(page.inches.width() * 25.4, 3),
                    roundedNumber(page.inches.height() * 25.4, 3), dots.width(), dots.height());
}

} // namespace

FigureDialog::FigureDialog(Workspace& workspace, const Export& what)
    : QDialog(&workspace), m_reporter(what.report()), m_style(workspace.figureStyle(what.suffix)),
      m_lane(new JobLane(workspace.worker(), tr("Drawing the figure"), this)),
      m_form(new FieldForm(
          [this](FieldVisitor& visitor) { m_style.visitFields(visitor, m_figure.get()); },
          std::as_const(workspace.document()))),
      m_picture(plainLabel(tr("Measuring…"), "faint")), m_note(noteLabel()) {
    setWindowTitle(Text::tr("Export %1", what.title));
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setWordWrap(true);
    m_picture->setAccessibleName(tr("Preview"));
    m_picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_picture->setMinimumSize(320, 240);
    auto* scroller = new QScrollArea;
    auto* spare = new QWidget;
    scroller->setWidget(stack(new QWidget, {m_form, spare}, spare));
    scroller->setWidgetResizable(true);
    scroller->setFixedWidth(310);
    scroller->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* copy = buttons->addButton(tr("C&opy"), QDialogButtonBox::ActionRole);
    QPushButton* save = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
    connect(copy, &QPushButton::clicked, this, &FigureDialog::copyRequested);
    connect(save, &QPushButton::clicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(m_picture, 0, 0);
    grid->addWidget(scroller, 0, 1);
    grid->addWidget(m_note, 1, 0);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);
    resize(QSize(1080, 620).boundedTo(screen()->availableSize() * 0.92));

    const auto allow = [copy, save](bool allowed) {
        copy->setEnabled(allowed);
        save->setEnabled(allowed);
    };
    connect(m_lane, &JobLane::succeeded, this, [allow] { allow(true); });
    connect(m_lane, &JobLane::failed, this, [this, allow](const QString& message) {
        allow(false);
        m_picture->setText(message.left(1).toUpper() + message.mid(1));
        m_note->clear();
    });
    connect(m_form, &FieldForm::edited, this, &FigureDialog::preview);
    m_lane->run([reporter = m_reporter](
                    Job& job) { return std::make_shared<const Figure>(reporter(job).figure()); },
                [this](std::shared_ptr<const Figure> figure) {
                    m_figure = std::move(figure);
                    m_form->refresh();
                    preview();
                });
}

std::function<Figure(Job&)> FigureDialog::styled() const {
    return [reporter = m_reporter, figure = m_figure, style = m_style](Job& job) {
        return style.applyTo(figure ? *figure : reporter(job).figure(), job);
    };
}

void FigureDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    preview();
}

/// Enter ends the typing of a setting, and must not end the dialog too.
void FigureDialog::keyPressEvent(QKeyEvent* event) {
    if (!m_form->isAncestorOf(focusWidget()) ||
        (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        QDialog::keyPressEvent(event);
}

void FigureDialog::preview() {
    if (!m_figure)
        return;
    m_lane->run(
        [make = styled(), room = QSizeF(m_picture->size()), ratio = devicePixelRatioF()](Job& job) {
            const Figure figure = make(job);
            QImage drawn =
                renderFigure(figure, ratio * std::min(room.width() / figure.size.width(),
                                                      room.height() / figure.size.height()));
            drawn.setDevicePixelRatio(ratio);
            return std::pair(drawn, pageText(figure));
        },
        [this](const std::pair<QImage, QString>& made) {
            m_picture->setPixmap(QPixmap::fromImage(made.first));
            m_note->setText(made.second);
        });
}

} // namespace phasor
