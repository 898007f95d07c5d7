#include "ui/workspaces/image/analysis/peak_list.h"

#include "app/analysis/image/patterns.h"
#include "app/analysis/image/profiles.h"
#include "app/data/numbers.h"
#include "app/document/document.h"
#include "ui/panels/labels.h"
#include "ui/workspaces/image/analysis/period_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace phasor {
namespace {

/// More rows than this would hold the window up, and nobody reads them. Copy has them all.
constexpr std::size_t mostPeakRows = 200;

} // namespace

PeakList::PeakList(Document& document)
    : m_document(document), m_rows(new QTreeWidget), m_note(new ElidedLabel("faint")) {
    const std::pair<QString, QString> columns[] = {
        {tr("Period"), tr("The distance from one crest to the next")},
        {tr("Angle"), tr("Across the crests: 0° for upright stripes, 90° for level ones")},
        {tr("Amplitude"), tr("Half the swing from trough to crest, in the image's own values")},
        {tr("Stands out"), tr("How far the peak rises above the spectrum around it")},
        {tr("fx (/px)"), tr("Cycles per pixel across")},
        {tr("fy (/px)"), tr("Cycles per pixel down")}};
    for (int column = 0; column < std::ssize(columns); ++column) {
        m_rows->headerItem()->setText(column, columns[column].first);
        m_rows->headerItem()->setToolTip(column, columns[column].second);
        m_rows->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_rows->setAccessibleName(tr("Peaks"));
    m_rows->setRootIsDecorated(false);
    m_rows->setUniformRowHeights(true);
    m_rows->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(m_rows, &QTreeWidget::itemSelectionChanged, this, &PeakList::followSelection);

    auto* footer = new QHBoxLayout;
    footer->setSpacing(2);
    footer->addWidget(m_note, 1);
    const auto addButton = [&](const QString& text, const QString& tip,
                               const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setAccessibleName(text);
        button->setToolTip(tip);
        button->setEnabled(false);
        connect(button, &QToolButton::clicked, this, run);
        footer->addWidget(button);
        m_buttons << button;
    };
    addButton(tr("Subtract"),
              tr("Fit this wave and subtract it, which spares detail. Best for a sharp peak"),
              [this] { removeSelected(true); });
    addButton(tr("Notch"), tr("Remove this frequency and those near it. Best for a broad peak"),
              [this] { removeSelected(false); });
    addButton(tr("Hide Map"), tr("Show the picture without the map"), [this] { clearSelection(); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 2);
    layout->setSpacing(2);
    layout->addWidget(m_rows, 1);
    layout->addLayout(footer);
}

void PeakList::setPeaks(std::vector<ImagePeak> peaks) {
    clearSelection();
    m_rows->clear();
    m_peaks = std::move(peaks);
    QList<QTreeWidgetItem*> items;
    for (const ImagePeak& peak : std::span(m_peaks).first(std::min(m_peaks.size(), mostPeakRows))) {
        const auto fixed = [](double value, int decimals) {
            const double scale = std::pow(10, decimals);
            return QString::number(std::round(value * scale) / scale + 0.0, 'f', decimals);
        };
        items << new QTreeWidgetItem(
            {periodText(m_document, peak.fx, peak.fy),
             fixed(std::fmod(directionDegrees(peak.fx, peak.fy) + 0.05, 180) - 0.05, 1) + "°",
             roundedNumber(peak.amplitude), fixed(peak.prominence, 0) + " dB", fixed(peak.fx, 5),
             fixed(peak.fy, 5)});
        for (int column = 0; column < items.last()->columnCount(); ++column)
            items.last()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_rows->addTopLevelItems(items);
    followSelection();
}

void PeakList::clearSelection() {
    m_rows->clearSelection();
}

void PeakList::showHighest(double amplitude) {
    m_note->setText(tr("Bright where it lives: amplitude %1").arg(roundedNumber(amplitude, 3)));
}

Table PeakList::table() const {
    Table table{.rows = m_peaks.size()};
    const auto add = [&](const QString& name, double (*valueOf)(const ImagePeak&)) {
        table.columns.push_back(
            {name, [this, valueOf](std::size_t row) { return valueOf(m_peaks[row]); }, true});
    };
    add("fx (cycles/px)", [](const ImagePeak& peak) { return peak.fx; });
    add("fy (cycles/px)", [](const ImagePeak& peak) { return peak.fy; });
    add("period (px)", [](const ImagePeak& peak) { return 1 / std::hypot(peak.fx, peak.fy); });
    add("angle (degrees)",
        [](const ImagePeak& peak) { return directionDegrees(peak.fx, peak.fy); });
    add("amplitude", [](const ImagePeak& peak) { return peak.amplitude; });
    add("prominence (dB)", [](const ImagePeak& peak) { return peak.prominence; });
    return table;
}

std::optional<ImagePeak> PeakList::selectedPeak() const {
    const QList<QTreeWidgetItem*> items = m_rows->selectedItems();
    if (items.isEmpty())
        return std::nullopt;
    return m_peaks[m_rows->indexOfTopLevelItem(items.first())];
}

void PeakList::followSelection() {
    const std::optional<ImagePeak> peak = selectedPeak();
    for (QWidget* button : m_buttons)
        button->setEnabled(peak.has_value());
    m_note->setText(m_peaks.empty() ? tr("No peak stands out")
                                    : tr("Select one to see where it lives"));
    emit selected(peak);
}

void PeakList::removeSelected(bool subtract) {
    const std::optional<ImagePeak> peak = selectedPeak();
    if (!peak)
        return;
    // The map would hide what the filter does.
    clearSelection();
    const Frequency fx = cyclesPerPixel(peak->fx);
    const Frequency fy = cyclesPerPixel(peak->fy);
    m_document.addFilter(subtract ? Shape(Sinusoid{fx, fy, 6}) : Shape(Spot{fx, fy, {4, "bins"}}));
}

} // namespace phasor
