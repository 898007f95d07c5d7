#include "ui/window/welcome_page.h"

#include "app/formats/qimage.h"
#include "app/pipeline/pipeline.h"
#include "app/steps/checks.h"
#include "ui/panels/controls.h"
#include "ui/theme/theme.h"
#include "ui/window/opener.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>

namespace phasor {
namespace {

/// A button that shows an example: the data on the left half, its filtered result on the right.
class ExampleCard : public QAbstractButton {
public:
    /// The preview is computed on `worker` when the card is first shown.
    ExampleCard(Example example, Worker& worker);

    QSize sizeHint() const override { return {320, 290}; }
    QSize minimumSizeHint() const override { return {200, 190}; }

protected:
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Preview {
        Data before;
        Data after;
    };

    void paintPreview(QPainter& painter, const Preview& preview, const QRectF& area) const;

    Example m_example;
    JobLane m_lane;
    bool m_requested = false;
    std::optional<Preview> m_preview;
};

constexpr double cardCaptionHeight = 58;

/// The curves of a signal or a drawing, y down.
QList<QPolygonF> outlinesOf(const Data& data) {
    QList<QPolygonF> outlines;
    if (const auto* signal = std::get_if<Signal>(&data)) {
        // A third of the record leaves room to see its wiggles.
        QPolygonF& curve = outlines.emplace_back();
        for (std::size_t index = 0; index < signal->length() / 3; ++index)
            curve << QPointF(static_cast<double>(index), -signal->channels.front().value(index));
        return outlines;
    }
    for (const Stroke& stroke : std::get<Strokes>(data).strokes) {
        QPolygonF& curve = outlines.emplace_back();
        for (const Point& point : stroke.points)
            curve << QPointF(point.real(), point.imag());
        if (stroke.closed)
            curve << curve.first();
    }
    return outlines;
}

QTransform fittedInto(const QRectF& area, const Data& data) {
    QRectF bounds;
    for (const QPolygonF& outline : outlinesOf(data))
        bounds |= outline.boundingRect();
    QSizeF scale(area.width() / bounds.width(), area.height() / bounds.height());
    if (kindOf(data) == Kind::Strokes)
        scale = QSizeF(1, 1).scaled(scale, Qt::KeepAspectRatio);
    return QTransform::fromTranslate(area.center().x(), area.center().y())
        .scale(scale.width(), scale.height())
        .translate(-bounds.center().x(), -bounds.center().y());
}

ExampleCard::ExampleCard(Example example, Worker& worker)
    : m_example(std::move(example)), m_lane(worker, Text::tr("Drawing the examples")) {
    setText(m_example.title);
    setAccessibleName(m_example.title);
    setAccessibleDescription(m_example.summary);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::StrongFocus);
    setMaximumSize(sizeHint());
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
}

void ExampleCard::hideEvent(QHideEvent* /*event*/) {
    // Whatever took the page's place needs the processor more.
    m_lane.cancel();
    m_requested = m_preview.has_value();
}

void ExampleCard::paintEvent(QPaintEvent* /*event*/) {
    if (!std::exchange(m_requested, true))
        m_lane.run(
            [example = m_example](Job& job) {
                const Data data = example.makeData();
                return Preview{data, applyRecipe(example.recipe, data, job)};
            },
            [this](Preview preview) {
                m_preview = std::move(preview);
                update();
            });

    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRectF card = QRectF(rect()).adjusted(1, 1, -1, -1);
    QPainterPath frame;
    frame.addRoundedRect(card, 8, 8);
    painter.fillPath(frame, theme().window);
    if (m_preview) {
        painter.save();
        painter.setClipPath(frame);
        paintPreview(painter, *m_preview, card.adjusted(0, 0, 0, -cardCaptionHeight));
        painter.restore();
    }
    const bool lit = underMouse() || hasFocus();
    painter.strokePath(frame, QPen(lit ? theme().accent : theme().border, lit ? 2 : 1.5));

    const QRectF caption(card.left() + 14, card.bottom() - cardCaptionHeight + 10,
                         card.width() - 28, cardCaptionHeight - 20);
    painter.setPen(theme().faintText);
    painter.drawText(
        caption, Qt::AlignBottom,
        fontMetrics().elidedText(m_example.summary, Qt::ElideRight, qRound(caption.width())));
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(theme().text);
    painter.drawText(caption, Qt::AlignTop, m_example.title);
}

void ExampleCard::paintPreview(QPainter& painter, const Preview& preview,
                               const QRectF& area) const {
    const QRectF left(area.topLeft(), QSizeF(area.width() / 2, area.height()));
    for (const bool after : {false, true}) {
        const Data& shown = after ? preview.after : preview.before;
        painter.save();
        painter.setClipRect(left.translated(after ? left.width() : 0, 0), Qt::IntersectClip);
        if (const auto* image = std::get_if<Image>(&shown)) {
            // Close to full size, as shrinking would hide the pattern.
            QRectF crop({}, area.size() * 1.5);
            crop.moveCenter({0.56 * image->width, 0.56 * image->height});
            painter.drawImage(area, toQImage(*image), crop);
        } else {
            const QTransform toCard = fittedInto(area.adjusted(12, 14, -12, -10), preview.before);
            painter.setPen(after ? QPen(theme().accent, 1.8) : QPen(theme().faintText, 1));
            for (const QPolygonF& outline : outlinesOf(shown))
                painter.drawPolyline(toCard.map(outline));
        }
        painter.restore();
    }
    painter.setPen(QPen(withAlpha(theme().faintText, 0.5), 1));
    painter.drawLine(left.topRight(), left.bottomRight());
    painter.setPen(theme().border);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
}

} // namespace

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
