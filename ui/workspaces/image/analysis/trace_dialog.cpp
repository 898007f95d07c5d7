#include "ui/workspaces/image/analysis/trace_dialog.h"

#include "app/formats/read.h"
#include "app/formats/strokes/ink.h"
#include "app/measure/strokes/trace_silhouette.h"
#include "app/pipeline/pipeline.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/controls.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QVBoxLayout>

namespace phasor {
namespace {

constexpr QSize previewSize(620, 420);

struct TracePreview {
    SharedData picture;
    QImage small;
    Strokes outlines;
    double threshold = 0;
    QString problem;
};

QImage previewOf(const Image& image) {
    QImage small(QSize(image.width, image.height)
                     .scaled(previewSize, Qt::KeepAspectRatio)
                     .expandedTo({1, 1}),
                 QImage::Format_RGB32);
    std::vector<double> values;
    for (int y = 0; y < small.height(); ++y)
        for (int x = 0; x < small.width(); ++x)
            for (int channel = 0; channel < 3; ++channel) {
                const double value =
                    image.value(static_cast<int>(qint64{x} * image.width / small.width()),
                                static_cast<int>(qint64{y} * image.height / small.height()),
                                channel % image.colourChannels());
                values.push_back(std::isfinite(value) ? value : 0);
            }
    const auto [low, high] = std::ranges::minmax(values);
    const auto levelAt = [&, least = low, span = std::max(high - low, 1e-30)](std::size_t i) {
        return qRound(255 * (values[i] - least) / span);
    };
    for (std::size_t i = 0; i < values.size(); i += 3)
        small.setPixel(static_cast<int>(i / 3) % small.width(),
                       static_cast<int>(i / 3) / small.width(),
                       qRgb(levelAt(i), levelAt(i + 1), levelAt(i + 2)));
    return small;
}

class TraceDialog : public QDialog {
public:
    TraceDialog(Workspace& workspace, JobLane& lane)
        : QDialog(&workspace), m_workspace(workspace), m_lane(lane), m_picture(new QLabel),
          m_summary(noteLabel()),
          m_threshold(
              new NumberSlider(Text::tr("Threshold"),
                               Text::tr("How far a colour has to lie from the background's"), "%")),
          m_automatic(new QCheckBox(Text::tr("Automatic"))) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(Text::tr("Trace Silhouette"));
        m_picture->setFixedSize(previewSize);
        m_picture->setAlignment(Qt::AlignCenter);
        m_threshold->setRange(1, 99);
        m_automatic->setChecked(true);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(Text::tr("&Trace"), QDialogButtonBox::AcceptRole)->setDefault(true);
        QPushButton* more = buttons->addButton(Text::tr("Trace with &More Pictures…"),
                                               QDialogButtonBox::ActionRole);
        more->setToolTip(Text::tr(
            "Other pictures get the same steps and threshold, and all outlines go into one tab"));
        auto* row = new QHBoxLayout;
        row->addWidget(m_threshold, 1);
        row->addWidget(m_automatic);
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_picture);
        column->addLayout(row);
        column->addWidget(m_summary);
        column->addWidget(buttons);

        connect(m_threshold, &NumberSlider::changed, this, [this] {
            m_automatic->setChecked(false);
            preview();
        });
        connect(m_automatic, &QCheckBox::clicked, this, &TraceDialog::preview);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { trace({}); });
        connect(more, &QPushButton::clicked, this, [this] {
            askForFiles(this, Text::tr("Trace More Pictures"), openFileFilter(),
                        [this](const QStringList& paths) { trace(paths); });
        });
        preview();
    }

private:
    TraceSettings settings() const {
        return {m_automatic->isChecked() ? 0 : m_threshold->value() / 100.0};
    }

    void preview() {
        const Document& document = m_workspace.document();
        m_lane.run(
            [source = document.source(), recipe = document.recipe(), found = m_shown,
             threshold = settings().threshold](Job& job) mutable {
                if (!found.picture) {
                    found.picture = Pipeline({source, &source->data}, Pipeline::Keep::LastStage)
                                        .result(recipe, job);
                    found.small = previewOf(std::get<Image>(*found.picture));
                }
                found = {found.picture, found.small};
                try {
                    found.outlines = traceSilhouette(std::get<Image>(*found.picture), job,
                                                     {threshold, true}, &found.threshold);
                } catch (const Error& error) {
                    job.checkCancelled();
                    found.problem = messageOf(error);
                }
                return found;
            },
            [self = QPointer(this)](TracePreview found) {
                if (self)
                    self->showPreview(std::move(found));
            });
    }

    void showPreview(TracePreview found) {
        m_shown = std::move(found);
        QImage picture = m_shown.small;
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Stroke& outline : m_shown.outlines.strokes)
            paintStroke(
                painter, outline,
                {static_cast<double>(picture.width()) / std::get<Image>(*m_shown.picture).width},
                QColor(0xff2d95), 2);
        painter.end();
        m_picture->setPixmap(QPixmap::fromImage(picture));
        m_summary->setText(m_shown.problem.isEmpty()
                               ? Text::tr("Outlines found: %1. Lower the threshold for pale "
                                          "subjects, and raise it against shadows.",
                                          m_shown.outlines.strokes.size())
                               : m_shown.problem);
        const QSignalBlocker quiet(m_threshold);
        if (m_automatic->isChecked())
            m_threshold->setValue(qRound(100 * m_shown.threshold));
    }

    void trace(const QStringList& paths) {
        const Document& document = m_workspace.document();
        m_lane.run(
            [source = document.source(), recipe = document.recipe(), title = document.title(),
             own = settings(), paths](Job& job) {
                const auto outlinesOf = [&](const Data& data) {
                    return traceSilhouette(std::get<Image>(applyRecipe(recipe, data, job)), job,
                                           own);
                };
                if (paths.isEmpty())
                    return outlinesOf(source->data);
                Strokes all;
                appendTraced(all, outlinesOf(source->data), title);
                for (const QString& path : paths)
                    if (QFileInfo(path) != QFileInfo(source->path))
                        appendTraced(all, outlinesOf(readImage(path, job)),
                                     QFileInfo(path).fileName());
                return all;
            },
            [&workspace = m_workspace](Strokes outlines) {
                emit workspace.openRequested(
                    {std::move(outlines)}, Text::tr("Outline of %1", workspace.document().title()));
            });
        accept();
    }

    Workspace& m_workspace;
    JobLane& m_lane;
    QLabel* m_picture;
    QLabel* m_summary;
    NumberSlider* m_threshold;
    QCheckBox* m_automatic;
    TracePreview m_shown;
};

} // namespace

void addTraceCommand(Workspace& workspace) {
    JobLane& lane = workspace.addLane(Workspace::tr("Tracing"));
    workspace.addMenuCommand(
        {"trace",
         Workspace::tr("Trace Sil&houette…"),
         {},
         Workspace::tr("Open the outline of what stands out from the background, as strokes")},
        [&workspace, &lane] { (new TraceDialog(workspace, lane))->open(); });
}

} // namespace phasor
