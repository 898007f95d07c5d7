#pragma once

#include "app/data/error.h"

#include <QStringList>

#include <cmath>
#include <functional>

namespace phasor {

/// How long work reports to whoever asked for it. A default one never cancels.
struct Progress {
    std::function<bool()> isCancelled;
    std::function<void(double)> onFraction;
    QStringList warnings;

    /// Throws Cancelled. Safe on any thread.
    void checkCancelled() const {
        if (isCancelled && isCancelled())
            throw Cancelled();
    }

    /// Reports the share done, 0 to 1, and throws Cancelled. Safe on any thread.
    void report(double fraction) const {
        checkCancelled();
        if (onFraction)
            onFraction(fraction);
    }

    /// For the part of the work between two shares of it. Warnings given to it are not passed on.
    Progress part(double from, double to) const {
        Progress stage{isCancelled};
        if (onFraction)
            stage.onFraction = [whole = onFraction, from, to](double fraction) {
                whole(std::lerp(from, to, fraction));
            };
        return stage;
    }

    void warn(const QString& warning) {
        if (!warnings.contains(warning))
            warnings.append(warning);
    }
};

} // namespace phasor
