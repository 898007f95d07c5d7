#pragma once

#include <QWidget>

namespace phasor {

class PenTool;
struct Strokes;

/// The pen's colour, and its width in the drawing's unit.
QWidget* makePenOptions(PenTool& pen, const Strokes& drawing);

} // namespace phasor
