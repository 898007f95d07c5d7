#include "ui/workspaces/stroke/comparison_table.h"

#include "app/data/numbers.h"
#include "ui/panels/labels.h"
#include "ui/theme/theme.h"

#include <QGridLayout>

namespace phasor {
namespace {

const QString noFigure = QStringLiteral("–");

QString changeText(double share) {
    const double tenths = std::round(1000 * share);
    const QString sign = tenths > 0 ? "+" : tenths < 0 ? "−" : "";
    return sign + QString::number(std::abs(tenths) / 10, 'f', 1) + '%';
}

void fillFigures(const std::array<QLabel*, 4>& row, const Distortion* distortion) {
    for (QLabel* cell : row)
        cell->setText(noFigure);
    if (distortion == nullptr)
        return;
    if (distortion->area)
        row[0]->setText(changeText(*distortion->area));
    row[1]->setText(changeText(distortion->length));
    row[2]->setText(ComparisonTable::tr("%1 px").arg(roundedNumber(distortion->deviation, 3)));
    if (distortion->ends)
        row[3]->setText(ComparisonTable::tr("%1 px").arg(roundedNumber(*distortion->ends, 3)));
}

} // namespace

ComparisonTable::ComparisonTable() : m_note(noteLabel()) {
    const std::pair<QString, QString> headings[] = {
        {tr("Area"), tr("The change in the area of a loop that does not cross itself")},
        {tr("Length"), tr("The change in length. A shaky line is longer than it looks, so any "
                          "smoothing shortens it")},
        {tr("Deviation"), tr("The furthest that a drawn point lies from the smoothed line")},
        {tr("Ends"), tr("How far the ends of an open stroke moved")}};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 10, 8);
    grid->setVerticalSpacing(3);
    QLabel* names[] = {plainLabel(tr("Fourier")), plainLabel(tr("Moving average"))};
    for (int method = 0; method < 2; ++method)
        grid->addWidget(names[method], method + 1, 0);
    for (int column = 0; column < std::ssize(headings); ++column) {
        QLabel* heading = plainLabel(headings[column].first, "faint");
        heading->setToolTip(headings[column].second);
        grid->addWidget(heading, 0, column + 1, Qt::AlignRight);
        grid->setColumnStretch(column + 1, 1);
        for (int method = 0; method < 2; ++method) {
            QLabel* cell = (method == 0 ? m_fourier : m_average)[column] = plainLabel(noFigure);
            cell->setObjectName(names[method]->text() + ' ' + heading->text());
            cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
            grid->addWidget(cell, method + 1, column + 1, Qt::AlignRight);
        }
    }
    grid->addWidget(m_note, 3, 0, 1, -1);
    onThemeChange(this, [fourier = names[0], average = names[1]] {
        fourier->setStyleSheet("font-weight: 600; color: " + theme().accent.name());
        average->setStyleSheet("font-weight: 600; color: " + theme().removed.name());
    });
}

void ComparisonTable::setComparison(const std::optional<StrokeComparison>& comparison,
                                    double strokeLength) {
    fillFigures(m_fourier, comparison ? &comparison->fourier : nullptr);
    fillFigures(m_average, comparison ? &comparison->average : nullptr);
    if (comparison && comparison->window > 0)
        m_note->setText(tr("Averaging over %1 px removes as much noise. Length falls as the "
                           "zigzags go; area shows shrinking.")
                            .arg(roundedNumber(comparison->window * strokeLength, 3)));
    else
        m_note->setText(tr("Nothing is being smoothed."));
}

} // namespace phasor
