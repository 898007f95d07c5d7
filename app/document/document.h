#pragma once

#include "app/recipe/recipe.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace phasor {

/// One tab's work: a source, a recipe, and the history of both. Lives on the GUI thread; jobs get
/// the shared source and a copy of the recipe.
class Document : public QObject {
    Q_OBJECT

public:
    Document(Source source, Recipe recipe, QString title);
    ~Document() override;

    const std::shared_ptr<const Source>& source() const { return m_state.source; }
    const Recipe& recipe() const { return m_state.recipe; }
    Kind kind() const { return m_state.source->kind(); }
    const Sampling& sampling() const { return m_sampling; }
    QUndoStack& undoStack() { return m_undoStack; }

    const QString& title() const { return m_title; }
    /// The file that was opened, even after edits have parted the source from it; empty if none.
    const QString& originPath() const { return m_originPath; }
    /// Where the work is saved; empty until it has been.
    const QString& projectPath() const { return m_projectPath; }
    /// Of that file as it was last read or written here.
    const QString& projectFingerprint() const { return m_projectFingerprint; }
    void setProjectFile(const QString& path, const QString& fingerprint);

    // Each of these is one undo step, named `label`; one that changes nothing leaves no step.
    void edit(const QString& label, const std::function<void(Recipe&)>& change);
    void editFilter(int index, const QString& label, const std::function<void(Filter&)>& change);
    /// Selects the first of the new filters.
    void addFilters(const QString& label, const std::vector<Filter>& filters);
    void addFilter(const Shape& shape);
    void removeFilter(int index);
    /// For drawn strokes, a typed rate and the like. The kind stays the same.
    void replaceSource(const QString& label, Source source);

    /// All changes between these two merge into one undo step: call them at press and release.
    void beginGesture();
    void endGesture();
    bool inGesture() const { return m_gesture != 0; }

    /// An index into recipe().filters, or -1.
    int selectedFilter() const { return m_state.selected; }
    void selectFilter(int index);

signals:
    /// When both change at once, sourceChanged comes first and both are already in place.
    void sourceChanged();
    void recipeChanged();
    void selectionChanged();
    void gestureEnded();
    void titleChanged();

private:
    struct State {
        std::shared_ptr<const Source> source;
        Recipe recipe;
        int selected = -1;

        bool sameWork(const State& other) const {
            return source == other.source && recipe == other.recipe;
        }
    };
    class Change;

    void push(const QString& label, State next);
    void restore(const State& state);

    State m_state;
    Sampling m_sampling;
    QString m_title;
    QString m_originPath;
    QString m_projectPath;
    QString m_projectFingerprint;
    QUndoStack m_undoStack;
    int m_gesture = 0;
    int m_gestureCount = 0;
};

} // namespace phasor
