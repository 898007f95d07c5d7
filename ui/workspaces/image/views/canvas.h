#pragma once

#include "app/pipeline/view/picture.h"

#include <QWidget>

#include <functional>

namespace phasor {

/// A picture, and where it goes in a widget.
struct Layer {
    live::PicturePointer picture;
    QRectF target;
    QRectF clip;
    bool smooth = true; ///< false shows its pixels as squares

    /// In device pixels, of which `ratio` make one of the widget's.
    QRectF deviceTarget(double ratio) const;
    QRect deviceClip(double ratio) const;
    bool operator==(const Layer&) const = default;
};

/// Of the chequerboard that shows through transparent pixels.
inline constexpr int checkerSide = 8;

using LayerSource = std::function<std::vector<Layer>()>;

/// OpenGL, if the display has 3.3. One OpenGL widget sends the whole window through OpenGL, which
/// in software is slow, so there it is used only for an engine that runs in OpenGL too.
live::Viewer viewerFor(gpu::Engine engine);

/// After a reset of the graphics driver: from now on the viewer is the host.
void giveUpOpenGl();

// Widgets that draw the layers in order, over the theme's canvas colour: one for each Viewer.
QWidget* makeGlCanvas(LayerSource layers, QWidget* parent);
QWidget* makeRasterCanvas(LayerSource layers, QWidget* parent);

} // namespace phasor
