// The image workspace's tools, menus and panes.

#include "app/formats/read.h"
#include "app/pipeline/pipeline.h"
#include "app/steps/checks.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/views/pane.h"
#include "ui/workspaces/image/analysis/image_analysis.h"
#include "ui/workspaces/image/analysis/trace_dialog.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/stack_sliders.h"
#include "ui/workspaces/image/tone_panel.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QShortcut>
#include <QSplitter>

namespace phasor {
namespace {

/// Opens the outline of the result in a new tab.
QWidget* aboveSlider(QWidget* view, QWidget* slider) {
    slider->layout()->setContentsMargins(10, 4, 10, 4);
    return stack(new QWidget, {view, slider}, view);
}

} // namespace

void ImageWorkspace::addTools() {
    const std::pair<ImageTool, ActionSpec> specs[] = {
        {ImageTool::Pointer,
         {"pointer", tr("Pointer"), Qt::Key_V,
          tr("Drag a shape or its handles to change it. The wheel zooms, and a drag pans")}},
        {ImageTool::LowPass,
         {"ring-low", tr("Low-pass"), Qt::Key_L,
          tr("Drag a ring on the spectrum to keep what is inside it, which smooths the picture")}},
        {ImageTool::HighPass,
         {"ring-high", tr("High-pass"), Qt::Key_H,
          tr("Drag a ring on the spectrum to keep what is outside it, which evens out shading")}},
        {ImageTool::BandPass,
         {"ring-band", tr("Band-pass"), Qt::Key_G,
          tr("Drag on the spectrum from one edge of a band to the other, to keep it")}},
        {ImageTool::Notch,
         {"spot", tr("Notch"), Qt::Key_N,
          tr("Click a bright peak to remove its pattern; drag to size the notch. Shift stops "
             "snapping")}},
        {ImageTool::Wedge,
         {"wedge", tr("Wedge"), Qt::Key_W,
          tr("Click a fan of streaks in the spectrum to remove stripes whose direction wavers")}},
        {ImageTool::Line,
         {"strip", tr("Line"), Qt::Key_I,
          tr("Click a streak through the spectrum's centre to remove straight stripes")}},
        {ImageTool::Lattice,
         {"lattice", tr("Lattice"), Qt::Key_T,
          tr("Click an innermost peak of a square or hexagonal lattice, or drag from it to a "
             "second")}},
        {ImageTool::Brush,
         {"brush", tr("Brush"), Qt::Key_B,
          tr("Paint on the spectrum to remove frequencies. [ and ] change the size")}},
        {ImageTool::Protect,
         {"protect", tr("Protect"), Qt::Key_O,
          tr("Paint on the picture to keep an area untouched. [ and ] change the size")}},
        {ImageTool::Eraser,
         {"eraser", tr("Eraser"), Qt::Key_E, tr("Rub out what Brush or Protect has painted")}},
        {ImageTool::Region,
         {"region", tr("Region"), Qt::Key_R,
          tr("Drag a rectangle on the picture to measure and search there alone. A click clears "
             "it")}}};
    for (const auto& [tool, spec] : specs)
        connect(addTool(spec), &QAction::triggered, this,
                [this, chosen = tool] { chooseTool(chosen); });

    m_brushSize->setRange(2, 120);
    m_brushSize->setValue(m_choice.brushRadius);
    auto* options = new QWidget;
    auto* column = new QVBoxLayout(options);
    column->setContentsMargins({});
    column->addWidget(m_brushSize);
    column->addWidget(m_protectSelected);
    m_protectSelected->setToolTip(tr("Otherwise the area is protected from every step"));
    connect(m_protectSelected, &QCheckBox::toggled, this, [this](bool on) {
        m_choice.protectsSelected = on;
        m_picture->redrawOverlay();
    });
    m_brushSection = addToolSection(tr("Brush"), options);
    m_brushSection->hide();
    connect(m_brushSize, &NumberSlider::changed, this, [this](int radius) {
        m_choice.brushRadius = radius;
        chooseTool(m_choice.tool);
    });
    const auto addKey = [this](Qt::Key key, const std::function<void()>& run) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, run);
    };
    addKey(Qt::Key_BracketLeft, [this] { m_brushSize->setValue(m_brushSize->value() * 4 / 5); });
    addKey(Qt::Key_BracketRight,
           [this] { m_brushSize->setValue(m_brushSize->value() * 5 / 4 + 1); });
    addKey(Qt::Key_PageUp, [this] { m_page->step(-1); });
    addKey(Qt::Key_PageDown, [this] { m_page->step(1); });
}

void ImageWorkspace::chooseTool(ImageTool tool) {
    m_choice.tool = tool;
    m_brushSection->setVisible(m_choice.paintsPicture() || m_choice.paintsSpectrum());
    m_protectSelected->setVisible(m_choice.paintsPicture());
    m_picture->redrawOverlay();
    m_spectrum->redrawOverlay();
}

void ImageWorkspace::addStepChoices() {
    const Frequency zero{0, "/px"};
    const Frequency some{0.125, "/px"};
    addStepChoice("spot", tr("&Notch"), [=] { return ImageNotch{some, zero}; });
    addStepChoice("wedge", tr("&Wedge"), [] { return Wedge(); });
    addStepChoice("strip", tr("L&ine"), [] { return Line(); });
    addStepChoice("lattice", tr("La&ttice"), [=] { return Lattice{some, zero, zero, some}; });
    addMenuCommand(
        {{},
         tr("Deconvolve with a &Kernel…"),
         {},
         tr("Undo the blur that a picture of one point shows")},
        [this, &lane = addLane(tr("Reading the kernel"))] {
            askForFile(
                this, tr("A Picture of One Point"), openFileFilter(),
                [this, &lane](const QString& path) {
                    lane.run(
                        [path](Job& job) { return Deconvolve::measured(readImage(path, job)); },
                        [this](const Deconvolve& step) { document().addStep(step); });
                });
        });
    addTraceCommand(*this);
    addMenuCommand(
        {{}, tr("C&lear the Protected Area"), {}, tr("Take away what protects from every step")},
        [this] {
            document().edit(tr("Clear the Protected Area"),
                            [](Recipe& recipe) { recipe.scope = {}; });
        });
}

Action ImageWorkspace::suggestStep(const Action& usual) const {
    if (!std::holds_alternative<Crop>(usual))
        return usual;
    const QRect kept = keptBy(document().rows(), image().rectangle());
    const QRect region = m_picture->region() & kept;
    const int inset = std::min(kept.width(), kept.height()) / 10;
    return Crop::of(region.isEmpty() ? kept.adjusted(inset, inset, -inset, -inset) : region);
}

Scope ImageWorkspace::selectedScope() const {
    const QRectF region = m_picture->region();
    if (region.isEmpty())
        return {};
    return {{Protection::allBut(region)}};
}

QWidget* ImageWorkspace::makePicturePane() {
    auto* pane = new Pane(tr("Picture"), aboveSlider(m_picture, m_page));
    const ActionSpec modes[] = {
        {{},
         tr("Wipe"),
         Qt::Key_1,
         tr("The original left of a line that you can drag, and the result right of it")},
        {{},
         tr("Side by Side"),
         Qt::Key_2,
         tr("The original and the result, zoomed and panned together")},
        {{}, tr("Result"), Qt::Key_3, tr("The result alone")},
        {{},
         tr("Removed"),
         Qt::Key_4,
         tr("What the steps take out, amplified. It should hold pattern or noise, and no "
            "picture")}};
    auto* group = new QActionGroup(this);
    for (const ActionSpec& spec : modes) {
        const auto mode = static_cast<PictureView::Mode>(m_modes.size());
        m_modes << group->addAction(
            addViewCommand(spec, [this, mode] { m_picture->setMode(mode); }));
        m_modes.last()->setCheckable(true);
        pane->addControl(actionButton(m_modes.last()));
    }
    m_modes.first()->setChecked(true);

    addViewCommand(
        {{},
         tr("Fit the Contrast"),
         Qt::Key_C,
         tr("Spread the result's values from black to white, or go back to the usual contrast")},
        [this] { m_tone->toggleContrast(); });
    QAction* actualSize =
        addViewCommand({{},
                        tr("Actual Size"),
                        Qt::Key_Z,
                        tr("Switch between one pixel to a screen pixel and the whole picture")},
                       [this] {
                           if (qFuzzyCompare(m_picture->zoom(), 1))
                               m_picture->fit();
                           else
                               m_picture->showActualSize();
                       });
    QToolButton* zoom = actionButton(actualSize);
    zoom->setMinimumWidth(fontMetrics().horizontalAdvance("6400%") + 16);
    pane->addControl(zoom);
    connect(m_picture, &ZoomView::viewChanged, this, [this, actualSize] {
        actualSize->setIconText(Text::tr("%1%", qRound(100 * m_picture->zoom())));
    });
    return pane;
}

QWidget* ImageWorkspace::makeSpectrumPane() {
    auto* pane = new Pane(tr("Spectrum"), aboveSlider(m_spectrum, m_slice));
    m_valueChoice =
        choiceBox(tr("Spectrum view"), tr("Which part of each frequency is shown"),
                  {tr("Magnitude"), tr("Power"), tr("Phase"), tr("Real"), tr("Imaginary")},
                  [this](int index) {
                      m_display.value = static_cast<live::SpectrumValue>(index);
                      refresh();
                  });
    pane->addControl(m_valueChoice);

    ImageAnalysis* analysis = m_analysis = new ImageAnalysis(*this);
    connect(analysis, &ImageAnalysis::peaksSelected, m_spectrum, &SpectrumView::setMarkedPeaks);
    connect(analysis, &ImageAnalysis::overlayChanged, m_picture, &PictureView::setOverlay);
    connect(analysis, &ImageAnalysis::regionCleared, m_picture,
            [this] { m_picture->setRegion({}); });
    connect(m_spectrum, &SpectrumView::axisUnitChanged, analysis, &ImageAnalysis::setAxisUnit);
    connect(analysis, &ImageAnalysis::pageWanted, m_page, &StackSliders::setPage);
    connect(m_picture, &PictureView::regionChosen, analysis, &ImageAnalysis::setRegion);
    connect(analysis, &ImageAnalysis::invalidated, this, &Workspace::subjectChanged);
    connect(m_page, &StackSliders::changed, analysis,
            [analysis](int page) { analysis->setPage(page - 1); });
    return fillSplitter(emptySplitter("analysis", Qt::Vertical, nullptr),
                        {{pane, 7}, {analysis->pane(), 3}});
}

} // namespace phasor
