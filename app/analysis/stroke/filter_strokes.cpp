#include "app/analysis/stroke/filter_strokes.h"

namespace phasor {

Strokes filterStrokes(const Recipe&, const Strokes&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
