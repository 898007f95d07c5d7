#pragma once

#include <cstddef>

namespace phasor::threshold {

// What the pattern finder goes by. tests/cli/test_one_click.py holds the results that they give on
// patterned and on clean pictures.

// Amplitudes, as shares of the picture's standard deviation.
inline constexpr double leastCandidate = 0.003; ///< a fifth of a level in a typical 8-bit picture
inline constexpr double invisible = 0.006;      ///< less is not worth a step
inline constexpr double faint = 0.01;           ///< enough to follow a peak that is certain
inline constexpr double visible = 0.015;        ///< enough to call a picture patterned
inline constexpr double visibleStripes = 0.018; ///< as the step across a stripe's edge
inline constexpr double visibleLines = 0.008;   ///< in one octave, of stripes from edge to edge
inline constexpr double bold = 0.05;            ///< so plain that less proof will do
inline constexpr double glaring = 0.15;
inline constexpr double screenLike = 0.5; ///< a print screen's dots are the picture

// Clearances: a peak's height over the ground or ridge that it stands on.
inline constexpr double lingering = 1.5; ///< in a median over tiles, which is steadier than a bin
inline constexpr double leastClearance = 2;
inline constexpr double texture = 2.3;
inline constexpr double worthATrial = 2.5;
inline constexpr double asHarmonic = 3.5;   ///< its place vouches for it
inline constexpr double aboveStripes = 5;   ///< a ridge of stripes has lower summits by chance
inline constexpr double sharp = 15;         ///< narrow enough for a fitted wave
inline constexpr double aboveSubject = 20;  ///< beside a subject's peak, lower ones are its too
inline constexpr double beyondSubject = 40; ///< rows of things seldom stand higher

// The same, as multiples of what chance gives.
inline constexpr double clearIfBold = 1.2;
inline constexpr double clear = 1.6;
inline constexpr double clearBesideAPattern = 0.9;

// Shares of the strongest peak. A weaker one has its turn when that is gone.
inline constexpr double sharpLeader = 0.25;
inline constexpr double broadLeader = 0.4;
inline constexpr double comparable = 0.3;
inline constexpr double fundamental = 0.5;      ///< of a screen
inline constexpr double strongHarmonic = 0.035; ///< dots have such, and sinusoids do not

// Of smoothingBy(), where chance gives a third, and text or brickwork less than 0.
inline constexpr double smoothes = 0.5;
inline constexpr double smoothesIfGlaring = 0.1;
inline constexpr double smoothesLocally = -0.5;
inline constexpr double roughens = -0.2; ///< which marks even the sharpest peak as the subject's

inline constexpr double coarse = 0.1; ///< cycles per pixel; finer patterns are seldom the subject
inline constexpr double fewestCycles = 4;   ///< across the picture; fewer are its composition
inline constexpr double sameRay = 0.05;     ///< radians; a subject's harmonics lie on its own
inline constexpr double alongStripes = 6;   ///< degrees
inline constexpr double sameSpacing = 0.06; ///< between a lattice's axes, after paper and scanner
inline constexpr double skewedLattice = 35; ///< degrees off square, which admits a hexagonal one
inline constexpr double squareLattice = 3;
inline constexpr int variesInDetail =
    6; ///< the degree of variation at which a wave holds a picture
inline constexpr double stripesOverFlanks = 1.3; ///< the steps along them, over those askew
/// The same in colour, askew or at a coarse scale, where such things as stained walls are likelier.
inline constexpr double unlikelyStripesOverFlanks = 2;
inline constexpr double boldestSlanting = 0.25; ///< of the contrast; bolder ones are the subject
inline constexpr double unevenStripes = 3;  ///< between regions: the 85th percentile over the 15th
inline constexpr double tailOfRuns = 5.2;   ///< the 95th percentile over the median; 2.9 if random
inline constexpr double stripesAgree = 0.3; ///< see StripeEvidence
inline constexpr double tailOfLines = 3.6;
inline constexpr double rougherParts = 0.2;    ///< of what the smoother parts gain
inline constexpr double contrastOfLight = 0.5; ///< stands for the picture's contrast under shadows

// Of print screens on a page.
inline constexpr double screenInTile = 3;   ///< the clearance of both its peaks
inline constexpr double knownInTile = 1.8;  ///< the same, where other tiles vouch for them
inline constexpr double blankPaper = 0.12;  ///< of the screen's roughness
inline constexpr double paperAround = 0.35; ///< of what lies outside the screens, to make a page
inline constexpr double absentWave = 0.15;  ///< of its amplitude where it is present

// Each wave and each trial costs passes over the picture.
inline constexpr std::size_t mostLeaders = 8;
inline constexpr std::size_t mostPeaks = 150;
inline constexpr int mostTrials = 8;
inline constexpr int mostLaterTrials = 12;
inline constexpr int trialVariation = 10;

} // namespace phasor::threshold
