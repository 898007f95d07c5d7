#include "ui/workspaces/stroke/similar_panel.h"

#include "app/document/job_lane.h"
#include "app/measure/strokes/shape_match.h"
#include "ui/panels/controls.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/stroke/stroke_editor.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>

namespace phasor {
namespace {

constexpr int thumbnailSide = 48;
constexpr std::size_t mostMatches = 60;

/// In a grey that shows on either theme.
QImage thumbnailOf(const Stroke& stroke, const QColor& colour, double pixelRatio) {
    QImage picture(QSize(thumbnailSide, thumbnailSide) * pixelRatio,
                   QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    const Bounds bounds = Bounds::of(stroke.points);
    const double extent = std::max(bounds.extent().real(), bounds.extent().imag());
    const double scale = extent > 0 ? (thumbnailSide - 6) / extent : 1;
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintStroke(painter, stroke,
                {scale, Point(0.5, 0.5) * double(thumbnailSide) - bounds.centre() * scale}, colour,
                1.5);
    return picture;
}

} // namespace

struct SimilarPanel::Match {
    ShapeMatch shape;
    QImage thumbnail;
};

SimilarPanel::SimilarPanel(StrokeEditor& editor, JobLane& lane)
    : m_editor(editor), m_lane(lane), m_title(new ElidedLabel("heading")), m_list(new QListWidget) {
    m_list->setAccessibleName(tr("Similar strokes"));
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setWrapping(false);
    m_list->setIconSize({thumbnailSide, thumbnailSide});
    m_list->setSpacing(4);
    // Qt 6.4 draws a padded item's icon twice, a little apart.
    m_list->setStyleSheet("QListWidget::item { padding: 0; }");
    m_list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFixedHeight(thumbnailSide + 2 * fontMetrics().lineSpacing() + 32);
    QToolButton* closeButton = iconButton("close", tr("Close the similar strokes"));

    auto* header = new QHBoxLayout;
    header->addWidget(m_title, 1);
    header->addWidget(closeButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 2, 10, 8);
    layout->setSpacing(2);
    layout->addLayout(header);
    layout->addWidget(m_list);
    hide();

    connect(closeButton, &QToolButton::clicked, this, &QWidget::hide);
    connect(&editor.document(), &Document::sourceChanged, this, [this] {
        m_lane.cancel();
        hide();
    });
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr && isVisible()) {
            m_editor.select({item->data(Qt::UserRole).toInt()});
            emit m_editor.revealRequested();
        }
    });
}

void SimilarPanel::find() {
    const int query = m_editor.focus();
    if (query < 0)
        return;
    m_lane.run(
        [source = m_editor.document().source(), query,
         colour = theme().original.lighter(theme().dark ? 125 : 70),
         pixelRatio = devicePixelRatioF()](Job& job) {
            const std::vector<Stroke>& strokes = std::get<Strokes>(source->data).strokes;
            if (polylineLength(strokes[query].points, false) == 0)
                throw Error("A dot has no shape to match. Select another stroke.");
            const std::vector<Descriptor> shapes = describeShapes(strokes, job);
            std::vector<Match> matches;
            for (const ShapeMatch& match : rankShapes(shapes[query], shapes))
                if (static_cast<int>(match.index) != query && matches.size() < mostMatches)
                    matches.push_back(
                        {match, thumbnailOf(strokes[match.index], colour, pixelRatio)});
            return matches;
        },
        [this, query](const std::vector<Match>& matches) { list(query, matches); });
}

void SimilarPanel::list(int query, const std::vector<Match>& matches) {
    m_title->setText(Text::tr("Most like stroke %1, with their distances", query + 1));
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const Match& match : matches) {
        const QStringList& labels = m_editor.strokes()[match.shape.index].labels;
        const QString name = labels.isEmpty() ? Text::tr("Stroke %1", match.shape.index + 1)
                                              : labels.join(' ').left(18);
        const QString distance = QString::number(match.shape.distance, 'f', 4);
        auto* item = new QListWidgetItem(QPixmap::fromImage(match.thumbnail),
                                         name + '\n' + distance, m_list);
        item->setData(Qt::UserRole, static_cast<int>(match.shape.index));
        item->setToolTip(Text::tr(
            "The distance between their Fourier descriptors is %1; 0 is the same shape", distance));
    }
    show();
}

} // namespace phasor
