#pragma once

#include "app/data/fields.h"
#include "app/data/plane.h"
#include "app/measure/signal/trace.h"

#include <QPoint>

#include <optional>

namespace phasor {

/// One straight piece of a brush's path, with round ends.
struct Dab {
    double x0 = 0;
    double y0 = 0;
    double x1 = 0;
    double y1 = 0;
    double radius = 0;
    bool erases = false;
};

/// What was painted and erased, in order.
struct Painting {
    /// Five numbers a dab: x0, y0, x1, y1 and the radius, which is negative for the eraser.
    std::vector<double> numbers;
    double softness = 0.5;

    void add(const Dab& dab);
    std::vector<Dab> dabs() const;
    bool operator==(const Painting&) const = default;
};

/// A part of a picture that is left alone, in the source's pixels from its top left corner.
struct Protection : Painting {
    std::vector<double> rectangle; ///< x, y, width and height, under the dabs; or nothing
    bool enabled = true;
    bool inverted = false; ///< all else is left alone
    double strength = 1;

    static Protection allBut(const QRectF& box) {
        return {.rectangle = {box.x(), box.y(), box.width(), box.height()}, .inverted = true};
    }
    /// Whether it marks where a step acts, as a region or a search does.
    bool confines() const { return enabled && inverted && !rectangle.empty(); }

    void visitFields(FieldVisitor& visitor);
    bool operator==(const Protection&) const = default;
};

/// The part of the data that a step acts on. Whatever is empty stands for all.
struct Scope {
    std::vector<Protection> protections;
    std::vector<double> pages; ///< counted from 1, as are the next two
    std::vector<double> channels;
    std::vector<double> strokes;
    std::optional<Frequency> start; ///< on the time axis, or in samples after the first
    std::optional<Frequency> end;

    Stretch stretchOf(const Signal& signal) const;
    /// What both take in. None if that is nothing.
    std::optional<Scope> within(const Scope& outer, const Data& data) const;
    /// For a picture whose corner is at `origin`.
    Scope seenFrom(QPoint origin) const;
    /// "pages 1, 3-5"; empty for all of the data.
    QString text() const;
    /// Given `data`, only what suits it has a label.
    void visitFields(FieldVisitor& visitor, const Data* data = nullptr);
    void visitTimes(FieldVisitor& visitor, bool shown, const char* fold);
    bool operator==(const Scope&) const = default;
};

/// One of a scope's lists.
using ScopeList = std::vector<double> Scope::*;
/// `index` is counted from 0.
bool takesIn(const std::vector<double>& list, std::size_t index);

/// The part of `whole` that rectangles confine a step to, with what was painted onto them.
QRect boundsOf(const std::vector<Protection>& protections, QRect whole);

/// For each pixel of `area`, how much of a step's effect it takes: 0 where it is protected, 1 where
/// it is not. A dab protects in full up to (1 - softness / 2) of its radius.
std::vector<float> effectWithin(const std::vector<Protection>& protections, const Area& area);

} // namespace phasor
