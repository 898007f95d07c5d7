#include "app/pipeline/view/view_host.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/image/views/canvas.h"

#include <QPainter>

namespace phasor {
namespace {

class RasterCanvas final : public QWidget {
public:
    RasterCanvas(LayerSource layers, QWidget* parent)
        : QWidget(parent), m_layers(std::move(layers)) {
        setAttribute(Qt::WA_OpaquePaintEvent);
        onThemeChange(this, [this] { m_screen = {}; });
    }

private:
    // Whatever is drawn over the canvas repaints it too, so the pixels are kept.
    void paintEvent(QPaintEvent* /*event*/) override {
        const double ratio = devicePixelRatioF();
        const QSize pixels(qCeil(width() * ratio), qCeil(height() * ratio));
        const bool fits = m_screen.size() == pixels && m_screen.devicePixelRatio() == ratio;
        if (!fits) {
            m_screen = QImage(pixels, QImage::Format_RGB32);
            m_screen.setDevicePixelRatio(ratio);
        }
        if (std::vector<Layer> layers = m_layers(); !fits || layers != m_drawn) {
            m_drawn = std::move(layers);
            m_screen.fill(theme().canvas);
            // Textures can be left over from before a reset of the driver.
            for (const Layer& layer : m_drawn)
                if (layer.picture->texture() == 0)
                    draw(layer, ratio);
        }
        QPainter(this).drawImage(0, 0, m_screen);
    }

    void draw(const Layer& layer, double ratio) {
        const QRectF target = layer.deviceTarget(ratio);
        const QRect clip = layer.deviceClip(ratio) & m_screen.rect();
        live::drawOnScreen(
            *layer.picture, {target.x(), target.width(), clip.x(), clip.x() + clip.width()},
            {target.y(), target.height(), clip.y(), clip.y() + clip.height()}, layer.smooth,
            {reinterpret_cast<std::uint32_t*>(m_screen.bits()),
             static_cast<std::size_t>(m_screen.width()), qRound(checkerSide * ratio)});
    }

    LayerSource m_layers;
    std::vector<Layer> m_drawn;
    QImage m_screen;
};

} // namespace

QWidget* makeRasterCanvas(LayerSource layers, QWidget* parent) {
    return new RasterCanvas(std::move(layers), parent);
}

} // namespace phasor
