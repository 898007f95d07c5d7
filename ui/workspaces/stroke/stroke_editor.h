#pragma once

#include "app/document/document.h"
#include "app/formats/strokes/ink.h"

namespace phasor {

/// Which of a document's strokes are selected, and the undoable edits to them. Places are on the
/// sheet, where a file's drawings lie side by side.
class StrokeEditor : public QObject {
    Q_OBJECT

public:
    StrokeEditor(Document& document, QObject* parent);

    Document& document() const { return m_document; }
    const std::vector<Stroke>& strokes() const;
    const DrawingSheet& sheet() const { return m_sheet; }

    /// Empty only while there are no strokes.
    std::vector<int> selection() const;
    bool isSelected(int stroke) const;
    /// The stroke that was selected last, whose spectrum is shown; -1 for none.
    int focus() const;
    /// The selection, numbered from 1 and rising, if the user has picked it out of several strokes.
    /// Otherwise it is only the focus, and the list is empty.
    std::vector<double> picked() const;
    void unpick();

    /// Ignores numbers that name no stroke, and a selection that would be empty.
    void select(std::vector<int> strokes);
    void toggle(int stroke);
    void selectAll();
    /// Selects the stroke so many after the focus, going round at the ends.
    void step(int by);

    /// Takes times in milliseconds.
    void add(Stroke stroke);
    /// Adds another drawing's strokes at their own size, and picks them.
    void paste(Strokes other);
    void remove(int stroke);
    void removeSelected();
    void moveSelected(Point by);
    void toggleClosed();

signals:
    void selectionChanged();
    /// Not sent for an edit, which the document announces.
    void focusChanged();
    /// A stroke was chosen by other means than pointing, so it may be out of view.
    void revealRequested();

private:
    /// `change` gets copies of the strokes and of the selection. `removed` lists, in order, the
    /// strokes that it takes away.
    void edit(const QString& label, const std::function<void(Strokes&, std::vector<int>&)>& change,
              const std::vector<int>& removed = {});
    void followSource();

    Document& m_document;
    DrawingSheet m_sheet;
    int m_lastDrawing = -1; ///< the highest that the sheet has a place for
    std::vector<int> m_selection;
    std::shared_ptr<const Source> m_known;
    bool m_editing = false;
    bool m_isPicked = false;
};

} // namespace phasor
