#include "ui/workspaces/image/analysis/peak_list.h"

#include "app/data/numbers.h"
#include "app/measure/image/profiles.h"
#include "app/steps/pattern/find_patterns.h"
#include "ui/panels/controls.h"
#include "ui/panels/text_table.h"
#include "ui/workspaces/image/readout.h"
#include "ui/workspaces/workspace.h"

#include <QBoxLayout>

namespace phasor {
namespace {

/// More rows than this would hold the window up, and nobody reads them. Copy has them all.
constexpr std::size_t mostPeakRows = 200;

} // namespace

PeakList::PeakList(Document& document)
    : m_document(document), m_rows(new TextTable), m_note(new ElidedLabel("faint")) {
    m_rows->setAccessibleName(tr("Peaks"));
    m_rows->setSelectionMode(QAbstractItemView::ExtendedSelection);
    connect(m_rows, &QTreeWidget::itemSelectionChanged, this, &PeakList::followSelection);

    auto* footer = new QHBoxLayout;
    footer->setSpacing(2);
    footer->addWidget(m_note, 1);
    const auto addButton = [&](const QString& text, const QString& tip,
                               const std::function<void()>& run) {
        QToolButton* button = actionButton(makeAction({{}, text, {}, tip}, this, run));
        button->setEnabled(false);
        footer->addWidget(button);
        m_buttons << button;
    };
    addButton(tr("Subtract"),
              tr("Fit this wave and subtract it, which spares detail. Best for a sharp peak"),
              [this] { removeSelected(true); });
    addButton(tr("Notch"), tr("Remove this frequency and those near it. Best for a broad peak"),
              [this] { removeSelected(false); });
    addButton(tr("Keep"), tr("Keep only these spots, which shows where their lattice lies"),
              [this] { keepSelected(); });
    addButton(tr("Hide Map"), tr("Show the picture without the map"), [this] { clearSelection(); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 2);
    layout->setSpacing(2);
    layout->addWidget(m_rows, 1);
    layout->addLayout(footer);
}

void PeakList::setPeaks(std::vector<ImagePeak> peaks) {
    clearSelection();
    m_peaks = std::move(peaks);
    std::vector<TextTable::Row> rows;
    for (const ImagePeak& peak : std::span(m_peaks).first(std::min(m_peaks.size(), mostPeakRows))) {
        const auto fixed = [](double value, int decimals) {
            const double scale = std::pow(10, decimals);
            return QString::number(std::round(value * scale) / scale + 0.0, 'f', decimals);
        };
        rows.push_back(
            {{periodText(m_document.image(), peak.fx, peak.fy),
              fixed(std::fmod(directionDegrees(peak.fx, peak.fy) + 0.05, 180) - 0.05, 1) + "°",
              fixed(degreesBetween(peak, m_peaks.front(), m_document.image()), 1) + "°",
              roundedNumber(peak.amplitude), fixed(peak.prominence, 0) + " dB"},
             tr("The angle is across the crests: 0° for upright stripes. The amplitude is half the "
                "swing, in the image's own values")});
    }
    m_rows->setRows({tr("Period"), tr("Angle"), tr("To first"), tr("Amplitude"), tr("Stands out")},
                    rows);
    followSelection();
}

Table PeakList::table() const {
    return peakTable(m_peaks, m_document.image());
}

void PeakList::clearSelection() {
    m_rows->clearSelection();
}

void PeakList::showHighest(double amplitude) {
    m_note->setText(Text::tr("Bright where it lives: amplitude %1", roundedNumber(amplitude, 3)));
}

std::vector<ImagePeak> PeakList::selectedPeaks() const {
    std::vector<ImagePeak> peaks;
    for (int row = 0; row < m_rows->topLevelItemCount(); ++row)
        if (m_rows->topLevelItem(row)->isSelected())
            peaks.push_back(m_peaks[row]);
    return peaks;
}

void PeakList::followSelection() {
    const std::vector<ImagePeak> peaks = selectedPeaks();
    for (QWidget* button : m_buttons)
        button->setEnabled(!peaks.empty());
    QStringList angles;
    for (std::size_t index = 1; index < peaks.size(); ++index)
        angles << QString::number(degreesBetween(peaks[0], peaks[index], m_document.image()), 'f',
                                  1) +
                      "°";
    m_note->setText(m_peaks.empty()     ? tr("No peak stands out")
                    : angles.size() > 1 ? Text::tr("%1 from the first", angles.join(", "))
                    : !angles.empty()   ? Text::tr("%1 apart", angles.front())
                                        : tr("Select one, or several with Ctrl"));
    emit selected(peaks);
}

void PeakList::removeSelected(bool subtract) {
    std::vector<Step> steps;
    for (const ImagePeak& peak : selectedPeaks()) {
        const Frequency fx = cyclesPerPixel(peak.fx);
        const Frequency fy = cyclesPerPixel(peak.fy);
        steps.push_back(
            {subtract ? Action(Wave{fx, fy, 6}) : Action(ImageNotch{fx, fy, {4, "bins"}})});
    }
    // The map would hide what the filter does.
    clearSelection();
    m_document.addSteps(tr("Add Step"), steps);
}

void PeakList::keepSelected() {
    const double bin = 1.0 / std::min(m_document.image().width, m_document.image().height);
    std::vector<Step> spots;
    for (const ImagePeak& peak : selectedPeaks()) {
        const double radius = std::max(4 * bin, 0.06 * std::hypot(peak.fx, peak.fy));
        spots.push_back({.action = ImageNotch{cyclesPerPixel(peak.fx), cyclesPerPixel(peak.fy),
                                              roughCyclesPerPixel(radius)},
                         .inverted = true});
    }
    clearSelection();
    m_document.addSteps(tr("Keep Peaks"), spots);
}

} // namespace phasor
