#pragma once

#include "app/steps/recipe.h"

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
    /// Of the recipe. Steps are known by their index in it.
    const std::vector<Step>& rows() const { return m_rows; }
    Kind kind() const { return m_state.source->kind(); }
    /// That of what the masks work on.
    /// Of a document that holds one.
    const Image& image() const { return std::get<Image>(source()->data); }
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
    void editStep(int row, const QString& label, const std::function<void(Step&)>& change);
    void editSelected(const QString& label, const std::function<void(Step&)>& change);
    /// Puts it where it belongs, and selects it.
    void addStep(const QString& label, const Step& step);
    /// As one undo step.
    void addSteps(const QString& label, const std::vector<Step>& steps);
    /// As it would be added: on a calibrated picture, in its unit.
    Step suited(const Step& step) const;
    void addStep(const Action& action);
    void removeSelected();
    void duplicateSelected();
    /// Moves the selected steps, with their parts, to before the one of that index among the
    /// recipe's.
    void moveSelected(std::size_t before);
    /// For drawn strokes, a typed rate and the like. The kind stays the same.
    void replaceSource(const QString& label, Source source,
                       const std::function<void(Recipe&)>& change = {});

    /// All changes between these two merge into one undo step: call them at press and release.
    void beginGesture();
    void endGesture();
    bool inGesture() const { return m_gesture != 0; }

    /// Rows, in the order in which they were selected.
    const std::vector<int>& selection() const { return m_state.selected; }
    void select(std::vector<int> rows);
    /// The last of them, or -1.
    int selectedStep() const { return selection().empty() ? -1 : selection().back(); }
    void selectStep(int row) { select({row}); }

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
        std::vector<int> selected;

        bool sameWork(const State& other) const {
            return source == other.source && recipe == other.recipe;
        }
    };
    class Change;

    void push(const QString& label, State next);
    void restore(const State& state);
    /// Whether any row of that one of the recipe's steps is selected.
    bool isSelected(std::size_t index) const;

    State m_state;
    std::vector<Step> m_rows;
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
