#include "app/document/document.h"

#include "app/data/bulk.h"
#include "app/steps/own_units.h"
#include <QFileInfo>

#include <numeric>

namespace phasor {

namespace {

Sampling samplingUnder(const Recipe& recipe, const Data& data) {
    const auto* image = std::get_if<Image>(&data);
    if (image == nullptr)
        return Sampling::of(data);
    const auto masks = std::ranges::find_if(
        recipe.steps, [](const Step& step) { return step.enabled && !step.runs(); });
    const QRect kept = keptBy({recipe.steps.begin(), masks}, image->rectangle());
    return Sampling::of(
        ImageInfo{.width = kept.width(), .height = kept.height(), .pixelSize = image->pixelSize});
}

} // namespace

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
    : m_state{shareBulk(std::move(source)), std::move(recipe)}, m_rows(m_state.recipe.rows()),
      m_sampling(samplingUnder(m_state.recipe, m_state.source->data)), m_title(std::move(title)),
      m_originPath(m_state.source->path) {
    selectStep(0);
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

void Document::editStep(int row, const QString& label, const std::function<void(Step&)>& change) {
    edit(label, [&](Recipe& recipe) {
        if (Step* step = recipe.atRow(row))
            change(*step);
    });
}

void Document::editSelected(const QString& label, const std::function<void(Step&)>& change) {
    edit(label, [&](Recipe& recipe) {
        for (const int row : selection())
            if (Step* step = recipe.atRow(row))
                change(*step);
    });
}

Step Document::suited(const Step& step) const {
    return kind() == Kind::Image ? inOwnUnit(step, image()) : step;
}

void Document::addStep(const QString& label, const Step& step) {
    addSteps(label, {step});
}

void Document::addSteps(const QString& label, const std::vector<Step>& steps) {
    State next = m_state;
    for (const Step& step : steps)
        next.selected = {next.recipe.rowOf(next.recipe.add(suited(step), kind()))};
    push(label, std::move(next));
}

void Document::addStep(const Action& action) {
    addStep(tr("Add Step"), {action});
}

bool Document::isSelected(std::size_t index) const {
    const int first = recipe().rowOf(index);
    const int end = recipe().rowOf(index + 1);
    return std::ranges::any_of(selection(), [&](int row) { return row >= first && row < end; });
}

void Document::removeSelected() {
    if (selection().empty())
        return;
    State next = m_state;
    std::ranges::sort(next.selected, std::greater());
    std::vector<Step>& steps = next.recipe.steps;
    for (const int row : next.selected) {
        std::size_t index = steps.size() - 1;
        while (recipe().rowOf(index) > row)
            --index;
        if (const int part = row - recipe().rowOf(index) - 1; part >= 0)
            steps[index].parts.erase(steps[index].parts.begin() + part);
        else
            steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
    }
    next.selected = {std::min(next.selected.back(), next.recipe.rowOf(steps.size()) - 1)};
    push(tr("Remove Steps"), std::move(next));
}

void Document::duplicateSelected() {
    State next = m_state;
    std::vector<Step>& steps = next.recipe.steps;
    steps.clear();
    next.selected.clear();
    for (std::size_t index = 0; index < recipe().steps.size(); ++index) {
        steps.insert(steps.end(), isSelected(index) ? 2 : 1, recipe().steps[index]);
        if (isSelected(index))
            next.selected.push_back(next.recipe.rowOf(steps.size() - 1));
    }
    push(tr("Duplicate Steps"), std::move(next));
}

void Document::moveSelected(std::size_t before) {
    std::vector<std::size_t> order(recipe().steps.size());
    std::iota(order.begin(), order.end(), 0);
    const auto moves = [this](std::size_t index) { return isSelected(index); };
    const auto target = order.begin() + static_cast<std::ptrdiff_t>(std::min(before, order.size()));
    std::stable_partition(order.begin(), target, std::not_fn(moves));
    std::stable_partition(target, order.end(), moves);
    State next = m_state;
    next.selected.clear();
    for (std::size_t place = 0; place < order.size(); ++place) {
        next.recipe.steps[place] = recipe().steps[order[place]];
        if (moves(order[place]))
            next.selected.push_back(next.recipe.rowOf(place));
    }
    push(tr("Move Steps"), std::move(next));
}

void Document::replaceSource(const QString& label, Source source,
                             const std::function<void(Recipe&)>& change) {
    State next = m_state;
    if (change)
        change(next.recipe);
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

void Document::select(std::vector<int> rows) {
    std::erase_if(rows, [this](int row) { return row < 0 || row >= std::ssize(m_rows); });
    if (std::exchange(m_state.selected, rows) != rows)
        emit selectionChanged();
}

void Document::push(const QString& label, State next) {
    if (next.sameWork(m_state))
        return;
    std::erase_if(next.selected, [&](int row) { return next.recipe.atRow(row) == nullptr; });
    m_undoStack.push(new Change(*this, label, std::move(next)));
}

void Document::restore(const State& state) {
    const State previous = std::exchange(m_state, state);
    const bool newRecipe = previous.recipe != m_state.recipe;
    const bool newSelection = previous.selected != m_state.selected;
    m_rows = recipe().rows();
    if (previous.source != m_state.source || kind() == Kind::Image)
        m_sampling = samplingUnder(recipe(), source()->data);
    if (previous.source != m_state.source)
        emit sourceChanged();
    if (newRecipe)
        emit recipeChanged();
    if (newSelection)
        emit selectionChanged();
}

} // namespace phasor
