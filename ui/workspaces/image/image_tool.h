#pragma once

namespace phasor {

enum class ImageTool {
    Pointer,
    LowPass,
    HighPass,
    BandPass,
    Notch,
    Wedge,
    Line,
    Lattice,
    Brush,
    Protect,
    Eraser,
    Region
};

/// The chosen tool, which both views follow.
struct ToolChoice {
    ImageTool tool = ImageTool::Pointer;
    int brushRadius = 10; ///< in screen pixels

    bool protectsSelected =
        false; ///< Protect paints the scopes of the selected steps, not the recipe's

    bool paintsSpectrum() const { return tool == ImageTool::Brush || tool == ImageTool::Eraser; }
    bool paintsPicture() const { return tool == ImageTool::Protect || tool == ImageTool::Eraser; }
};

} // namespace phasor
