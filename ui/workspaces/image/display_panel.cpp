#include "ui/workspaces/image/display_panel.h"

#include "app/io/colour_map.h"
#include "ui/workspaces/image/analysis/period_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace phasor {

DisplayPanel::DisplayPanel() : m_automatic(new QCheckBox(tr("Automatic contrast"))) {
    m_value = makeChoice(tr("Spectrum view"), tr("Which part of each frequency is shown"),
                         {{"magnitude", tr("Magnitude")},
                          {"power", tr("Power")},
                          {"phase", tr("Phase")},
                          {"real", tr("Real")},
                          {"imaginary", tr("Imaginary")}});
    QList<std::pair<QString, QString>> maps{{"", tr("Automatic")}};
    for (const ColourMap& map : colourMaps())
        maps.emplace_back(map.name, map.title);
    m_colours = makeChoice(tr("Colours"), tr("The spectrum's colour map"), maps);
    m_window = makeChoice(
        tr("Window"),
        tr("Fades the image's edges, whose streaks would hide peaks. It never affects filtering"),
        {{"hann", tr("Hann")},
         {"tukey:0.25", tr("Tukey")},
         {"blackmanharris", tr("Blackman-Harris")},
         {"flattop", tr("Flat top")},
         {"rect", tr("None")}});
    m_axes = makeChoice(tr("Axes"), tr("The unit of the spectrum's axes"), {});
    m_floor = makeLevel(tr("Darkest"), tr("Lower levels all get the first colour"));
    m_ceiling = makeLevel(tr("Brightest"), tr("Higher levels all get the last colour"));
    m_automatic->setChecked(true);
    m_automatic->setToolTip(tr("Spread the colours from the noise floor to the highest peak"));
    connect(m_automatic, &QCheckBox::toggled, this, &DisplayPanel::changed);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    for (QWidget* control : {m_colours, m_window, m_axes})
        form->addRow(control->accessibleName(), control);
    form->addRow(m_automatic);
    for (QWidget* control : {m_ceiling, m_floor})
        form->addRow(control->accessibleName(), control);
}

QComboBox* DisplayPanel::makeChoice(const QString& name, const QString& tip,
                                    const QList<std::pair<QString, QString>>& entries) {
    auto* choice = new QComboBox;
    choice->setAccessibleName(name);
    choice->setToolTip(tip);
    for (const auto& [key, text] : entries)
        choice->addItem(text, key);
    connect(choice, &QComboBox::currentIndexChanged, this, &DisplayPanel::changed);
    return choice;
}

QSpinBox* DisplayPanel::makeLevel(const QString& name, const QString& tip) {
    auto* level = new QSpinBox;
    level->setAccessibleName(name);
    level->setToolTip(tip);
    level->setRange(-360, 360);
    level->setSuffix(tr(" dB"));
    level->setKeyboardTracking(false);
    connect(level, &QSpinBox::valueChanged, this, [this] {
        m_automatic->setChecked(false);
        emit changed();
    });
    return level;
}

SpectrumStyle DisplayPanel::spectrumStyle() const {
    SpectrumStyle style{static_cast<gpu::live::SpectrumValue>(m_value->currentIndex()),
                        parseWindow(m_window->currentData().toString()),
                        m_colours->currentData().toString()};
    if (!m_automatic->isChecked())
        style.decibels = {std::min(m_floor->value(), m_ceiling->value() - 1), m_ceiling->value()};
    return style;
}

QString DisplayPanel::axisUnit() const {
    return m_axes->currentData().toString();
}

void DisplayPanel::setSampling(const Sampling& sampling) {
    const QSignalBlocker quiet(m_axes);
    m_axes->clear();
    for (const QString& unit : sampling.usualUnits())
        if (!isPeriod(unit) && unit != "bins")
            m_axes->addItem(frequencyUnitText(unit), unit);
    // The first physical unit, unless it is a resolution too low for a scan, and so a mere default.
    constexpr double leastScanDpi = 200;
    if (m_axes->count() > 1 &&
        (m_axes->itemData(1) != "lpi" || sampling.express(1, "lpi").value >= leastScanDpi))
        m_axes->setCurrentIndex(1);
    static_cast<QFormLayout*>(layout())->setRowVisible(m_axes, m_axes->count() > 1);
}

void DisplayPanel::showLevels(std::pair<double, double> decibels) {
    for (const auto& [level, value] :
         {std::pair{m_floor, decibels.first}, std::pair{m_ceiling, decibels.second}})
        if (const QSignalBlocker quiet(level);
            m_automatic->isChecked() && level->value() != qRound(value))
            level->setValue(qRound(value));
}

QJsonObject DisplayPanel::state() const {
    QJsonObject state{{"value", m_value->currentData().toString()},
                      {"colours", m_colours->currentData().toString()},
                      {"window", m_window->currentData().toString()},
                      {"axes", axisUnit()}};
    if (!m_automatic->isChecked()) {
        state["darkest"] = m_floor->value();
        state["brightest"] = m_ceiling->value();
    }
    return state;
}

void DisplayPanel::restore(const QJsonObject& state) {
    for (const auto& [key, choice] : {std::pair{"value", m_value}, std::pair{"colours", m_colours},
                                      std::pair{"window", m_window}, std::pair{"axes", m_axes}})
        if (const int index = choice->findData(state[key].toString()); index >= 0)
            choice->setCurrentIndex(index);
    if (state["darkest"].isDouble() && state["brightest"].isDouble()) {
        m_automatic->setChecked(false);
        m_floor->setValue(state["darkest"].toInt());
        m_ceiling->setValue(state["brightest"].toInt());
    }
}

} // namespace phasor
