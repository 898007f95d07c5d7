#pragma once

#include "gpu/live/picture.h"

#include <QWidget>

#include <functional>

namespace phasor {

/// A picture, and where it goes in a widget.
struct Layer {
    gpu::live::PicturePointer picture;
    QRectF target;
    QRectF clip;
    bool smooth = true; ///< false shows its pixels as squares
};

using LayerSource = std::function<std::vector<Layer>()>;

/// A widget that draws the layers in order, over the theme's canvas colour. It is a QOpenGLWidget
/// that draws the worker's textures, unless the display has no OpenGL 3.3.
QWidget* makeCanvas(LayerSource layers, QWidget* parent);

} // namespace phasor
