#include "ui/workspaces/image/analysis/deconvolve_dialog.h"

#include "app/analysis/image/deconvolve.h"
#include "ui/workspaces/image/analysis/before_after.h"
#include "ui/workspaces/image/analysis/image_dialog.h"
#include "ui/workspaces/workspace.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace phasor {
namespace {

QDoubleSpinBox* numberBox(double least, double most, double value, double step, int decimals,
                          const QString& suffix) {
    auto* box = new QDoubleSpinBox;
    box->setLocale(QLocale::c());
    box->setRange(least, most);
    box->setDecimals(decimals);
    box->setSingleStep(step);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

class DeconvolveDialog : public ImageDialog {
public:
    DeconvolveDialog(Workspace& workspace, int page)
        : ImageDialog(workspace, Text::tr("Deconvolve"),
                      Text::tr("Undoes a blur. Raise its size until edges are crisp, and stop "
                               "before they ring.")),
          m_page(page), m_picker(new ImagePicker(workspace)) {
        const auto& image = std::get<Image>(workspace.document().source()->data);
        m_whole = {0, 0, image.width, image.height};
        m_part.setSize(BeforeAfter::partSize.boundedTo(m_whole.size()));
        m_part.moveCenter(m_whole.center());
        m_layout->insertWidget(1, m_preview);
        m_layout->setSizeConstraint(QLayout::SetFixedSize);

        m_blur->addItems({Text::tr("Gaussian: a soft blur"), Text::tr("Disc: out of focus"),
                          Text::tr("Motion: a straight streak"),
                          Text::tr("An image of a single point")});
        addRow(Text::tr("&Blur"), m_blur, Text::tr("What the blur made of each point"));
        addRow(Text::tr("&Sigma"), m_sizes[Gaussian],
               Text::tr("The standard deviation of the blur"));
        addRow(Text::tr("&Radius"), m_sizes[Disc],
               Text::tr("The radius of the disc that a point became"));
        addRow(Text::tr("&Length"), m_sizes[Motion], Text::tr("The length of the streak"));
        addRow(Text::tr("&Angle"), m_angle, Text::tr("0° is level, and 90° upright"));
        addRow(Text::tr("&Kernel"), m_picker);
        addRow(Text::tr("S&moothing"), m_smoothing,
               Text::tr(
                   "100% suits the noise that was estimated. Raise it against grain and ringing"));
        m_angle->setWrapping(true);
        m_open = addOpenButton(Text::tr("%1, deconvolved"), [this] {
            return [image = m_image, kernel = kernelMaker(), options = options()](Job& job) {
                return deconvolve(image(job), kernel(job), options, job);
            };
        });

        connect(m_blur, &QComboBox::currentIndexChanged, this, &DeconvolveDialog::preview);
        connect(m_picker, &ImagePicker::chosen, this, &DeconvolveDialog::preview);
        for (const QDoubleSpinBox* box : findChildren<QDoubleSpinBox*>())
            connect(box, &QDoubleSpinBox::valueChanged, this, &DeconvolveDialog::preview);
        connect(m_preview, &BeforeAfter::moved, this, [this](QPoint pixels) {
            m_part.moveTo(
                std::clamp(m_part.x() + pixels.x(), 0, m_whole.width() - m_part.width()),
                std::clamp(m_part.y() + pixels.y(), 0, m_whole.height() - m_part.height()));
            preview();
        });
        m_sizes[Gaussian]->setFocus();
        setStatus(Text::tr("Working…"));
        preview();
    }

private:
    enum Blur { Gaussian, Disc, Motion, Loaded };

    DeconvolveOptions options() const { return {.smoothing = m_smoothing->value() / 100}; }

    std::function<Kernel(Job&)> kernelMaker() const {
        const int blur = m_blur->currentIndex();
        if (blur == Loaded)
            return [load = m_picker->loader()](Job& job) { return Kernel::of(load(job), job); };
        return [blur, size = m_sizes.at(blur)->value(), degrees = m_angle->value()](Job&) {
            return blur == Gaussian ? Kernel::gaussian(size)
                   : blur == Disc   ? Kernel::disc(size)
                                    : Kernel::motion(size, degrees);
        };
    }

    void preview() {
        const int blur = m_blur->currentIndex();
        for (const Blur other : {Gaussian, Disc, Motion})
            m_form->setRowVisible(m_sizes.at(other), blur == other);
        m_form->setRowVisible(m_angle, blur == Motion);
        m_form->setRowVisible(m_picker, blur == Loaded);
        m_open->setEnabled(blur != Loaded || m_picker->loader());
        if (!m_open->isEnabled())
            return;
        m_lane->run(
            [image = m_image, kernel = kernelMaker(), options = options(), page = m_page,
             part = m_part](Job& job) {
                return previewDeconvolution(image(job), page, part, kernel(job), options, job);
            },
            [this](const DeconvolutionPreview& pictures) {
                m_preview->setPictures(pictures.before, pictures.after);
            });
    }

    int m_page;
    QRect m_whole;
    QRect m_part;
    ImagePicker* m_picker;
    BeforeAfter* m_preview = new BeforeAfter;
    QComboBox* m_blur = new QComboBox;
    std::array<QDoubleSpinBox*, 3> m_sizes{numberBox(0.1, 100, 1, 0.1, 2, " px"),
                                           numberBox(0.5, 200, 2, 0.25, 2, " px"),
                                           numberBox(1, 500, 7, 0.5, 1, " px")};
    QDoubleSpinBox* m_angle = numberBox(0, 180, 0, 1, 1, "°");
    QDoubleSpinBox* m_smoothing = numberBox(10, 10'000, 100, 25, 0, " %");
    QPushButton* m_open = nullptr;
};

} // namespace

void addDeconvolveCommand(Workspace& workspace, const std::function<int()>& pageInView) {
    workspace.addMenuCommand(
        {{}, Text::tr("De&convolve…"), {}, Text::tr("Undo a blur")},
        [&workspace, pageInView] { (new DeconvolveDialog(workspace, pageInView()))->open(); });
}

} // namespace phasor
