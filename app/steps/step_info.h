#pragma once

#include "app/data/fields.h"
#include "app/data/job.h"

namespace phasor {

struct Step;

enum class Border { Auto, Periodic };

/// Where a step goes when nobody has said: after all those of an earlier or the same place.
enum class Place { Frame, Level, Hiss, Erase, Mask, Sharpen, Grain };

/// What every kind of step says of itself, as its static member `info`.
struct StepInfo {
    const char* key; ///< in recipes, fixed once released
    unsigned kinds;
    Place place = Place::Mask;
    bool blends = true;          ///< whether a strength and a scope make sense
    const char* label = nullptr; ///< puts it in the Add menu
    const char* icon = "";
    const char* option = nullptr; ///< its name among the options of `filter`
    const char* value = nullptr;  ///< what that option takes; parse() reads it
    const char* help = nullptr;
    /// Its run() is given only the rectangle that its scope confines it to.
    bool looksWithinScope = false;
};

/// What a step that has a run() is told.
struct StepContext {
    Border border = Border::Auto;
    bool preview = false; ///< speed counts for more than the edges
    double strength = 1;  ///< for a signal; a picture is blended afterwards
};

/// How a step gets a picture that the user has named.
using ImageReader = std::function<Image(const QString& name)>;

} // namespace phasor
