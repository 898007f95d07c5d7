#pragma once

#include "app/analysis/spectrum_options.h"
#include "app/cli/command.h"

namespace phasor::cli {

/// The options on how a spectrum is measured, which `spectrum` and `peaks` share.
std::vector<Option> measuringOptions(SpectrumOptions& spectrum);

/// Throws UsageError for a setting that the data has no use for, rather than ignoring it.
void checkSpectrumOptions(const SpectrumOptions& spectrum, const Data& data);

} // namespace phasor::cli
