#include "ui/workspaces/stroke/pen_options.h"

#include "app/data/numbers.h"
#include "app/formats/strokes/ink.h"
#include "ui/panels/controls.h"
#include "ui/workspaces/stroke/ink_layer.h"
#include "ui/workspaces/stroke/pen_tool.h"

#include <QColorDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace phasor {

QWidget* makePenOptions(PenTool& pen, const Strokes& drawing) {
    const double usual =
        drawing.strokes.empty() ? 2 : toDigits(InkPage(drawing).inkWidth * drawing.unitSize, 1);
    auto* options = new QWidget;
    auto* colour = new QPushButton(Text::tr("Choose…"));
    colour->setAccessibleName(Text::tr("Pen colour"));
    auto* width = new QDoubleSpinBox;
    width->setAccessibleName(Text::tr("Pen width"));
    width->setLocale(QLocale::c());
    width->setDecimals(std::max(1, 1 - static_cast<int>(std::floor(std::log10(usual)))));
    width->setRange(usual / 10, usual * 100);
    width->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    width->setValue(usual);
    width->setSuffix(' ' + drawing.unitName());
    auto* form = new QFormLayout(options);
    form->setContentsMargins({});
    form->addRow(Text::tr("Colour"), colour);
    form->addRow(Text::tr("Width"), width);

    const auto setInk = [&pen, colour, width, size = drawing.unitSize](QRgb ink) {
        pen.look = StrokeLook{.line = ink, .width = width->value() / size};
        QPixmap swatch(16, 16);
        swatch.fill(ink);
        colour->setIcon(swatch);
    };
    if (isForPaper(drawing))
        setInk(StrokeLook().line);
    QObject::connect(width, &QDoubleSpinBox::valueChanged, &pen,
                     [&pen, setInk] { setInk(pen.look.value_or(StrokeLook()).line); });
    QObject::connect(colour, &QPushButton::clicked, &pen, [&pen, options, setInk] {
        auto* dialog = new QColorDialog(pen.look.value_or(StrokeLook()).line, options);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, &pen,
                         [setInk](const QColor& chosen) { setInk(chosen.rgb()); });
        dialog->open();
    });
    return options;
}

} // namespace phasor
