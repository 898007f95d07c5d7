#include "ui/workspaces/image/analysis/pair_dialogs.h"

#include "app/analysis/image/combine.h"
#include "app/analysis/image/shift.h"
#include "app/data/numbers.h"
#include "ui/panels/labels.h"
#include "ui/workspaces/image/analysis/image_dialog.h"
#include "ui/workspaces/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace phasor {
namespace {

class ShiftDialog : public ImageDialog {
public:
    explicit ShiftDialog(Workspace& workspace)
        : ImageDialog(workspace, Text::tr("Find Shift"),
                      Text::tr("Measures how far a second image is moved from this one, to the "
                               "right (dx) and down (dy).")),
          m_picker(new ImagePicker(workspace)) {
        addRow(Text::tr("Second &image"), m_picker);
        addRow(Text::tr("&Shift"), m_shift, Text::tr("To a fraction of a pixel"));
        addRow(
            Text::tr("&Match"), m_match,
            Text::tr(
                "How alike their detail is where they overlap: 1 for the same, 0 for unrelated"));
        for (QLineEdit* answer : {m_shift, m_match})
            answer->setReadOnly(true);
        connect(m_picker, &ImagePicker::chosen, this, &ShiftDialog::measure);
        measure();
    }

private:
    void measure() {
        m_shift->clear();
        m_match->clear();
        if (!m_picker->loader())
            return;
        setStatus(Text::tr("Working…"));
        m_lane->run([fixed = m_image, moved = m_picker->loader()](
                        Job& job) { return findShift(fixed(job), moved(job), job); },
                    [this](const ImageShift& shift) {
                        m_shift->setText(describeShift(
                            shift, std::get<Image>(m_workspace.document().source()->data)));
                        m_match->setText(roundedNumber(shift.match, 2));
                    });
    }

    ImagePicker* m_picker;
    QLineEdit* m_shift = new QLineEdit;
    QLineEdit* m_match = new QLineEdit;
};

class CombineDialog : public ImageDialog {
public:
    CombineDialog(Workspace& workspace, bool correlate)
        : ImageDialog(workspace, correlate ? Text::tr("Correlate") : Text::tr("Convolve"),
                      correlate ? Text::tr("Slides a second image over this one. The result is "
                                           "brightest where they match.")
                                : Text::tr("Spreads each pixel of this image into the shape of a "
                                           "second one, as a blur does.")) {
        auto* picker = new ImagePicker(workspace);
        addRow(Text::tr("Second &image"), picker);
        auto* mode = new QComboBox;
        mode->addItems({Text::tr("Full: wherever the two overlap"),
                        Text::tr("Same: the size of this image"),
                        Text::tr("Valid: where one lies inside the other"),
                        Text::tr("Circular: wrapping around the edges")});
        mode->setCurrentIndex(static_cast<int>(CombineOptions().mode));
        addRow(Text::tr("&Extent"), mode,
               Text::tr("Which positions of the second image the result covers"));
        auto* normalise = new QCheckBox(correlate ? Text::tr("Ignore &brightness")
                                                  : Text::tr("Keep the &brightness"));
        normalise->setToolTip(
            correlate
                ? Text::tr(
                      "Takes each image's mean off first, and scales an exact match to about 1")
                : Text::tr("Scales the second image to sum to 1. Switch it off for one that finds "
                           "edges"));
        normalise->setChecked(true);
        m_form->addRow(QString(), normalise);

        QPushButton* open = addOpenButton(
            correlate ? Text::tr("%1, correlated") : Text::tr("%1, convolved"),
            [this, correlate, mode, normalise, picker] {
                const CombineOptions options{
                    correlate, static_cast<gpu::ConvolutionMode>(mode->currentIndex()),
                    normalise->isChecked()};
                return [options, a = m_image, b = picker->loader()](Job& job) {
                    return combineImages(a(job), b(job), options, job);
                };
            });
        open->setEnabled(static_cast<bool>(picker->loader()));
        connect(picker, &ImagePicker::chosen, open, [open] { open->setEnabled(true); });
    }
};

} // namespace

void addPairCommands(Workspace& workspace) {
    workspace.addMenuCommand({{},
                              Text::tr("&Find Shift…"),
                              {},
                              Text::tr("How far another image is moved from this one")},
                             [&workspace] { (new ShiftDialog(workspace))->open(); });
    workspace.addMenuCommand(
        {{}, Text::tr("Con&volve…"), {}, Text::tr("Blur this image with another as the kernel")},
        [&workspace] { (new CombineDialog(workspace, false))->open(); });
    workspace.addMenuCommand(
        {{}, Text::tr("C&orrelate…"), {}, Text::tr("See where another image matches this one")},
        [&workspace] { (new CombineDialog(workspace, true))->open(); });
}

} // namespace phasor
