#pragma once

#include "app/steps/pattern/specimen.h"
#include "app/steps/scope.h"

namespace phasor {

/// One printed picture.
struct Screen {
    QRect bounds;
    Protection area;
    double frequency = 0; ///< cycles per pixel
};

/// The screened pictures on a page, largest first. None unless there is paper around them.
std::vector<Screen> screensOnPage(const Specimen& page, Job& job);

/// What is left once blank rows and columns are taken from the edges.
QRect withoutMargins(const Specimen& page);

/// The rectangle outside which a wave is absent; the whole picture if there is none.
QRect extentOf(Frequency2d wave, Specimen picture);

} // namespace phasor
