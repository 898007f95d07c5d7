#include "ui/dialogs/question_box.h"

namespace phasor {

QMessageBox* makeQuestionBox(QWidget* parent, const QString& title, const QString& text,
                             QMessageBox::StandardButtons others) {
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, title, text, others | QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace phasor
