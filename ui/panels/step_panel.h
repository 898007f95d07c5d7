#pragma once

#include "app/steps/scope.h"
#include "ui/panels/section.h"

#include <QMenu>

#include <functional>

namespace phasor {

class Document;

/// The document's steps, what can be done with the selected ones, and their settings.
class StepPanel : public Section {
    Q_OBJECT
public:
    /// `addMenu` drops down from the Add button. `selected` gives the part of the data that is.
    StepPanel(Document& document, QMenu* addMenu, const std::function<Scope()>& selected,
              QWidget* content = new QWidget);

private:
    QMenu* makeMenu(QWidget& list, const std::function<Scope()>& selected);
    /// Past the neighbouring step, upwards or downwards.
    void moveSelected(bool up);

    Document& m_document;
};

} // namespace phasor
