#pragma once

#include "app/analysis/image/live/live_frame.h"

#include <QJsonObject>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace phasor {

/// The controls for how the spectrum is shown.
class DisplayPanel : public QWidget {
    Q_OBJECT

public:
    DisplayPanel();

    /// Magnitude, power and so on. It belongs above the spectrum, and is the caller's to place.
    QComboBox* valueChoice() const { return m_value; }

    SpectrumStyle spectrumStyle() const;
    QString axisUnit() const;
    void setSampling(const Sampling& sampling);
    /// Shows the levels that automatic contrast has found.
    void showLevels(std::pair<double, double> decibels);

    QJsonObject state() const;
    void restore(const QJsonObject& state);

signals:
    void changed();

private:
    QComboBox* makeChoice(const QString& name, const QString& tip,
                          const QList<std::pair<QString, QString>>& entries);
    QSpinBox* makeLevel(const QString& name, const QString& tip);

    QComboBox* m_value;
    QComboBox* m_colours;
    QComboBox* m_window;
    QComboBox* m_axes;
    QCheckBox* m_automatic;
    QSpinBox* m_floor;
    QSpinBox* m_ceiling;
};

} // namespace phasor
