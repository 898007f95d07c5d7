#include "app/analysis/image/filter/filter_image.h"

namespace phasor {

Image filterImage(const Recipe&, const Image&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
