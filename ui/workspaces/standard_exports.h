#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

/// The exports that every workspace has, through the same functions as the command line:
/// the result, the spectrum as numbers, the spectrum as a picture, and the views as they look.
std::vector<Export> standardExports(Workspace& workspace);

/// PNG, SVG and PDF.
std::vector<FileFormat> figureFormats();

} // namespace phasor
