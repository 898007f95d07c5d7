#include "app/document/document.h"

#include "app/data/bulk.h"
#include <QFileInfo>

namespace phasor {

/// Holds both states whole: recipes are small and sources are shared.
class Document::Change : public QUndoCommand {
public:
    Change(Document& document, const QString& label, State next)
        : QUndoCommand(label), m_document(document), m_before(document.m_state),
          m_after(std::move(next)), m_id(document.inGesture() ? document.m_gesture : -1) {}

    void undo() override { m_document.restore(m_before); }
    void redo() override { m_document.restore(m_after); }
    int id() const override { return m_id; }

    bool mergeWith(const QUndoCommand* other) override {
        m_after = static_cast<const Change*>(other)->m_after;
        setObsolete(m_after.sameWork(m_before));
        return true;
    }

private:
    Document& m_document;
    State m_before;
    State m_after;
    int m_id;
};

Document::Document(Source source, Recipe recipe, QString title)
    : m_state{shareBulk(std::move(source)), std::move(recipe)},
      m_sampling(Sampling::of(m_state.source->data)), m_title(std::move(title)),
      m_originPath(m_state.source->path) {
    m_state.selected = m_state.recipe.filters.empty() ? -1 : 0;
}

Document::~Document() {
    // The stack announces its own clearing as it dies, when listeners may be half destroyed.
    m_undoStack.disconnect();
}

void Document::setProjectFile(const QString& path, const QString& fingerprint) {
    m_projectFingerprint = fingerprint;
    m_projectPath = path;
    m_title = QFileInfo(path).fileName();
    emit titleChanged();
}

void Document::edit(const QString& label, const std::function<void(Recipe&)>& change) {
    State next = m_state;
    change(next.recipe);
    push(label, std::move(next));
}

void Document::editFilter(int index, const QString& label,
                          const std::function<void(Filter&)>& change) {
    if (index >= 0 && index < std::ssize(recipe().filters))
        edit(label, [&](Recipe& recipe) { change(recipe.filters[index]); });
}

void Document::addFilters(const QString& label, const std::vector<Filter>& filters) {
    State next = m_state;
    next.selected = static_cast<int>(next.recipe.filters.size());
    next.recipe.filters.insert(next.recipe.filters.end(), filters.begin(), filters.end());
    push(label, std::move(next));
}

void Document::addFilter(const Shape& shape) {
    addFilters(tr("Add Filter"), {Filter{shape}});
}

void Document::removeFilter(int index) {
    if (index < 0 || index >= std::ssize(recipe().filters))
        return;
    State next = m_state;
    next.recipe.filters.erase(next.recipe.filters.begin() + index);
    if (next.selected > index)
        --next.selected;
    push(tr("Remove Filter"), std::move(next));
}

void Document::replaceSource(const QString& label, Source source) {
    State next = m_state;
    next.source = shareBulk(std::move(source));
    push(label, std::move(next));
}

void Document::beginGesture() {
    m_gesture = ++m_gestureCount;
}

void Document::endGesture() {
    if (std::exchange(m_gesture, 0) != 0)
        emit gestureEnded();
}

void Document::selectFilter(int index) {
    const int valid = index >= 0 && index < std::ssize(recipe().filters) ? index : -1;
    if (std::exchange(m_state.selected, valid) != valid)
        emit selectionChanged();
}

void Document::push(const QString& label, State next) {
    if (next.sameWork(m_state))
        return;
    next.selected = std::min(next.selected, static_cast<int>(next.recipe.filters.size()) - 1);
    m_undoStack.push(new Change(*this, label, std::move(next)));
}

void Document::restore(const State& state) {
    const State previous = std::exchange(m_state, state);
    const bool newRecipe = previous.recipe != m_state.recipe;
    const bool newSelection = previous.selected != m_state.selected;
    if (previous.source != m_state.source) {
        m_sampling = Sampling::of(m_state.source->data);
        emit sourceChanged();
    }
    if (newRecipe)
        emit recipeChanged();
    if (newSelection)
        emit selectionChanged();
}

} // namespace phasor
