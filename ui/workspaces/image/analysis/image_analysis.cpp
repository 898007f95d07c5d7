#include "ui/workspaces/image/analysis/image_analysis.h"

#include "app/analysis/image/peak_map.h"
#include "app/analysis/image/rasters.h"
#include "app/analysis/image/spectrum_figure.h"
#include "app/data/numbers.h"
#include "app/data/quantile.h"
#include "app/io/colour_map.h"
#include "ui/panels/labels.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/views/band_overlay.h"
#include "ui/workspaces/image/analysis/deconvolve_dialog.h"
#include "ui/workspaces/image/analysis/one_click.h"
#include "ui/workspaces/image/analysis/pair_dialogs.h"
#include "ui/workspaces/image/analysis/peak_list.h"
#include "ui/workspaces/image/analysis/profile_plot.h"
#include "ui/workspaces/image/analysis/region_view.h"
#include "ui/workspaces/workspace.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabBar>

namespace phasor {
namespace {

constexpr int smallestRegion = 4;

/// In the spectrum's colours, brightest at `full`, and clear enough to tell the place beneath.
QImage overlayOf(const Raster& map, float full) {
    QImage overlay(map.width, map.height, QImage::Format_ARGB32);
    for (int y = 0; y < map.height; ++y)
        for (int x = 0; x < map.width; ++x)
            overlay.setPixelColor(
                x, y, withAlpha(colourMap().at(full > 0 ? 0.9 * map.row(y)[x] / full : 0), 0.45));
    return overlay;
}

} // namespace

ImageAnalysis::ImageAnalysis(Workspace& workspace)
    : QObject(&workspace), m_workspace(workspace), m_measuring(workspace.addLane(tr("Measuring"))),
      m_locating(workspace.addLane(tr("Locating the peak"))), m_pane(new QWidget(&workspace)),
      m_tabs(new QTabBar), m_pages(new QStackedWidget),
      m_radial(new ProfilePlot(ProfilePlot::Kind::Radial, workspace.document())),
      m_angular(new ProfilePlot(ProfilePlot::Kind::Angular, workspace.document())),
      m_peaks(new PeakList(workspace.document())),
      m_regionView(new RegionView(workspace.document())), m_regionButton(new QToolButton),
      m_copyButton(iconButton("copy", tr("Copy these numbers"))) {
    addRemovePatternCommand(workspace, [this](const Filter& found) {
        if (!found.pages.empty() && std::ranges::find(found.pages, m_page + 1) == found.pages.end())
            emit pageWanted(static_cast<int>(found.pages.front()));
    });
    addDenoiseCommand(workspace);
    addPairCommands(workspace);
    addDeconvolveCommand(workspace, [this] { return m_page; });

    new BandOverlay(m_radial, workspace.document());
    auto* layout = new QVBoxLayout(m_pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(m_pages, 1);

    for (const ProfilePlot* plot : {m_radial, m_angular})
        connect(plot, &ProfilePlot::readoutChanged, &workspace, &Workspace::setReadout);
    connect(m_regionView, &RegionView::readoutChanged, &workspace, &Workspace::setReadout);
    connect(m_regionView, &RegionView::openRequested, this, [this] {
        emit m_workspace.openRequested({croppedPage(image(), m_page, m_region)},
                                       tr("Region of %1").arg(m_workspace.document().title()));
    });
    connect(m_peaks, &PeakList::selected, this, &ImageAnalysis::locate);
    connect(m_tabs, &QTabBar::currentChanged, this, &ImageAnalysis::showTab);
    connect(&workspace.document(), &Document::sourceChanged, this, &ImageAnalysis::invalidate);
    connect(&workspace.worker(), &Worker::busyChanged, this, &ImageAnalysis::measureWhenIdle,
            Qt::QueuedConnection);
    invalidate();
}

QWidget* ImageAnalysis::makeHeader() {
    const std::tuple<QWidget*, QString, QString> pages[] = {
        {m_radial, tr("Radial"), tr("The level at each frequency, over all directions")},
        {m_angular, tr("Angular"), tr("The level in each direction, over all frequencies")},
        {m_peaks, tr("Peaks"), tr("The regular patterns, strongest first")},
        {m_regionView, tr("Region"), tr("The spectrum of a part of the picture")}};
    for (const auto& [page, name, tip] : pages) {
        m_pages->addWidget(page);
        m_tabs->setTabToolTip(m_tabs->addTab(name), tip);
    }
    m_tabs->setAccessibleName(tr("Measurements"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);

    m_regionButton->setIcon(icon("close"));
    m_regionButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_regionButton->setAccessibleName(tr("Clear the region"));
    m_regionButton->setToolTip(
        tr("Only this region is measured. Click to measure the whole picture"));
    connect(m_regionButton, &QToolButton::clicked, this, [this] {
        setRegion({});
        emit regionCleared();
    });
    connect(m_copyButton, &QToolButton::clicked, this, &ImageAnalysis::copyNumbers);

    auto* header = new QFrame;
    header->setProperty("role", "paneHeader");
    auto* layout = new QHBoxLayout(header);
    layout->setContentsMargins(0, 0, 6, 1);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_regionButton);
    layout->addWidget(m_copyButton);
    return header;
}

void ImageAnalysis::setPage(int page) {
    if (std::exchange(m_page, page) != page)
        invalidate();
}

void ImageAnalysis::setAxisUnit(const QString& unit) {
    m_radial->setFrequencyUnit(unit);
}

void ImageAnalysis::setRegion(const QRect& region) {
    QRect inside = region & QRect(0, 0, image().width, image().height);
    if (std::min(inside.width(), inside.height()) < smallestRegion)
        inside = {};
    if (inside == m_region)
        return;
    const bool isFirst = std::exchange(m_region, inside).isEmpty();
    invalidate();
    if (isFirst)
        m_tabs->setCurrentIndex(Region);
}

void ImageAnalysis::invalidate() {
    m_requested = {};
    m_measuring.cancel();
    m_peaks->clearSelection();
    m_regionButton->setText(tr("%1 × %2 px").arg(m_region.width()).arg(m_region.height()));
    m_regionButton->setVisible(!m_region.isEmpty());
    if (m_region.isEmpty())
        m_regionView->clear();
    showTab();
}

void ImageAnalysis::showTab() {
    const bool showsRegion = m_tabs->currentIndex() == Region;
    m_pages->setCurrentIndex(m_tabs->currentIndex());
    const bool needsRoom = showsRegion ? !m_region.isEmpty() : m_tabs->currentIndex() == Peaks;
    m_pages->setMinimumHeight(needsRoom ? RegionView::leastHeight : 140);
    m_copyButton->setEnabled(!showsRegion);
    if (m_tabs->currentIndex() != Peaks)
        m_peaks->clearSelection();
    QMetaObject::invokeMethod(this, &ImageAnalysis::measureWhenIdle, Qt::QueuedConnection);
}

/// The worker is shared, and the picture itself comes first.
void ImageAnalysis::measureWhenIdle() {
    const auto tab = static_cast<Tab>(m_tabs->currentIndex());
    if (m_workspace.worker().isBusy() || (tab == Region && m_region.isEmpty()))
        return;
    if (!std::exchange(m_requested[tab], true))
        measure(tab);
}

void ImageAnalysis::measure(Tab tab) {
    const auto spectrumOf = [whole = image(), page = m_page, region = m_region](Job& job) {
        return region.isEmpty() ? measureSpectrum(whole, {.page = page}, job)
                                : measureSpectrum(croppedPage(whole, page, region), {}, job);
    };
    if (tab == Peaks) {
        m_measuring.run(
            [spectrumOf](Job& job) { return findPeaks(spectrumOf(job), Window()); },
            [this](std::vector<ImagePeak> peaks) { m_peaks->setPeaks(std::move(peaks)); });
    } else if (tab == Region) {
        m_measuring.run(
            [spectrumOf, region = m_region](Job& job) {
                const ImageSpectrum spectrum = spectrumOf(job);
                return RegionSpectrum{region, spectrumThumbnail(spectrum, RegionView::mostBins),
                                      findPeaks(spectrum, Window())};
            },
            [this](RegionSpectrum spectrum) { m_regionView->setSpectrum(std::move(spectrum)); });
    } else {
        m_measuring.run(
            [spectrumOf, tab](Job& job) {
                return (tab == Radial ? radialProfile : angularProfile)(spectrumOf(job));
            },
            [plot = tab == Radial ? m_radial : m_angular](SpectrumProfile profile) {
                plot->setProfile(std::move(profile));
            });
    }
}

void ImageAnalysis::locate(const std::optional<ImagePeak>& peak) {
    m_locating.cancel();
    if (!peak) {
        emit peakSelected({});
        emit overlayChanged({});
        return;
    }
    emit peakSelected(QPointF(peak->fx, peak->fy));
    m_locating.run(
        [whole = image(), page = m_page, fx = peak->fx, fy = peak->fy](Job& job) {
            const Raster map = peakMap(whole, page, fx, fy, job);
            std::vector<float> values = map.values;
            const float full = quantileOf(values, 0.99);
            return std::pair(overlayOf(map, full), full);
        },
        [this](const std::pair<QImage, float>& found) {
            m_peaks->showHighest(found.second);
            emit overlayChanged(found.first);
        });
}

void ImageAnalysis::copyNumbers() const {
    const int tab = m_tabs->currentIndex();
    const Table table =
        tab == Peaks ? m_peaks->table() : (tab == Radial ? m_radial : m_angular)->table();
    QGuiApplication::clipboard()->setText(QString::fromUtf8(tableText(table, '\t')));
    emit m_workspace.announced(tr("Rows copied: %1").arg(table.rows));
}

const Image& ImageAnalysis::image() const {
    return std::get<Image>(m_workspace.document().source()->data);
}

} // namespace phasor
