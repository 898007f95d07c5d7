#pragma once

#include "app/data/error.h"
#include "gpu/parallel.h"

#include <QStringList>

#include <cmath>
#include <functional>

namespace phasor {

/// What a reader took a file to mean, where the file does not say.
struct Assumption {
    QString text;
    QString setting; ///< the key of the option of reading that settles it
};

/// How long work reports to whoever asked for it. A default one never cancels.
struct Progress {
    std::function<bool()> isCancelled;
    std::function<void(double)> onFraction;
    QStringList warnings;
    std::vector<Assumption> assumptions;
    QStringList datasets; ///< that a reader chose among
    QString dataset;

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

    /// With a `remedy`, another reading is likely enough for a warning too.
    void assume(const char* setting, const QString& text, const QString& remedy = {}) {
        assumptions.push_back({text, setting});
        if (!remedy.isEmpty())
            warn(text + "; " + remedy);
    }

    template <class... Values>
    void warn(const char* source, const Values&... values) {
        warn(Text::tr(source, values...));
    }
    void warn(const QString& warning) {
        if (!warnings.contains(warning))
            warnings.append(warning);
    }
};

using gpu::parallelFor;
using gpu::parallelForEach;

} // namespace phasor
