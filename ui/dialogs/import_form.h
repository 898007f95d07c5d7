#pragma once

#include "app/data/source.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace phasor {

struct Preview;

/// The controls for ReadOptions. It shows those that apply to the file, and says beside each
/// "Automatic" what was inferred.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    explicit ImportForm(const ReadOptions& options);

    const ReadOptions& options() const { return m_options; }
    /// What is wrong with something typed; empty if nothing is.
    QString problem() const { return m_problem; }

    void showPreview(const Preview& preview);

signals:
    void changed();

private:
    template <class Widget>
    Widget* addRow(const QString& label, const QString& tip);
    void addChoices();
    void addNumberFields();
    void showDatasets(const Source* source);
    void showColumns(const Preview& preview);
    void showChannels(const Preview& preview);
    void readNumberFields();
    void readChannels();

    ReadOptions m_options;
    QString m_problem;
    QFormLayout* m_layout;
    QComboBox* m_dataset = nullptr;
    QCheckBox* m_iq = nullptr;
    QComboBox* m_kind = nullptr;
    QComboBox* m_rawType = nullptr;
    QComboBox* m_separator = nullptr;
    QComboBox* m_decimalMark = nullptr;
    QComboBox* m_axis = nullptr;
    QComboBox* m_axisUnit = nullptr;
    QComboBox* m_x = nullptr;
    QComboBox* m_y = nullptr;
    QLineEdit* m_rate = nullptr;
    QLineEdit* m_pixelSize = nullptr;
    QListWidget* m_channels = nullptr;
};

} // namespace phasor
