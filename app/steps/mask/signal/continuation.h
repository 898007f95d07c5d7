#pragma once

#include "app/data/job.h"
#include "app/measure/signal/fitting.h"

#include <span>

namespace phasor {

enum class SignalEnd { First, Last };

/// Predicts `count` samples of `samples` less `trend` beyond one end, nearest first.
///
/// A filter that reaches past the end then meets no step or corner to ring on. Steady tones carry
/// on for ever, and the rest is predicted linearly until it fades into the local mean. The
/// prediction depends on neither `count` nor the filter, so one serves every mask and block size.
std::vector<float> continueSignal(std::span<const float> samples, const Baseline& trend,
                                  SignalEnd end, std::size_t count, Job& job);

} // namespace phasor
