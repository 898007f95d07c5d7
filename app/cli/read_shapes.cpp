#include "app/cli/read_shapes.h"

#include "app/analysis/stroke/trace_silhouette.h"

namespace phasor::cli {

Strokes readShapes(Context& context, const QString& path) {
    context.subject.clear();
    Source source = context.read(path);
    if (const auto* image = std::get_if<Image>(&source.data))
        return traceSilhouette(*image, context.job);
    if (source.kind() != Kind::Strokes)
        throw Error(Text::tr("this was read as a signal, which has no shape. For a table of "
                             "points, add --as strokes"));
    return std::get<Strokes>(std::move(source.data));
}

} // namespace phasor::cli
