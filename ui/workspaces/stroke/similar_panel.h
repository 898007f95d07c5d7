#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace phasor {

class JobLane;
class StrokeEditor;

/// Pictures of the strokes most like one, the nearest first. Choosing a picture selects its stroke.
/// It is hidden until find() has an answer, and again once the strokes change.
class SimilarPanel : public QWidget {
    Q_OBJECT

public:
    SimilarPanel(StrokeEditor& editor, JobLane& lane);

    /// Ranks the other strokes against the selected one.
    void find();

private:
    struct Match;

    void list(int query, const std::vector<Match>& matches);

    StrokeEditor& m_editor;
    JobLane& m_lane;
    QLabel* m_title;
    QListWidget* m_list;
};

} // namespace phasor
