#pragma once

#include "app/measure/peaks.h"

#include <QWidget>

class QLabel;

namespace phasor {

class Document;
class TextTable;

/// A table of peaks, with buttons that turn the selected ones into steps.
class PeakList : public QWidget {
    Q_OBJECT

public:
    explicit PeakList(Document& document);

    void setPeaks(std::vector<ImagePeak> peaks);
    void clearSelection();
    /// Explains the map of the selected peak, which is brightest at `amplitude`.
    void showHighest(double amplitude);
    Table table() const;

signals:
    void selected(const std::vector<phasor::ImagePeak>& peaks);

private:
    /// In the order of their rows.
    std::vector<ImagePeak> selectedPeaks() const;
    void followSelection();
    void removeSelected(bool subtract);
    void keepSelected();

    Document& m_document;
    std::vector<ImagePeak> m_peaks;
    TextTable* m_rows;
    QLabel* m_note;
    QList<QWidget*> m_buttons;
};

} // namespace phasor
