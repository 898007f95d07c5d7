#include "ui/views/limits_dialog.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "ui/panels/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace phasor {

Limit numberLimit(const QString& name, const QString& unit, double factor, double offset) {
    return {.name = name,
            .text =
                [=](double value) {
                    return (roundedNumber(value * factor + offset, offset != 0 ? 10 : 5) + ' ' +
                            unit)
                        .trimmed();
                },
            .parse =
                [=](const QString& text) { return (parseQuantity(text, unit) - offset) / factor; }};
}

void askForLimits(QWidget* parent, std::vector<Limit> limits) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("Axis Limits"));
    auto* grid = new QGridLayout(dialog);
    std::vector<std::pair<QLineEdit*, QLineEdit*>> fields;
    for (const Limit& limit : limits) {
        const auto row = static_cast<int>(fields.size());
        const auto [from, to] = fields.emplace_back(new QLineEdit(limit.text(limit.low)),
                                                    new QLineEdit(limit.text(limit.high)));
        from->setAccessibleName(Text::tr("%1 from", limit.name));
        to->setAccessibleName(Text::tr("%1 to", limit.name));
        int column = 0;
        for (QWidget* cell :
             QList<QWidget*>{plainLabel(limit.name), from, plainLabel(Text::tr("to"), "faint"), to})
            grid->addWidget(cell, row, column++);
        from->setMinimumWidth(150);
        to->setMinimumWidth(150);
    }
    QLabel* problem = plainLabel({}, "error");
    problem->setWordWrap(true);
    problem->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* automatic =
        buttons->addButton(Text::tr("&Automatic"), QDialogButtonBox::ResetRole);
    grid->addWidget(problem, grid->rowCount(), 0, 1, 4);
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 4);

    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(automatic, &QPushButton::clicked, dialog, [dialog, limits] {
        for (const Limit& limit : limits)
            limit.set({});
        dialog->accept();
    });
    QObject::connect(
        buttons, &QDialogButtonBox::accepted, dialog,
        [dialog, problem, fields, limits = std::move(limits)] {
            try {
                for (std::size_t i = 0; i < limits.size(); ++i) {
                    const Limit& limit = limits[i];
                    const auto [from, to] = fields[i];
                    if (from->text() == limit.text(limit.low) &&
                        to->text() == limit.text(limit.high))
                        continue;
                    const std::pair range{limit.parse(from->text()), limit.parse(to->text())};
                    if (!(range.first < range.second))
                        throw Error("%1 must end above where it starts", limit.name);
                    if (limit.positive && range.first <= 0)
                        throw Error("%1 is logarithmic, so it must start above zero", limit.name);
                    limit.set(range);
                }
                dialog->accept();
            } catch (const Error& error) {
                problem->setText(messageOf(error));
                problem->show();
            }
        });
    fields.front().first->selectAll();
    dialog->open();
}

} // namespace phasor
