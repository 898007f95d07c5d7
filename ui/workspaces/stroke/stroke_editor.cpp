#include "ui/workspaces/stroke/stroke_editor.h"

#include <numeric>

namespace phasor {
namespace {

/// Keeps a scope on the same strokes. Returns false if they have all gone.
bool renumber(std::vector<double>& scope, const std::vector<int>& removed) {
    if (scope.empty())
        return true;
    std::erase_if(scope,
                  [&](double number) { return std::ranges::binary_search(removed, number - 1); });
    for (double& number : scope)
        number -=
            static_cast<double>(std::ranges::lower_bound(removed, number - 1) - removed.begin());
    return !scope.empty();
}

int longestStroke(const std::vector<Stroke>& strokes) {
    int longest = 0;
    double most = 0;
    for (int i = 0; i < std::ssize(strokes) && strokes[i].drawing == strokes[0].drawing; ++i)
        if (const double length = polylineLength(strokes[i].points, false); length > most) {
            most = length;
            longest = i;
        }
    return longest;
}

} // namespace

StrokeEditor::StrokeEditor(Document& document, QObject* parent)
    : QObject(parent), m_document(document) {
    connect(&document, &Document::sourceChanged, this, &StrokeEditor::followSource);
    followSource();
}

const std::vector<Stroke>& StrokeEditor::strokes() const {
    return std::get<Strokes>(m_document.source()->data).strokes;
}

// Others may hear of a new source before this does, so the numbers are checked at every use.
std::vector<int> StrokeEditor::selection() const {
    std::vector<int> valid = m_selection;
    const auto count = static_cast<int>(strokes().size());
    std::erase_if(valid, [count](int stroke) { return stroke >= count; });
    if (valid.empty() && count > 0)
        valid = {count - 1};
    return valid;
}

bool StrokeEditor::isSelected(int stroke) const {
    return std::ranges::count(m_selection, stroke) > 0;
}

int StrokeEditor::focus() const {
    return strokes().empty() ? -1 : selection().back();
}

std::vector<double> StrokeEditor::picked() const {
    std::vector<double> numbers;
    for (const int stroke : selection())
        numbers.push_back(stroke + 1);
    std::ranges::sort(numbers);
    return m_isPicked && numbers.size() < strokes().size() ? numbers : std::vector<double>();
}

void StrokeEditor::unpick() {
    m_selection = {std::max(focus(), 0)};
    m_isPicked = false;
    emit selectionChanged();
}

void StrokeEditor::followSource() {
    const auto previous = std::exchange(m_known, m_document.source());
    const std::vector<Stroke>& now = strokes();
    // The sheet outlasts edits, or moving one stroke would shift every drawing.
    const int known = m_lastDrawing;
    for (const Stroke& stroke : now)
        m_lastDrawing = std::max(m_lastDrawing, stroke.drawing);
    if (m_lastDrawing > known)
        m_sheet = DrawingSheet(std::get<Strokes>(m_known->data));

    m_selection = selection();
    if (!previous) {
        select({longestStroke(now)});
        unpick();
    } else if (!m_editing) {
        // After an undo or a redo, the first stroke that differs is the one to look at.
        const std::vector<Stroke>& before = std::get<Strokes>(previous->data).strokes;
        const auto changed =
            std::mismatch(now.begin(), now.end(), before.begin(), before.end()).first;
        if (const auto first = static_cast<int>(changed - now.begin());
            !isSelected(first) || now.size() != before.size()) {
            select({first});
            unpick();
        }
    }
}

void StrokeEditor::select(std::vector<int> strokes) {
    const auto count = std::ssize(this->strokes());
    std::erase_if(strokes, [count](int stroke) { return stroke < 0 || stroke >= count; });
    if (strokes.empty() || (std::exchange(m_isPicked, true) && strokes == m_selection))
        return;
    const int before = focus();
    m_selection = std::move(strokes);
    emit selectionChanged();
    if (focus() != before)
        emit focusChanged();
}

void StrokeEditor::toggle(int stroke) {
    std::vector<int> next = selection();
    if (std::erase(next, stroke) == 0)
        next.push_back(stroke);
    select(next);
}

void StrokeEditor::selectAll() {
    if (strokes().empty())
        return;
    std::vector<int> all(strokes().size());
    std::iota(all.begin(), all.end(), 0);
    std::swap(all[focus()], all.back());
    select(all);
}

void StrokeEditor::step(int by) {
    if (const auto count = static_cast<int>(strokes().size()); count > 0) {
        select({((focus() + by) % count + count) % count});
        emit revealRequested();
    }
}

void StrokeEditor::edit(const QString& label,
                        const std::function<void(Strokes&, std::vector<int>&)>& change,
                        const std::vector<int>& removed) {
    Source source = *m_document.source();
    m_isPicked &= removed.empty();
    source.path.clear(); // the file no longer holds these strokes
    m_selection = selection();
    change(std::get<Strokes>(source.data), m_selection);
    const QScopedValueRollback editing(m_editing, true);
    m_document.replaceSource(label, std::move(source), [&](Recipe& recipe) {
        std::erase_if(recipe.steps,
                      [&](Step& step) { return !renumber(step.scope.strokes, removed); });
    });
    emit selectionChanged();
}

void StrokeEditor::add(Stroke stroke) {
    stroke.drawing = m_sheet.drawingAt(stroke.points.front());
    for (Point& point : stroke.points)
        point -= m_sheet.offsetOf(stroke.drawing);
    stroke.closed = looksClosed(stroke.points);
    m_isPicked = false;
    edit(tr("Draw Stroke"), [&](Strokes& drawing, std::vector<int>& selected) {
        const auto isTimed = [](const Stroke& other) { return !other.time.empty(); };
        if (std::ranges::none_of(drawing.strokes, isTimed))
            drawing.timeUnit = "ms";
        if (drawing.timeUnit == "s")
            for (double& time : stroke.time)
                time /= 1000;
        selected = {static_cast<int>(drawing.strokes.size())};
        drawing.strokes.push_back(std::move(stroke));
    });
}

void StrokeEditor::paste(Strokes other) {
    m_isPicked = true;
    edit(tr("Paste Strokes"), [&](Strokes& drawing, std::vector<int>& selected) {
        const auto pixelsIn = [](const Strokes& own) {
            return own.unit.isEmpty() ? 1 : InkPage(own).pixelsPerUnit;
        };
        const double scale = pixelsIn(other) / pixelsIn(drawing);
        int shapes = 0;
        for (const Stroke& stroke : drawing.strokes)
            shapes = std::max(shapes, stroke.look ? stroke.look->shape + 1 : 0);
        selected.clear();
        for (Stroke& stroke : other.strokes) {
            for (Point& point : stroke.points)
                point *= scale;
            if (stroke.look) {
                stroke.look->width *= scale;
                for (double& dash : stroke.look->dashes)
                    dash *= scale;
                stroke.look->shape += shapes;
            }
            stroke.outline = -1;
            selected.push_back(static_cast<int>(drawing.strokes.size()));
            drawing.strokes.push_back(std::move(stroke));
        }
    });
    emit revealRequested();
}

void StrokeEditor::remove(int stroke) {
    edit(tr("Delete Strokes"),
         [stroke](Strokes& drawing, std::vector<int>& selected) {
             drawing.strokes.erase(drawing.strokes.begin() + stroke);
             std::erase(selected, stroke);
             for (int& other : selected)
                 other -= other > stroke ? 1 : 0;
         },
         {stroke});
}

void StrokeEditor::removeSelected() {
    if (strokes().empty())
        return;
    std::vector<int> removed = selection();
    std::ranges::sort(removed);
    edit(
        tr("Delete Strokes"),
        [&](Strokes& drawing, std::vector<int>& selected) {
            std::vector<Stroke> kept;
            for (int i = 0; i < std::ssize(drawing.strokes); ++i)
                if (!std::ranges::binary_search(removed, i))
                    kept.push_back(std::move(drawing.strokes[i]));
            drawing.strokes = std::move(kept);
            selected = {std::max(removed.front() - 1, 0)};
        },
        removed);
}

void StrokeEditor::moveSelected(Point by) {
    if (strokes().empty() || by == Point())
        return;
    edit(tr("Move Strokes"), [by](Strokes& drawing, const std::vector<int>& selected) {
        for (const int stroke : selected)
            for (Point& point : drawing.strokes[stroke].points)
                point += by;
    });
}

void StrokeEditor::toggleClosed() {
    if (strokes().empty())
        return;
    const bool closed = !strokes()[focus()].closed;
    edit(closed ? tr("Close Stroke") : tr("Open Stroke"),
         [closed](Strokes& drawing, const std::vector<int>& selected) {
             for (const int stroke : selected)
                 drawing.strokes[stroke].closed = closed;
         });
}

} // namespace phasor
