#include "ui/workspaces/signal/source_form.h"

#include "app/data/bulk.h"
#include "app/data/limits.h"
#include "app/formats/read.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/section.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/signal/units_form.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace phasor {
namespace {

Source sourceAtRate(const Source& original, double rate) {
    checkFreeMemory(floatBytes(std::get<Signal>(original.data)));
    Source source = original;
    auto& signal = std::get<Signal>(source.data);
    signal.rate = source.options.rate = rate;
    signal.start = signal.axisUnit == "s" ? signal.start : 0;
    signal.axisUnit = "s";
    return source;
}

OtherFile readOtherFile(const QString& path, const Signal& own, Job& job) {
    const auto source = shareBulk(readSource(path, {.kind = Kind::Signal}, job));
    const SharedSignal signal = signalIn(source);
    const QString name = QFileInfo(path).fileName();
    if (plottedRate(*signal, own) == 0)
        throw Error("%1 is in %2 and this signal in %3, so they share no axis", name,
                    nativeFrequencyUnit(*signal), nativeFrequencyUnit(own));
    if (own.rate && !signal->rate)
        job.warn("%1 gives no sample rate, so it is drawn at this signal's", name);
    for (const QString& warning : source->warnings)
        job.warn(name + ": " + warning);
    return {QFileInfo(path).absoluteFilePath(),
            std::make_shared<const SignalTraces>(signal, nullptr, job),
            {source, &source->data}};
}

QIcon curveSwatch(const QColor& colour) {
    QPixmap swatch(32, 8);
    swatch.fill(colour);
    return swatch;
}

} // namespace

SourceForm::SourceForm(SignalModel& model)
    : m_model(model), m_rateLane(model.workspace().addLane(Text::tr("Setting the rate"))),
      m_readLane(model.workspace().addLane(Text::tr("Reading"))),
      m_rate(new FieldForm([this](FieldVisitor& visitor) { visitRate(visitor); },
                           std::as_const(model.document()))),
      m_list(new QListWidget) {
    m_list->setAccessibleName(Text::tr("Channels"));
    m_list->setToolTip(Text::tr("Tick the curves to show, and highlight the one to measure"));
    m_list->setIconSize({14, 4});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* compare = new QPushButton(Text::tr("Compare with a File…"));
    compare->setAccessibleName(Text::tr("Compare with a file"));
    compare->setToolTip(Text::tr("Lay another signal over the plots, at its own rate"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* part : QList<QWidget*>{m_rate, m_list, makeUnitsForm(model), compare})
        column->addWidget(part);

    connect(compare, &QPushButton::clicked, this, &SourceForm::chooseOtherFile);
    connect(m_list, &QListWidget::itemChanged, this,
            [this](const QListWidgetItem* item) { switchItem(item); });
    connect(m_list, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (const auto row = static_cast<std::size_t>(m_list->row(item));
            m_model.settings().visible.contains(row))
            m_model.change([&](AnalyserSettings& settings) {
                settings.channel = row;
                settings.compared.reset();
            });
    });
    connect(&model, &SignalModel::signalChanged, this, &SourceForm::showSource);
    connect(&model, &SignalModel::curvesChanged, this, &SourceForm::showList);
    connect(&m_readLane, &JobLane::interrupted, this, [this] { m_reading.clear(); });
    connect(&m_readLane, &JobLane::failed, this, [this] { m_reading.clear(); });
    onThemeChange(this, [this] { showList(); });
    showSource();
}

void SourceForm::visitRate(FieldVisitor& visitor) {
    const SignalAxes& axes = m_model.axes();
    const bool known = m_model.signal().rate.has_value();
    const bool inHertz = !known || axes.frequencyUnit == "Hz";
    visitor.visitQuantity({.key = nullptr,
                           .label = PHASOR_LABEL("Sample rate"),
                           .tip = PHASOR_LABEL("Samples a second, as in 1000 or 44.1 kHz"),
                           .blank = PHASOR_LABEL("not known")},
                          known ? std::optional(axes.rate) : std::nullopt,
                          inHertz ? "Hz" : axes.frequencyUnit.mid(axes.frequencyUnit.indexOf('/')),
                          7, [&](std::optional<double> rate) {
                              if (!inHertz)
                                  throw Error("This rate follows from the file's axis. To change "
                                              "it, reopen the file with options");
                              setRate(rate);
                          });
}

void SourceForm::showSource() {
    m_rate->refresh();
    if (m_model.signal().rate)
        m_model.workspace().notices().dismiss("rate");
    else
        askForRate(
            Text::tr("The file gives no sample rate, so frequencies are in cycles per sample."));
}

void SourceForm::askForRate(const QString& reason) {
    const auto reveal = [this] {
        for (QWidget* outer = parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
            if (auto* section = qobject_cast<Section*>(outer))
                section->setOpen(true);
            if (auto* scroller = qobject_cast<QScrollArea*>(outer))
                scroller->ensureWidgetVisible(m_rate);
        }
        m_rate->findChild<QLineEdit*>()->setFocus();
    };
    m_model.workspace().notices().post(
        {reason, Notice::Level::Warning, Text::tr("Set the Rate"), reveal, "rate"});
}

void SourceForm::setRate(std::optional<double> rate) {
    if (rate == m_model.signal().rate)
        return;
    if (!rate || *rate < 1e-12 || *rate > 1e18)
        throw Error("Type a rate above zero, as in 1000 or 44.1 kHz");
    m_rateLane.run([source = m_model.document().source(),
                    hertz = *rate](Job&) { return sourceAtRate(*source, hertz); },
                   [this](Source source) {
                       m_model.document().replaceSource(Text::tr("Set Sample Rate"),
                                                        std::move(source));
                   });
    m_model.workspace().mainView().setFocus(); // so that the tools' keys work again
}

void SourceForm::showList() {
    const QSignalBlocker quiet(m_list);
    const std::vector<Channel>& channels = m_model.signal().channels;
    const std::vector<OtherFile>& files = m_model.otherFiles();
    const auto count = static_cast<int>(channels.size() + files.size());
    // A row may be the caller, so spare rows are hidden and not deleted.
    while (m_list->count() < count)
        m_list->addItem(QString());
    std::size_t colour = 0;
    for (int row = 0; row < m_list->count(); ++row) {
        QListWidgetItem* item = m_list->item(row);
        item->setHidden(row >= count);
        if (row >= count)
            continue;
        const auto index = static_cast<std::size_t>(row);
        const OtherFile* file = index < channels.size() ? nullptr : &files[index - channels.size()];
        item->setText(file != nullptr ? QFileInfo(file->path).fileName()
                                      : nameWithUnit(channels[index].name, channels[index].unit));
        item->setCheckState(file != nullptr || m_model.settings().visible.contains(index)
                                ? Qt::Checked
                                : Qt::Unchecked);
        if (std::exchange(m_swatches[row], theme().curve(colour).rgb()) !=
            theme().curve(colour).rgb())
            item->setIcon(curveSwatch(theme().curve(colour)));
        colour += file != nullptr ? file->shownChannels() : 1;
    }
    m_list->setCurrentRow(static_cast<int>(m_model.settings().channel));
    constexpr int mostRowsInView = 6;
    m_list->setVisible(count > 1);
    m_list->setFixedHeight(std::min(count, mostRowsInView) * m_list->sizeHintForRow(0) +
                           2 * m_list->frameWidth() + 2);
}

void SourceForm::switchItem(const QListWidgetItem* item) {
    const auto index = static_cast<std::size_t>(m_list->row(item));
    const std::size_t channels = m_model.signal().channels.size();
    if (index < channels) {
        m_model.change([&, on = item->checkState() == Qt::Checked](AnalyserSettings& settings) {
            if (on)
                settings.visible.insert(index);
            else
                settings.visible.erase(index);
        });
    } else if (index - channels < m_model.otherFiles().size()) {
        std::vector<OtherFile> files = m_model.otherFiles();
        files.erase(files.begin() + static_cast<std::ptrdiff_t>(index - channels));
        m_model.setOtherFiles(std::move(files));
    }
    showList();
}

void SourceForm::chooseOtherFile() {
    askForFiles(this, Text::tr("Compare with a File"), openFileFilter(),
                [this](const QStringList& paths) { layOver(paths); });
}

void SourceForm::layOver(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    m_readLane.cancel();
    m_reading << paths;
    m_readLane.run(
        [wanted = m_reading, own = signalIn(m_model.document().source())](Job& job) {
            std::vector<OtherFile> files;
            for (const QString& path : wanted)
                files.push_back(readOtherFile(path, *own, job));
            return files;
        },
        [this](const std::vector<OtherFile>& read) {
            m_reading.clear();
            std::vector<OtherFile> files = m_model.otherFiles();
            files.insert(files.end(), read.begin(), read.end());
            m_model.setOtherFiles(std::move(files));
        });
}

} // namespace phasor
