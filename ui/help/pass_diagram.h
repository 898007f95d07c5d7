#pragma once

#include "gpu/radix2_trace.h"

#include <QWidget>

namespace phasor {

/// One pass of the radix2 engine: its two textures, and the flow of one line through all its
/// passes.
class PassDiagram : public QWidget {
public:
    PassDiagram();

    void setPasses(std::vector<gpu::Radix2Pass> passes);
    const std::vector<gpu::Radix2Pass>& passes() const { return m_passes; }
    void showPass(std::size_t index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::size_t side() const;
    QImage pictureOf(std::size_t index) const;
    void drawTextures(QPainter& painter, const QRectF& room) const;
    void drawFlow(QPainter& painter, const QRectF& room) const;

    std::vector<gpu::Radix2Pass> m_passes;
    std::size_t m_shown = 0;
};

} // namespace phasor
