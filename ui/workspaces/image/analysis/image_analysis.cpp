#include "ui/workspaces/image/analysis/image_analysis.h"

#include "app/data/numbers.h"
#include "app/data/quantile.h"
#include "app/measure/image/density.h"
#include "app/measure/image/rasters.h"
#include "app/report/colour_map.h"
#include "app/steps/denoise/picture_noise.h"
#include "app/steps/mask/image/image_mask.h"
#include "app/steps/own_units.h"
#include "ui/panels/controls.h"
#include "ui/theme/icons.h"
#include "ui/views/band_overlay.h"
#include "ui/views/figure_view.h"
#include "ui/workspaces/image/analysis/peak_list.h"
#include "ui/workspaces/image/analysis/profile_plot.h"
#include "ui/workspaces/image/readout.h"
#include "ui/workspaces/one_click.h"
#include "ui/workspaces/standard_exports.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QStackedWidget>
#include <QTabBar>
#include <numbers>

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

/// The noise that Denoise measures, as the radial profile of a part of `size` would show it.
SpectrumProfile noiseProfile(const Image& image, int page, const QRect& patch, QSize size,
                             const Job& job) {
    std::vector<Raster> channels;
    std::vector<Plane> planes;
    Progress quiet;
    channels.reserve(image.colourChannels());
    for (int channel = 0; channel < image.colourChannels(); ++channel) {
        job.checkCancelled();
        planes.push_back(channels.emplace_back(channelRaster(image, page, channel, quiet)).plane());
    }
    const auto noise =
        denoising::measureNoise(planes, patch, std::bind_front(&Image::hasHoleIn, &image, page));
    // A Hann window widens a bin by 1.5 each way, and a mean magnitude is under the root mean
    // square.
    const double scale = 1.5 * std::sqrt(std::numbers::pi / 4 / size.width() / size.height());
    SpectrumProfile profile;
    for (int step = 1; step <= 70 && !noise.levels.empty(); ++step) {
        profile.position.push_back(step / 100.0);
        profile.mean.push_back(scale * noise.lumaLevelAt(step / 100.0));
    }
    return profile;
}

/// With the strongest peaks ringed, and their periods beside them.
Figure markedSpectrum(const Image& image, Job& job) {
    const ImageSpectrum spectrum = measureSpectrum(image, {}, job);
    Figure figure = spectrumFigure(colouredValues(spectrum, SpectrumPart::Magnitude), image, {});
    figure.subtitle.clear();
    const std::vector<ImagePeak> peaks = findPeaks(image, {}, job);
    figure.markers = spotsOf(std::span(peaks).first(std::min<std::size_t>(peaks.size(), 3)), image);
    return figure;
}

} // namespace

ImageAnalysis::ImageAnalysis(Workspace& workspace)
    : QObject(&workspace), m_workspace(workspace), m_measuring(workspace.addLane(tr("Measuring"))),
      m_locating(workspace.addLane(tr("Locating the peak"))),
      m_noiseLane(workspace.addLane(tr("Measuring the noise"))), m_pane(new QWidget(&workspace)),
      m_tabs(new QTabBar), m_pages(new QStackedWidget),
      m_radial(new ProfilePlot(ProfilePlot::Kind::Radial, workspace.document())),
      m_angular(new ProfilePlot(ProfilePlot::Kind::Angular, workspace.document())),
      m_peaks(new PeakList(workspace.document())), m_regionView(new FigureView),
      m_densityView(new FigureView),
      m_openButton(actionButton(makeAction(
          {{}, tr("Open in a New Tab"), {}, tr("Study this region with every tool")}, this))),
      m_regionButton(new QToolButton), m_copyButton(iconButton("copy", tr("Copy these numbers"))) {
    const auto reveal = [this](const Step& found) {
        const std::vector<double>& pages = found.parts.front().scope.pages;
        if (!takesIn(pages, m_page))
            emit pageWanted(static_cast<int>(pages.front()));
        emit m_workspace.announced(tr("Removed a pattern. Unfold its step to change its parts."));
    };
    workspace.addCommand(
        {"remove-pattern", tr("Remove &Pattern"), Qt::Key_P,
         tr("Find halftone dots, ripples, paper texture or stripes, and filter them out")},
        searchCommand(workspace, tr("Remove Pattern"),
                      {Pattern(),
                       tr("No pattern was found, so nothing has changed. For grain, try Denoise; "
                          "for a pattern in one part, drag a region over it and try again."),
                       reveal}));
    addDenoiseCommand(workspace, tr("Remove random grain, keeping edges sharp"));
    workspace.addCommand({"keep-lattice", tr("&Keep Lattice"), Qt::Key_K,
                          tr("Keep a crystal's lattice, and drop the film and the noise")},
                         [&workspace] {
                             workspace.document().addStep(
                                 tr("Keep Lattice"),
                                 {.action = KeepLattice(), .scope = workspace.selectedScope()});
                         });
    workspace.addMenuCommand(
        {{},
         tr("Measure the &Noise in the Region"),
         {},
         tr("Denoise by a calm patch that you have dragged. With no region, it finds its own")},
        [this] { learnNoise(); });
    addPairCommands(workspace);

    new BandOverlay(m_radial, workspace.document());
    stack(m_pane, {makeHeader(), m_pages}, m_pages);

    for (const ProfilePlot* plot : {m_radial, m_angular})
        connect(plot, &ProfilePlot::readoutChanged, &workspace, &Workspace::setReadout);
    connect(m_openButton, &QToolButton::clicked, this, [this] {
        emit m_workspace.openRequested({image().part(m_region, m_page)},
                                       Text::tr("Region of %1", m_workspace.document().title()));
    });
    connect(m_peaks, &PeakList::selected, this, &ImageAnalysis::locate);
    connect(m_tabs, &QTabBar::currentChanged, this, &ImageAnalysis::showTab);
    connect(&workspace.document(), &Document::sourceChanged, this, &ImageAnalysis::invalidate);
    connect(&workspace.document(), &Document::recipeChanged, this, [this] {
        const auto denoise = denoiseSettingsOf(m_workspace.document().recipe());
        if (area() != m_measured)
            invalidate();
        else if (denoise.has_value() != m_noiseShown.has_value() ||
                 (denoise && m_noiseShown && denoise->patch != m_noiseShown->patch))
            m_noiseIsStale = true;
    });
    connect(&workspace.worker(), &Worker::busyChanged, this, &ImageAnalysis::measureWhenIdle,
            Qt::QueuedConnection);
    invalidate();
}

QWidget* ImageAnalysis::makeHeader() {
    const std::tuple<QWidget*, QString, QString> pages[] = {
        {m_radial, tr("Radial"), tr("The level at each frequency, over all directions")},
        {m_angular, tr("Angular"), tr("The level in each direction, over all frequencies")},
        {m_peaks, tr("Peaks"), tr("The regular patterns, strongest first")},
        {m_densityView, tr("Density"), tr("The power spectral density, in the picture's units")},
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

    m_profileChoice =
        choiceBox(tr("Profile"), tr("How the density is gathered into a curve"),
                  {tr("Over rings"), tr("Along rows"), tr("Along columns")}, [this](int) {
                      m_requested[Density] = false;
                      showTab();
                  });
    auto* header = new QFrame;
    header->setProperty("role", "paneHeader");
    auto* layout = new QHBoxLayout(header);
    layout->setContentsMargins(0, 0, 6, 1);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_profileChoice);
    layout->addWidget(m_openButton);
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
    if (isFirst && !inside.isEmpty())
        m_tabs->setCurrentIndex(Region);
}

QRect ImageAnalysis::area() const {
    const QRect kept = keptBy(m_workspace.document().rows(), image().rectangle());
    return !m_region.isEmpty() ? m_region : kept.isEmpty() ? image().rectangle() : kept;
}

std::optional<SpectrumOptions> ImageAnalysis::shownDensity() const {
    if (m_tabs->currentIndex() != Density)
        return std::nullopt;
    return SpectrumOptions{.scale = SpectrumScale::Density,
                           .profile =
                               static_cast<SpectrumProfileKind>(m_profileChoice->currentIndex())};
}

void ImageAnalysis::invalidate() {
    m_measured = area();
    emit invalidated();
    m_requested = {};
    m_noiseIsStale = true;
    m_measuring.cancel();
    m_peaks->clearSelection();
    m_regionButton->setText(Text::tr("%1 × %2 px", m_region.width(), m_region.height()));
    m_regionButton->setVisible(!m_region.isEmpty());
    m_tabs->setTabVisible(Region, !m_region.isEmpty());
    m_regionView->setFigure({});
    showTab();
}

void ImageAnalysis::showTab() {
    const bool showsRegion = m_tabs->currentIndex() == Region;
    m_pages->setCurrentIndex(m_tabs->currentIndex());
    m_profileChoice->setVisible(m_tabs->currentIndex() == Density);
    m_pages->setMinimumHeight(m_tabs->currentIndex() >= Peaks ? 200 : 140);
    m_openButton->setVisible(showsRegion);
    m_copyButton->setVisible(!showsRegion);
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
    else if (tab == Radial && std::exchange(m_noiseIsStale, false))
        measureNoiseLevels();
}

void ImageAnalysis::measure(Tab tab) {
    const auto spectrumOf = [whole = image(), page = m_page, region = area()](Job& job) {
        return measureSpectrum(whole.part(region, page), {}, job);
    };
    if (tab == Peaks) {
        m_measuring.run(
            [part = image().part(area(), m_page)](Job& job) { return findPeaks(part, {}, job); },
            [this](std::vector<ImagePeak> peaks) { m_peaks->setPeaks(std::move(peaks)); });
    } else if (const auto options = shownDensity()) {
        m_measuring.run(
            [subject = m_workspace.subject(), options = *options](Job& job) {
                const Report report = imageDensityReport(subject(job), options, job);
                return std::pair(report.figure(), report.table());
            },
            [this](std::pair<Figure, Table> density) {
                density.first.title.clear();
                density.first.subtitle.clear();
                m_densityView->setFigure(std::move(density.first));
                m_densityTable = std::move(density.second);
            });
    } else if (tab == Region) {
        m_measuring.run(
            [part = image().part(m_region, m_page)](Job& job) { return markedSpectrum(part, job); },
            [this](Figure figure) { m_regionView->setFigure(std::move(figure)); });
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

void ImageAnalysis::locate(const std::vector<ImagePeak>& peaks) {
    m_locating.cancel();
    QList<QPointF> places;
    for (const ImagePeak& peak : peaks)
        places << QPointF(peak.fx, peak.fy);
    emit peaksSelected(places);
    if (peaks.size() != 1) {
        emit overlayChanged({});
        return;
    }
    m_locating.run(
        [whole = image(), page = m_page, fx = peaks[0].fx, fy = peaks[0].fy](Job& job) {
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

void ImageAnalysis::learnNoise() {
    m_workspace.document().edit(tr("Measure the Noise"), [box = QRectF(m_region)](Recipe& recipe) {
        Step& step = recipe.denoising(Kind::Image);
        step.enabled = true;
        std::get<Denoise>(step.action).patch =
            box.isEmpty() ? std::vector<double>()
                          : std::vector{box.x(), box.y(), box.width(), box.height()};
    });
}

void ImageAnalysis::measureNoiseLevels() {
    m_noiseShown = denoiseSettingsOf(m_workspace.document().recipe());
    m_noiseLane.cancel();
    m_radial->setNoise({});
    if (m_noiseShown)
        m_noiseLane.run(
            [whole = image(), page = m_page, patch = m_noiseShown->patch, size = area().size()](
                Job& job) { return noiseProfile(whole, page, patch, size, job); },
            [this](const SpectrumProfile& noise) { m_radial->setNoise(noise); });
}

Table ImageAnalysis::table() const {
    const int tab = m_tabs->currentIndex();
    return tab == Peaks     ? m_peaks->table()
           : tab == Density ? m_densityTable
                            : (tab == Radial ? m_radial : m_angular)->table();
}

void ImageAnalysis::copyNumbers() const {
    const Table shown = table();
    QGuiApplication::clipboard()->setText(clipboardText(shown));
    emit m_workspace.announced(Text::tr("Rows copied: %1", shown.rows));
}

PaneContent ImageAnalysis::content() const {
    const int tab = m_tabs->currentIndex();
    const QString names[] = {tr("Radial Profile"), tr("Angular Profile"), tr("Peaks"),
                             tr("Density"), tr("Region's Spectrum")};
    constexpr const char* suffixes[] = {"-radial", "-angular", "-peaks", "-density", "-region"};
    PaneContent own{names[tab], suffixes[tab], m_pane};
    const auto measured = [this](const std::function<Report(const Subject&, Job&)>& measure) {
        return [this, measure]() -> Export::Reporter {
            return [subject = m_workspace.subject(), measure](Job& job) {
                return measure(subject(job), job);
            };
        };
    };
    if (const auto options = shownDensity()) {
        own.figure = own.numbers = measured([density = *options](const Subject& subject, Job& job) {
            return imageDensityReport(subject, density, job);
        });
    } else if (tab == Region) {
        own.figure = measured([](const Subject& subject, Job& job) {
            return reporterOf(markedSpectrum(std::get<Image>(*subject.data), job))(job);
        });
    } else if (tab == Peaks) {
        own.numbers = reportOf(m_workspace, phasor::Peaks());
    } else {
        own.figure = [plot = tab == Radial ? m_radial : m_angular] {
            return reporterOf(plot->figure());
        };
        own.numbers =
            measured([tab, tabulate = (tab == Radial ? m_radial : m_angular)->tabulator()](
                         const Subject& subject, Job& job) {
                const ImageSpectrum spectrum =
                    measureSpectrum(std::get<Image>(*subject.data), {}, job);
                return reporterOf(
                    tabulate((tab == Radial ? radialProfile : angularProfile)(spectrum)))(job);
            });
    }
    return own;
}

const Image& ImageAnalysis::image() const {
    return m_workspace.document().image();
}

} // namespace phasor
