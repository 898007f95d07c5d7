#include "ui/workspaces/signal/readings_panes.h"

#include "app/data/numbers.h"
#include "ui/panels/controls.h"
#include "ui/panels/text_table.h"

namespace phasor {
namespace {

using ReadingRows = std::vector<TextTable::Row>;

/// Two columns and a scroll bar.
constexpr int leastTableWidth = 190;

void addCursorRows(ReadingRows& rows, const SignalModel& model) {
    const SpectrumCurve* measured = model.spectra().measured();
    if (measured == nullptr)
        return;
    const auto& cursors = model.settings().cursors;
    for (const std::size_t which : {0, 1})
        if (const auto frequency = cursors[which]) {
            const QString name = which == 0 ? "A" : "B";
            rows.push_back({{Text::tr("Cursor %1", name), model.spectra().placeText(*frequency)}});
            rows.push_back({{Text::tr("Level %1", name), model.spectra().levelText(*frequency)},
                            Text::tr("A peak's own height where the cursor is on one, otherwise "
                                     "the nearest bin's")});
        }
    if (!cursors[0] || !cursors[1])
        return;
    const double a = *cursors[0];
    const double b = *cursors[1];
    const PlottedSpectrum& plotted = *measured->plotted;
    rows.push_back({{Text::tr("B − A"), model.spectra().frequencyText(b - a)}});
    rows.push_back(
        {{Text::tr("B / A"), QString::number(plotted.levelAt(b, SpectrumScale::Decibel) -
                                                 plotted.levelAt(a, SpectrumScale::Decibel),
                                             'f', 2) +
                                 " dB"},
         Text::tr("The level at B over the level at A")});
    if (model.settings().options.envelope)
        return;
    const std::optional<double> rms = model.readings().bandRms();
    rows.push_back(
        {{Text::tr("Band RMS"), rms ? withUnit(*rms, measured->look.unit) : QString("…")},
         Text::tr("The RMS of all that lies between the cursors, whatever the window")});
}

} // namespace

PeaksPane::PeaksPane(SignalModel& model) : PeaksPane(model, new TextTable) {}

PeaksPane::PeaksPane(SignalModel& model, TextTable* table)
    : Pane(Text::tr("Peaks"), table), m_model(model), m_table(table),
      m_harmonics(
          headerSwitch(Text::tr("Harmonics"), Text::tr("Harmonic markers"),
                       Text::tr("Mark the multiples of the chosen peak's frequency"),
                       [&model](bool on) { model.set(&AnalyserSettings::harmonics, on); })) {
    table->setMinimumWidth(leastTableWidth);
    addControl(m_harmonics);
    connect(&model, &SignalModel::spectraChanged, this, &PeaksPane::showPeaks);
    connect(&model, &SignalModel::settingsChanged, this, [this] {
        const SpectrumScale scale = m_model.settings().options.scale;
        std::exchange(m_scale, scale) != scale ? showPeaks() : showChosen();
    });
    connect(table, &QTreeWidget::itemSelectionChanged, this, [this] {
        const SpectrumCurve* measured = m_model.spectra().measured();
        const int row = m_table->currentIndex().row();
        if (measured != nullptr && row >= 0 && row < std::ssize(measured->plotted->peaks()))
            m_model.set(&AnalyserSettings::chosenPeak, measured->plotted->peaks()[row].frequency);
    });
}

void PeaksPane::showPeaks() {
    const SpectrumCurve* measured = m_model.spectra().measured();
    const SignalAxes& axes = m_model.axes();
    const QString unit = measured != nullptr
                             ? measured->look.unit
                             : valueUnit(m_model.signal(), m_model.settings().channel);
    const std::optional<double> shaft = m_model.shaftSpeed();
    // Where frequencies are not in hertz, people think in periods. Long units go in the headings.
    const bool byPeriod = axes.frequencyUnit != "Hz" || axes.isSlow();
    const bool longUnit = unit.size() > 2;
    const SpectrumScale chosen = m_model.settings().options.scale;
    const SpectrumScale scale = isDecibels(chosen) ? chosen : SpectrumScale::Decibel;
    ReadingRows rows;
    for (std::size_t i = 0; measured != nullptr && i < measured->plotted->peaks().size(); ++i) {
        const SignalPeak& peak = measured->plotted->peaks()[i];
        const QString frequency = m_model.spectra().placeText(peak.frequency);
        const double period = 1 / std::abs(peak.frequency);
        const double level = measured->plotted->spectrum().toneValue(peak.amplitude, scale);
        const QString amplitude = withUnit(peak.amplitude, longUnit ? QString() : unit);
        const QString levelText = scaledText(level, scale, unit, {});
        const QString periodText = axes.durationText(
            period,
            digitsFor(period,
                      std::max(period * 1e-5,
                               period * period * measured->plotted->spectrum().resolution() / 30)));
        QString tip = Text::tr("Period %1, level %2", periodText, levelText);
        if (!std::isnan(peak.falseAlarm))
            tip += '\n' + Text::tr("The chance that noise makes such a peak: %1",
                                   roundedNumber(peak.falseAlarm, 2));
        rows.push_back(
            {shaft ? QStringList{frequency, QString::number(peak.frequency / *shaft, 'f', 2) + u'×',
                                 amplitude}
             : byPeriod ? QStringList{axes.frequencyUnit == "Hz" ? frequency
                                                                 : frequency.section(' ', 0, 0),
                                      axes.secondsPerUnit > 0 ? periodText : roundedNumber(period),
                                      amplitude}
                        : QStringList{frequency, amplitude, levelText.section(' ', 0, 0)},
             tip});
    }
    const auto heading = [](const QString& name, const QString& columnUnit) {
        return name + "\n(" + columnUnit + ')';
    };
    const QString amplitude =
        longUnit ? heading(Text::tr("Amplitude"), unit) : Text::tr("Amplitude");
    const QString decibels = scaleUnit(scale, unit, {}).replace(" re ", " re\n");
    m_table->setRows(
        shaft ? QStringList{Text::tr("Frequency"), Text::tr("Order"), amplitude}
        : byPeriod
            ? QStringList{axes.frequencyUnit == "Hz"
                              ? Text::tr("Frequency")
                              : heading(Text::tr("Frequency"),
                                        Text::tr("per %1", axes.frequencyUnit.section('/', 1))),
                          axes.secondsPerUnit > 0
                              ? Text::tr("Period")
                              : heading(Text::tr("Period"), axes.durationText(1).section(' ', 1)),
                          amplitude}
            : QStringList{Text::tr("Frequency"), amplitude, decibels},
        rows);
    m_table->setNote(measured != nullptr ? Text::tr("No peak stands out.") : QString());
    const bool plain =
        m_model.signal().channels.size() == 1 && m_model.document().recipe().changesNothing();
    setTitle(measured != nullptr && measured->look.role == CurveLook::Role::OtherFile
                 ? Text::tr("Peaks of %1", measured->look.name)
             : plain ? Text::tr("Peaks")
                     : Text::tr("Peaks of %1", m_model.subjectName()));
    showChosen();
}

void PeaksPane::showChosen() {
    m_harmonics->setChecked(m_model.settings().harmonics);
    const QSignalBlocker quiet(m_table);
    if (const auto chosen = m_model.spectra().chosenPeak())
        m_table->setCurrentItem(m_table->topLevelItem(static_cast<int>(*chosen)));
}

ReadingsPane::ReadingsPane(SignalModel& model) : ReadingsPane(model, new TextTable) {}

ReadingsPane::ReadingsPane(SignalModel& model, TextTable* table)
    : Pane(Text::tr("Readings"), table), m_model(model), m_table(table),
      m_channel(choiceBox(Text::tr("Measured channel"),
                          Text::tr("The channel in the spectrogram and the tables"), {},
                          [&model](int index) {
                              model.change([&](AnalyserSettings& settings) {
                                  const std::size_t own = model.signal().channels.size();
                                  settings.compared.reset();
                                  if (std::cmp_less(index, own))
                                      settings.visible.insert(settings.channel = index);
                                  else
                                      settings.compared = index - own;
                              });
                          })) {
    m_channel->setMaximumWidth(110);
    addControl(m_channel);
    table->setMinimumWidth(leastTableWidth);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    for (const auto changed : {&SignalModel::readingsChanged, &SignalModel::spectraChanged,
                               &SignalModel::settingsChanged})
        connect(&model, changed, this, &ReadingsPane::showReadings);
    const auto listChannels = [this] {
        QStringList names;
        for (const Channel& channel : m_model.signal().channels)
            names << channel.name;
        for (const Curve& curve :
             curvesOfOtherFiles(m_model.otherFiles(), m_model.signal(), m_model.axes()))
            names << curve.look.name;
        setChoices(*m_channel, names);
        m_channel->setVisible(m_channel->count() > 1);
    };
    connect(&model, &SignalModel::curvesChanged, this, listChannels);
    listChannels();
}

void ReadingsPane::showReadings() {
    const auto& compared = m_model.settings().compared;
    m_channel->setCurrentIndex(static_cast<int>(
        compared ? m_model.signal().channels.size() + *compared : m_model.settings().channel));
    ReadingRows rows;
    addCursorRows(rows, m_model);
    if (const auto cutoff = m_model.automaticCutoff())
        rows.push_back({{Text::tr("Auto cut-off"), m_model.axes().shortFrequencyText(*cutoff, 3)},
                        Text::tr("Where the automatic low-pass has settled")});
    for (const Quantity& quantity : m_model.readings().values())
        if (!quantity.label.isEmpty())
            rows.push_back({{quantity.label, quantity.text}, quantity.tip});
    m_table->setRows({}, rows);
}

} // namespace phasor
