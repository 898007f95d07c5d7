#include "ui/workspaces/workspace.h"

#include "app/data/field_json.h"
#include "app/data/numbers.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/panels/step_panel.h"
#include "ui/theme/icons.h"
#include "ui/views/pane_layout.h"
#include "ui/views/plot_view.h"
#include "ui/workspaces/measurement_pane.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>
#include <QShortcut>
#include <QSplitter>

namespace phasor {
namespace {

constexpr int sidePanelWidth = 284;
constexpr const char* figurePageKey = "figures/page";

} // namespace

Workspace::Workspace(std::unique_ptr<Document> document, Worker& worker, QWidget* parent)
    : QWidget(parent), m_document(std::move(document)), m_worker(worker), m_notices(new NoticeBar),
      m_tools(new QActionGroup(this)), m_addMenu(new QMenu(tr("&Add Step"), this)),
      m_measureMenu(new QMenu(tr("&Measure"), this)) {
    // Before the panels connect, so that the worker is already busy while they catch up.
    connect(m_document.get(), &Document::sourceChanged, this, &Workspace::refresh);
    connect(m_document.get(), &Document::recipeChanged, this, &Workspace::refresh);

    QSplitter* whole = emptySplitter("side", Qt::Horizontal, this);
    stack(this, {m_notices, whole}, whole);
    QSplitter* stacked = emptySplitter("measurement", Qt::Vertical, whole);
    m_views = emptySplitter("views", Qt::Horizontal, stacked);
    m_measurementPane = new MeasurementPane(*this);
    m_sidePanel = makeSidePanel(whole);

    const std::tuple<const char*, QString, Band::Type> bands[] = {
        {"lowpass", tr("&Low-pass"), Band::Type::LowPass},
        {"highpass", tr("&High-pass"), Band::Type::HighPass},
        {"bandpass", tr("&Band-pass"), Band::Type::BandPass},
        {"bandstop", tr("Band-&stop"), Band::Type::BandStop}};
    for (const auto& [iconName, text, type] : bands)
        addStepChoice(iconName, text, [this, chosen = type] { return suggestBand(chosen); });

    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, [this] {
        if (!tools().isEmpty() && !m_document->inGesture())
            tools().first()->trigger();
    });
    connect(&worker, &Worker::engineChanged, this, &Workspace::refresh);
    QMetaObject::invokeMethod(this, &Workspace::refresh, Qt::QueuedConnection);
}

Workspace::~Workspace() {
    // The derived class is gone, and the children refer to the document: they must go first,
    // without being heard.
    m_document->disconnect();
    const QList<QObject*> descendants = findChildren<QObject*>();
    for (const QObject* descendant : descendants)
        descendant->disconnect(this);
    for (FieldEditor* editor : findChildren<FieldEditor*>())
        editor->commit = [](const FieldValue&) {};
    while (!children().isEmpty())
        delete children().last();
}

QWidget* Workspace::makeSidePanel(QWidget* parent) {
    auto* scroller = new QScrollArea(parent);
    auto* content = new QWidget(scroller->viewport());
    m_sections = new QVBoxLayout(content);
    m_sections->setContentsMargins({});
    m_sections->setSpacing(0);
    m_sections->addWidget(
        new StepPanel(*m_document, m_addMenu, [this] { return selectedScope(); }));
    m_sections->addStretch(1);
    addSection(tr("Settings"),
               new FieldForm(*m_document, [this](Recipe& recipe, FieldVisitor& visitor) {
                   recipe.visitSettings(visitor, &m_document->source()->data);
               }));

    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setMinimumWidth(sidePanelWidth);
    scroller->setFocusPolicy(Qt::NoFocus);
    return scroller;
}

void Workspace::setPanes(QWidget* dataPane, QWidget* spectrumPane, QWidget* mainView) {
    fillSplitter(m_views, {{dataPane, 1}, {spectrumPane, 1}});
    auto* stacked = static_cast<QSplitter*>(m_views->parentWidget());
    auto* whole = static_cast<QSplitter*>(stacked->parentWidget());
    fillSplitter(stacked, {{m_views, 3}, {m_measurementPane, 2}});
    fillSplitter(whole, {{stacked, 1}, {m_sidePanel, 0}})->setStretchFactor(0, 1);
    m_mainView = mainView;
    m_panes = new PaneLayout(*whole, *m_sidePanel, *mainView);
    m_addMenu->addSeparator();
    for (const Action& action : oneOfEach<Action>())
        if (const StepInfo& info = infoOf(action);
            info.label != nullptr && Step{action}.appliesTo(m_document->kind()))
            addStepChoice(info.icon, Text::tr(info.label),
                          [this, &action] { return suggestStep(action); });
    for (const Measurement& usual : oneOfEach<Measurement>())
        if (const MeasurementInfo& info = infoOf(usual);
            info.label != nullptr && includes(info.kinds, m_document->kind())) {
            QAction* action = m_measureMenu->addAction(Text::tr(info.label), this, [this, &usual] {
                m_measurementPane->open(m_measurementPane->asSet(usual));
            });
            connect(m_measureMenu, &QMenu::aboutToShow, action,
                    [this, action, &usual] { action->setVisible(offers(usual)); });
        }

    const QSettings settings;
    for (QSplitter* splitter : findChildren<QSplitter*>())
        splitter->restoreState(settings.value(layoutKey(splitter->objectName())).toByteArray());
    for (const QSplitter* splitter : findChildren<QSplitter*>())
        connect(splitter, &QSplitter::splitterMoved, this, [this, splitter] {
            QSettings().setValue(layoutKey(splitter->objectName()), splitter->saveState());
        });
}

bool Workspace::offers(const Measurement& usual) const {
    return suits(usual, m_document->source()->data, inputFiles().size() - 1);
}

QString Workspace::layoutKey(const QString& splitter) const {
    return QString("layout/%1/%2").arg(kindName(m_document->kind()), splitter);
}

QAction* makeAction(const ActionSpec& spec, QObject* parent, const std::function<void()>& run) {
    auto* action = new QAction(spec.icon.isEmpty() ? QIcon() : icon(spec.icon), spec.text, parent);
    action->setShortcut(spec.shortcut);
    QString name = action->iconText();
    if (!spec.shortcut.isEmpty())
        name += " (" + spec.shortcut.toString(QKeySequence::NativeText) + ')';
    action->setToolTip("<b>" + name.toHtmlEscaped() + "</b><br>" + spec.tip.toHtmlEscaped());
    if (run)
        QObject::connect(action, &QAction::triggered, parent, run);
    return action;
}

QAction* Workspace::addTool(const ActionSpec& spec) {
    QAction* action = m_tools->addAction(makeAction(spec, this));
    action->setCheckable(true);
    connect(action, &QAction::toggled, this, [this, hint = spec.tip](bool chosen) {
        if (chosen)
            setHint(hint);
    });
    action->setChecked(tools().size() == 1);
    return action;
}

QAction* Workspace::addCommand(const ActionSpec& spec, const std::function<void()>& run) {
    return m_commands.emplace_back(makeAction(spec, this, run));
}

QAction* Workspace::addMenuCommand(const ActionSpec& spec, const std::function<void()>& run) {
    return m_menuCommands.emplace_back(makeAction(spec, this, run));
}

QAction* Workspace::addViewCommand(const ActionSpec& spec, const std::function<void()>& run) {
    return m_viewCommands.emplace_back(makeAction(spec, this, run));
}

void Workspace::addStepChoice(const QString& iconName, const QString& text,
                              const std::function<Action()>& make) {
    m_addMenu->addAction(icon(iconName), text, this, [this, make] { m_document->addStep(make()); });
}

Section* Workspace::addSection(const QString& title, QWidget* content, bool open) {
    auto* section = new Section(title, content, open);
    m_sections->insertWidget(m_sections->count() - 1, section);
    return section;
}

Section* Workspace::addToolSection(const QString& title, QWidget* content) {
    auto* section = new Section(title, content, true);
    m_sections->insertWidget(0, section);
    return section;
}

JobLane& Workspace::addLane(const QString& label) {
    auto* lane = new JobLane(m_worker, label, this);
    const QString topic = "lane " + QString::number(m_laneCount);
    const bool live = m_laneCount++ == 0;
    connect(lane, &JobLane::failed, this, [this, topic](const QString& message) {
        m_notices->post({.text = message, .level = Notice::Level::Failure, .topic = topic});
    });
    connect(lane, &JobLane::interrupted, this, [this, topic, live] {
        if (live)
            m_notices->post({tr("Cancelled, so the result in view is out of date."),
                             Notice::Level::Warning, tr("Update"), [this] { refresh(); }, topic});
    });
    connect(
        lane, &JobLane::succeeded, this,
        [this, topic, live, shown = QStringList()](const QStringList& warnings, gpu::Engine engine,
                                                   double milliseconds) mutable {
            m_notices->dismiss(topic);
            // A warning that every job repeats is posted once, and can be dismissed for good.
            for (const QString& warning : warnings)
                if (!shown.contains(warning)) {
                    m_notices->post({.text = warnings.join(" · "), .topic = topic + " warnings"});
                    shown << warnings;
                }
            if (live)
                emit liveJobFinished(engine, milliseconds);
        });
    return *lane;
}

void Workspace::setReadout(const QString& text) {
    m_readout = text;
    emit statusTextChanged();
}

void Workspace::setHint(const QString& text) {
    m_hint = text;
    setReadout({});
}

QList<QAction*> Workspace::tools() const {
    return m_tools->actions();
}

FigureStyle Workspace::figureStyle(const QString& suffix) const {
    FigureStyle style;
    if (m_figureStyles.contains(suffix))
        restoreFields(walkOf(style), m_figureStyles[suffix].toObject());
    else
        restoreFields([&](FieldVisitor& visitor) { style.visitPage(visitor); },
                      QJsonObject::fromVariantMap(QSettings().value(figurePageKey).toMap()));
    return style;
}

void Workspace::rememberFigureStyle(const QString& suffix, FigureStyle style) {
    m_figureStyles[suffix] = fieldsToJson(walkOf(style));
    QSettings().setValue(figurePageKey, fieldsToJson([&](FieldVisitor& visitor) {
                                            style.visitPage(visitor);
                                        }).toVariantMap());
}

void Workspace::contextMenuEvent(QContextMenuEvent* event) {
    QWidget* target = childAt(event->pos());
    if (target == nullptr || m_sidePanel->isAncestorOf(target) || m_notices->isAncestorOf(target) ||
        m_document->inGesture())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Export& what : exports()) {
        if (!what.pane || (what.pane != target && !what.pane->isAncestorOf(target)))
            continue;
        const bool isFigure = what.content == Export::Content::Figure;
        menu->addAction(isFigure ? tr("&Copy Figure") : tr("Copy &Numbers"), this,
                        [this, what] { emit copyRequested(what); });
        menu->addAction(isFigure ? tr("&Save Figure…") : tr("Save N&umbers…"), this,
                        [this, what] { emit exportRequested(what); });
    }
    menu->addSeparator();
    if (auto* plot = qobject_cast<PlotView*>(target)) {
        menu->addAction(tr("Axis &Limits…"), plot, &PlotView::askForLimits);
        menu->addAction(tr("&Fit"), plot, [plot] { plot->fit(); });
        menu->addSeparator();
    }
    m_panes->addActionsFor(*target, *menu);
    menu->popup(event->globalPos());
}

std::function<Subject(Job&)> Workspace::subject() const {
    return [source = m_document->source()](Job&) { return Subject{{source, &source->data}}; };
}

QJsonObject Workspace::viewState() const {
    QJsonObject state = ownViewState();
    if (const QJsonObject measurement = m_measurementPane->state(); !measurement.isEmpty())
        state["measurement"] = measurement;
    if (!m_figureStyles.isEmpty())
        state["figures"] = m_figureStyles;
    return state;
}

void Workspace::restoreViewState(const QJsonObject& state) {
    restoreOwnViewState(state);
    m_figureStyles = state["figures"].toObject();
    m_measurementPane->restore(state["measurement"].toObject());
}

void Workspace::fitViews() {
    for (PlotView* plot : findChildren<PlotView*>())
        plot->fit();
}

Band Workspace::suggestBand(Band::Type type) const {
    const Sampling& sampling = m_document->sampling();
    const auto share = [&](double ofNyquist) {
        return sampling.express(asShown(sampling.nyquist() * ofNyquist, 2));
    };
    Band band{type};
    if (band.usesLow())
        band.low = share(band.usesHigh() ? 0.1 : 0.04);
    if (band.usesHigh())
        band.high = share(band.usesLow() ? 0.3 : 0.25);
    return band;
}

} // namespace phasor
