#pragma once

#include "app/data/image.h"
#include "app/document/worker.h"

class QWidget;

namespace phasor {

/// Steps through the passes that the radix2 engine runs on a small version of a page. With no
/// image, it takes the example's.
void showFftTour(QWidget& parent, Worker& worker, const std::optional<Image>& image, int page);

} // namespace phasor
