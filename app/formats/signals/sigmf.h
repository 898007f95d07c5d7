#pragma once

#include "app/data/signal.h"
#include "app/formats/input.h"

namespace phasor {

/// Both files of a SigMF recording, given either; any other path alone.
QStringList withSigmfPartner(const QString& path);

} // namespace phasor
