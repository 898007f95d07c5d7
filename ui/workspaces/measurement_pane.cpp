#include "ui/workspaces/measurement_pane.h"

#include "app/data/field_json.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/panels/text_table.h"
#include "ui/views/figure_plots.h"
#include "ui/views/figure_view.h"
#include "ui/views/pane_layout.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/standard_exports.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>

namespace phasor {

MeasurementPane::MeasurementPane(Workspace& workspace, QWidget* body)
    : Pane({}, body), m_workspace(workspace),
      m_form(new FieldForm([this](FieldVisitor& visitor) { walkOf(m_measurement)(visitor); },
                           std::as_const(workspace.document()))),
      m_table(new TextTable), m_plot(new FigureView), m_plots(new FigurePlots),
      m_caption(noteLabel()), m_lower(new QWidget) {
    m_form->setFixedWidth(240);
    m_table->setAccessibleName(tr("Measured values"));
    auto* row = new QHBoxLayout(m_lower);
    row->addWidget(m_form, 0, Qt::AlignTop | Qt::AlignLeft);
    row->addWidget(m_table, 1);
    m_caption->setContentsMargins(10, 4, 10, 4);
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_plot, 3);
    column->addWidget(m_plots, 3);
    column->addWidget(m_lower);
    connect(m_plots, &FigurePlots::pointedAt, &workspace, &Workspace::setReadout);
    setMinimumHeight(190);
    const auto addButton = [this](const char* icon, const QString& name,
                                  const std::function<void()>& run) {
        QToolButton* button = iconButton(icon, name);
        connect(button, &QToolButton::clicked, this, run);
        addControl(button);
    };
    addButton("export", tr("Export this measurement"), [this] {
        const std::vector<Export> all = m_workspace.exports();
        emit m_workspace.exportRequested(
            *std::ranges::find_if(all, [this](const Export& what) { return what.pane == this; }));
    });
    addButton("close", tr("Close this measurement"), [this] { dismiss(); });
    connect(m_form, &FieldForm::edited, this, &MeasurementPane::refresh);
    connect(&workspace, &Workspace::subjectChanged, this, &MeasurementPane::refresh);
    hide();
}

void MeasurementPane::open(const Measurement& measurement) {
    if (!isVisible())
        m_workspace.panes().restore();
    m_measurement = measurement;
    const MeasurementInfo& info = infoOf(measurement);
    setTitle(Text::tr(info.label));
    m_form->refresh();
    m_table->setVisible(info.isBrief || info.findings != nullptr);
    m_lower->setMaximumHeight(info.isBrief ? QWIDGETSIZE_MAX
                                           : std::max(170, m_form->sizeHint().height() + 20));
    showFound({}, {});
    m_isOpen = true;
    show();
    refresh();
    emit changed();
}

void MeasurementPane::dismiss() {
    m_workspace.panes().restore();
    m_isOpen = false;
    hide();
    if (m_lane != nullptr)
        m_lane->cancel();
    emit changed();
}

void MeasurementPane::showFound(const Report& report, std::optional<Figure> figure) {
    const bool isPicture = figure && figure->picture;
    m_table->setReport(report);
    m_caption->setText(figure ? figure->subtitle : QString());
    m_caption->setVisible(figure && !isPicture);
    m_plot->setVisible(isPicture);
    m_plots->setVisible(!isPicture && !infoOf(m_measurement).isBrief);
    m_plots->setFigure(isPicture ? std::nullopt : figure);
    m_plot->setFigure(isPicture ? std::move(figure) : std::nullopt);
}

Measurement MeasurementPane::asSet(const Measurement& usual) const {
    return m_isOpen && usual.index() == m_measurement.index() ? m_measurement
                                                              : m_workspace.suggest(usual);
}

void MeasurementPane::refresh() {
    if (!m_isOpen)
        return;
    if (m_lane == nullptr) {
        m_lane = &m_workspace.addLane(tr("Measuring"));
        // Numbers that belong to other settings are worse than none.
        connect(m_lane, &JobLane::failed, this, [this] {
            m_table->setNote({});
            showFound({}, {});
        });
    }
    m_table->setNote(tr("Measuring…"));
    m_lane->run(
        [measurement = m_measurement, subject = m_workspace.subject()](Job& job) {
            const Report report = measure(measurement, subject(job), job);
            return report.figure ? std::pair(Report{.findings = report.findings},
                                             std::optional(report.figure()))
                                 : std::pair(report, std::optional<Figure>());
        },
        [this](std::pair<Report, std::optional<Figure>> found) {
            m_table->setNote(tr("Nothing was found."));
            showFound(found.first, std::move(found.second));
        });
}

PaneContent MeasurementPane::content() {
    const MeasurementInfo& info = infoOf(m_measurement);
    PaneContent own{Text::tr(info.label),
                    QString("-") + info.key,
                    this,
                    {},
                    reportOf(m_workspace, m_measurement)};
    if (!info.isBrief)
        own.figure = [this, numbers = own.numbers]() -> Export::Reporter {
            Figure zoom;
            if (const auto* plot = m_plots->findChild<PlotView*>();
                plot != nullptr && plot->isVisible())
                plot->frame(zoom);
            return [reporter = numbers(), x = zoom.x, y = zoom.y](Job& job) {
                Figure figure = reporter(job).figure();
                if (x.minimum)
                    std::tie(figure.x.minimum, figure.x.maximum) = std::pair(x.minimum, x.maximum);
                if (y.minimum)
                    std::tie(figure.y.minimum, figure.y.maximum) = std::pair(y.minimum, y.maximum);
                return reporterOf(std::move(figure))(job);
            };
        };
    return own;
}

QJsonObject MeasurementPane::state() const {
    Measurement copy = m_measurement;
    return !m_isOpen ? QJsonObject() : QJsonObject{{infoOf(copy).key, fieldsToJson(walkOf(copy))}};
}

void MeasurementPane::restore(const QJsonObject& state) {
    for (Measurement measurement : oneOfEach<Measurement>()) {
        const MeasurementInfo& info = infoOf(measurement);
        if (!state.contains(info.key) || info.label == nullptr ||
            !includes(info.kinds, m_workspace.document().kind()))
            continue;
        measurement = m_workspace.suggest(measurement);
        try {
            fieldsFromJson(state[info.key], info.key, walkOf(measurement));
        } catch (const Error& error) {
            m_workspace.notices().post({messageOf(error)});
        }
        open(measurement);
    }
}

} // namespace phasor
