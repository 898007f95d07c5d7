#include "ui/workspaces/measurement_pane.h"

#include "app/data/field_json.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/panels/text_table.h"
#include "ui/views/figure_view.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace phasor {

MeasurementPane::MeasurementPane(Workspace& workspace, QWidget* body)
    : Pane({}, body), m_workspace(workspace),
      m_form(new FieldForm([this](FieldVisitor& visitor) { walkOf(m_measurement)(visitor); },
                           std::as_const(workspace.document()))),
      m_table(new TextTable), m_plot(new FigureView) {
    m_form->setFixedWidth(250);
    m_table->setAccessibleName(tr("Measured values"));
    auto* row = new QHBoxLayout(body);
    row->addWidget(m_form, 0, Qt::AlignTop);
    row->addWidget(m_table, 1);
    row->addWidget(m_plot, 1);
    setMinimumHeight(190);
    const auto addButton = [this](const char* icon, const QString& name,
                                  const std::function<void()>& run) {
        QToolButton* button = iconButton(icon, name);
        connect(button, &QToolButton::clicked, this, run);
        addControl(button);
    };
    addButton("export", tr("Export this measurement"),
              [this] { emit m_workspace.exportRequested(exportOf(m_workspace, m_measurement)); });
    addButton("close", tr("Close this measurement"), [this] { hide(); });
    connect(m_form, &FieldForm::edited, this, &MeasurementPane::refresh);
    connect(&workspace, &Workspace::subjectChanged, this, &MeasurementPane::refresh);
    hide();
}

void MeasurementPane::open(const Measurement& measurement) {
    m_measurement = measurement;
    setTitle(Text::tr(infoOf(measurement).label));
    m_form->refresh();
    m_table->setReport({});
    m_table->setVisible(infoOf(measurement).isBrief);
    m_plot->setHidden(infoOf(measurement).isBrief);
    m_plot->setFigure({});
    show();
    refresh();
}

Measurement MeasurementPane::asSet(const Measurement& usual) const {
    return !isHidden() && usual.index() == m_measurement.index() ? m_measurement
                                                                 : m_workspace.suggest(usual);
}

void MeasurementPane::refresh() {
    if (isHidden())
        return;
    if (m_lane == nullptr) {
        m_lane = &m_workspace.addLane(tr("Measuring"));
        // Numbers that belong to other settings are worse than none.
        connect(m_lane, &JobLane::failed, this, [this] {
            m_table->setNote({});
            m_table->setReport({});
            m_plot->setFigure({});
        });
    }
    m_table->setNote(tr("Measuring…"));
    m_lane->run(
        [measurement = m_measurement, subject = m_workspace.subject()](Job& job) {
            const Report report = measure(measurement, subject(job), job);
            return report.figure ? std::pair(Report(), std::optional(report.figure()))
                                 : std::pair(report, std::optional<Figure>());
        },
        [this](std::pair<Report, std::optional<Figure>> found) {
            m_table->setNote(tr("Nothing was found."));
            m_table->setReport(found.first);
            m_plot->setFigure(std::move(found.second));
        });
}

QJsonObject MeasurementPane::state() const {
    Measurement copy = m_measurement;
    return isHidden() ? QJsonObject() : QJsonObject{{infoOf(copy).key, fieldsToJson(walkOf(copy))}};
}

void MeasurementPane::restore(const QJsonObject& state) {
    for (Measurement measurement : oneOfEach<Measurement>()) {
        const MeasurementInfo& info = infoOf(measurement);
        if (!state.contains(info.key) || info.label == nullptr ||
            !includes(info.kinds, m_workspace.document().kind()))
            continue;
        try {
            fieldsFromJson(state[info.key], info.key, walkOf(measurement));
        } catch (const Error& error) {
            m_workspace.notices().post({messageOf(error)});
        }
        open(measurement);
    }
}

} // namespace phasor
