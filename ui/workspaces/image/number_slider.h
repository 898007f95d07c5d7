#pragma once

#include <QWidget>

class QSlider;
class QSpinBox;

namespace phasor {

/// A label, a slider and a box for one whole number, in a row.
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    NumberSlider(const QString& label, const QString& tip, const QString& suffix = {});

    void setRange(int least, int most);
    int value() const;
    void setValue(int value);

signals:
    void changed(int value);

private:
    QSlider* m_slider;
    QSpinBox* m_box;
};

} // namespace phasor
