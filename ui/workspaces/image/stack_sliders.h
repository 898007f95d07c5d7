#pragma once

#include "app/data/image.h"

#include <QWidget>

namespace phasor {

class NumberSlider;

/// A slider for each axis of a stack, which together choose a page.
class StackSliders : public QWidget {
    Q_OBJECT

public:
    StackSliders();

    void setStack(const ImageInfo& image);
    /// Counted from 1.
    int page() const;
    void setPage(int page);
    /// Along the axis that was last moved.
    void step(int pages);

signals:
    void changed(int page);

private:
    std::vector<StackAxis> m_axes;
    std::vector<NumberSlider*> m_sliders;
    std::size_t m_active = 0;
};

} // namespace phasor
