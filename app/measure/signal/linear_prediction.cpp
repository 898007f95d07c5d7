#include "app/measure/signal/fitting.h"

namespace phasor {

Eigen::VectorXd burgPredictor(const Eigen::VectorXd& values, Eigen::Index highestOrder) {
    const Eigen::Index count = values.size();
    Eigen::VectorXd forward = values;
    Eigen::VectorXd backward = values;
    Eigen::VectorXd polynomial = Eigen::VectorXd::Ones(1);
    // Fitting what is only rounding error would crowd the poles until they are no longer stable.
    const double exhausted = 1e-12 * values.squaredNorm();
    for (Eigen::Index order = 1; order <= std::min(highestOrder, count / 4); ++order) {
        auto ahead = forward.tail(count - order);
        auto behind = backward.head(count - order);
        const double energy = ahead.squaredNorm() + behind.squaredNorm();
        if (!(energy > exhausted))
            break;
        const double reflection = -2 * ahead.dot(behind) / energy;
        const Eigen::VectorXd previous = ahead;
        ahead += reflection * behind;
        behind += reflection * previous;
        polynomial.conservativeResize(order + 1);
        polynomial[order] = 0;
        polynomial += (reflection * polynomial.reverse()).eval();
    }
    return -polynomial.tail(polynomial.size() - 1).reverse();
}

} // namespace phasor
