#pragma once

#include "app/cli/command.h"

namespace phasor::cli {

/// Reads a file that must hold an image.
inline Image readImage(Context& context, const QString& path) {
    const Source source = context.read(path);
    if (source.kind() != Kind::Image)
        throw Error(Text::tr("%1: this command takes images, and this was read as %2 data. If it "
                             "is an image, add --as image")
                        .arg(path, kindName(source.kind())));
    return std::get<Image>(source.data);
}

} // namespace phasor::cli
