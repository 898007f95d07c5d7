#pragma once

#include <Eigen/Core>

namespace phasor {

/// Burg's method, whose predictors are stable. The weights run from the oldest sample on.
Eigen::VectorXd burgPredictor(const Eigen::VectorXd& values, Eigen::Index highestOrder);

} // namespace phasor
