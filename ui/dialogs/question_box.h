#pragma once

#include <QMessageBox>

namespace phasor {

/// A box of plain text with a Cancel button, which deletes itself when it closes.
QMessageBox* makeQuestionBox(QWidget* parent, const QString& title, const QString& text,
                             QMessageBox::StandardButtons others = {});

} // namespace phasor
