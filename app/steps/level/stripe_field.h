#pragma once

#include "app/data/plane.h"
#include <QRect>

namespace phasor {

// Stripes run down the columns here. A picture whose rows are striped is turned first.

Raster turned(const Raster& picture);

/// Of the steps across part of a picture, apart from its slope. It counts the pixels that differ
/// more than how much they do.
double roughnessIn(const Raster& picture, const QRect& area);

/// A picture as values to which its stripes are added: its own, or under shadows the logarithm of
/// the light.
class StripeField {
public:
    /// Holes are NaN.
    StripeField(const Raster& picture, bool multiplied);

    /// NaN where no stripe can show: in holes, blank margins, clipped areas and a dark field.
    const Raster& values() const { return m_values; }
    /// Whether stripes have room to show: in a few small things, each thing's own shape would pass
    /// for them.
    bool isBroad() const;
    /// `stripes` has the picture's size, or one row that serves for all.
    void takeFrom(Raster& picture, const Raster& stripes) const;

private:
    Raster m_values;
    Raster m_reach; ///< how much a pixel changes with a unit of stripe
    bool m_multiplied;
};

/// The differences between columns, with one over the variance that the picture itself gives each.
class ColumnSteps {
public:
    /// Between columns `lag` apart, in every `rowStep`-th row.
    explicit ColumnSteps(const Raster& values, int lag = 1, int rowStep = 1);

    /// The typical step in each column, for each of `count` stretches of it. They hold equally many
    /// rows, or where `packed` equally many usable ones. NaN where there are too few.
    Floats typical(int count, bool packed) const;
    /// Takes away the steps of `stripes`, which is as in StripeField::takeFrom.
    void subtract(const Raster& stripes);
    /// The median size of the picture's own steps.
    float roughness() const { return m_roughness; }

private:
    Floats m_steps;
    Floats m_weights;
    float m_roughness = 0;
    int m_lag;
};

} // namespace phasor
