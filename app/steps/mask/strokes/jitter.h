#pragma once

#include "app/steps/mask/strokes/stroke_path.h"
#include <Eigen/Core>

namespace phasor {

// The noise floor of a stroke, as a standard deviation on each axis. It is measured by how far each
// point lies from a cubic through its four neighbours, which passes the top of the spectrum only.
// Taking the median keeps corners from counting as noise.

/// For points that a pen or an instrument sampled.
double penJitter(std::span<const Point> points);

/// A hand's shake spans several samples, so it shows only between points that lie further apart.
/// So does the shape, which is why no more than a small share of the stroke's size is believed.
double handTremor(std::span<const Point> points);

/// For an outline with vertices at `knots` along its length. Zero where the vertices are too few
/// for their zigzag to be anything but the shape itself.
double outlineJitter(std::span<const Point> points, std::span<const double> knots);

/// Whether the points' small turns repeat, as teeth and zigzags do, or go on growing with the
/// scale, as a coast's do. Noise does neither.
bool hasMeantDetail(std::span<const Point> points);

/// What is left of the points' y once a line in x, and a multiple of `shape`, are fitted to it.
Eigen::ArrayXd missesFromFit(const Eigen::ArrayXcd& points, const Eigen::ArrayXd& shape);

} // namespace phasor
