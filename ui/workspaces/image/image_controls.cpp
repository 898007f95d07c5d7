// The image workspace's tools, menus and panes.

#include "ui/panels/field_form.h"
#include "ui/panels/labels.h"
#include "ui/panels/section.h"
#include "ui/views/pane.h"
#include "ui/workspaces/image/analysis/image_analysis.h"
#include "ui/workspaces/image/display_panel.h"
#include "ui/workspaces/image/image_workspace.h"
#include "ui/workspaces/image/number_slider.h"
#include "ui/workspaces/image/views/picture_view.h"
#include "ui/workspaces/image/views/spectrum_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QShortcut>
#include <QSplitter>

namespace phasor {
namespace {

QWidget* aboveSlider(QWidget* view, NumberSlider* slider) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view, 1);
    layout->addWidget(slider);
    slider->layout()->setContentsMargins(10, 4, 10, 4);
    return both;
}

QToolButton* textButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setAccessibleName(action->iconText());
    button->setFocusPolicy(Qt::TabFocus);
    return button;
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
          tr("Drag a rectangle on the picture to see its own spectrum. A click clears it")}}};
    for (const auto& [tool, spec] : specs)
        connect(addTool(spec), &QAction::triggered, this,
                [this, chosen = tool] { chooseTool(chosen); });

    m_brushSize->setRange(2, 120);
    m_brushSize->setValue(m_choice.brushRadius);
    m_brushSection = addToolSection(tr("Brush"), m_brushSize);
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
    addKey(Qt::Key_PageUp, [this] { m_page->setValue(m_page->value() - 1); });
    addKey(Qt::Key_PageDown, [this] { m_page->setValue(m_page->value() + 1); });
}

void ImageWorkspace::chooseTool(ImageTool tool) {
    m_choice.tool = tool;
    m_brushSection->setVisible(m_choice.paintsPicture() || m_choice.paintsSpectrum());
    m_picture->redrawOverlay();
    m_spectrum->redrawOverlay();
}

void ImageWorkspace::addFilterChoices() {
    const Frequency zero{0, "/px"};
    const Frequency some{0.125, "/px"};
    addFilterChoice("spot", tr("&Notch"), [=] { return Spot{some, zero}; });
    addFilterChoice("wedge", tr("&Wedge"), [] { return Wedge(); });
    addFilterChoice("strip", tr("L&ine"), [] { return Line(); });
    addFilterChoice("lattice", tr("La&ttice"), [=] { return Lattice{some, zero, zero, some}; });
}

void ImageWorkspace::addImageSection() {
    const bool hasColour = image().colourChannels() > 1;
    const bool isStack = image().pages > 1;
    if (!hasColour && !isStack)
        return;
    addSection(isStack ? tr("Stack") : tr("Colour"),
               new FieldForm(document(), [=](Recipe& recipe, FieldVisitor& visitor) {
                   if (hasColour)
                       visitor.visit(
                           {"colour", PHASOR_LABEL("Filter"),
                            PHASOR_LABEL(
                                "What the filters change. Luminance leaves the hues as they are")},
                           recipe.image.colour, ImageSettings::colours);
                   if (isStack)
                       visitor.visit(
                           {"volume", PHASOR_LABEL("Transform in 3D"),
                            PHASOR_LABEL(
                                "Treat the pages as one volume, in which pass bands are spheres")},
                           recipe.image.volume);
               }));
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
         tr("What the filters take out, amplified. It should hold pattern or noise, and no "
            "picture")}};
    auto* group = new QActionGroup(this);
    for (const ActionSpec& spec : modes) {
        const auto mode = static_cast<PictureView::Mode>(m_modes.size());
        m_modes << group->addAction(
            addViewCommand(spec, [this, mode] { m_picture->setMode(mode); }));
        m_modes.last()->setCheckable(true);
        pane->addControl(textButton(m_modes.last()));
    }
    m_modes.first()->setChecked(true);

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
    QToolButton* zoom = textButton(actualSize);
    zoom->setMinimumWidth(fontMetrics().horizontalAdvance("6400%") + 16);
    pane->addControl(zoom);
    connect(m_picture, &ZoomView::viewChanged, this, [this, actualSize] {
        actualSize->setIconText(tr("%1%").arg(qRound(100 * m_picture->zoom())));
    });
    return pane;
}

QWidget* ImageWorkspace::makeSpectrumPane() {
    auto* pane = new Pane(tr("Spectrum"), aboveSlider(m_spectrum, m_slice));
    pane->addControl(m_display->valueChoice());

    auto* analysis = new ImageAnalysis(*this);
    connect(analysis, &ImageAnalysis::peakSelected, m_spectrum, &SpectrumView::setMarkedPeak);
    connect(analysis, &ImageAnalysis::overlayChanged, m_picture, &PictureView::setOverlay);
    connect(analysis, &ImageAnalysis::regionCleared, m_picture,
            [this] { m_picture->setRegion({}); });
    connect(m_spectrum, &SpectrumView::axisUnitChanged, analysis, &ImageAnalysis::setAxisUnit);
    connect(analysis, &ImageAnalysis::pageWanted, m_page, &NumberSlider::setValue);
    connect(m_picture, &PictureView::regionChosen, analysis, &ImageAnalysis::setRegion);
    connect(m_page, &NumberSlider::changed, analysis,
            [analysis](int page) { analysis->setPage(page - 1); });
    return fillSplitter(emptySplitter("analysis", Qt::Vertical, nullptr),
                        {{pane, 7}, {analysis->pane(), 3}});
}

} // namespace phasor
