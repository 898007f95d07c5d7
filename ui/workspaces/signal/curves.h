#pragma once

#include "app/analysis/signal/plotted_spectrum.h"
#include "app/analysis/signal/signal_axes.h"

#include <QColor>

namespace phasor {

/// What a curve is, in the legend and in colour.
struct CurveLook {
    enum class Role { Behind, Front, Removed, OtherFile };

    QString name;
    QString unit;
    Role role = Role::Front;
    std::size_t index = 0; ///< into the theme's curves
    bool alone = true;     ///< the only channel in view
    bool measured = false; ///< the one that the tables describe

    QColor colour() const;
};

struct Curve {
    CurveLook look;
    SharedTraces traces;
    std::size_t channel = 0;
    double start = 0; ///< in plotted units
    double rate = 1;
};

struct SpectrumCurve {
    CurveLook look;
    SharedSpectrum plotted;
};

/// Another file, laid over the plots.
struct OtherFile {
    QString path;
    SharedTraces traces;

    std::size_t shownChannels() const {
        return std::min<std::size_t>(traces->signal().channels.size(), 6);
    }
};

/// The curves of those files that can share `axes` with `signal`, in the colours after its own.
std::vector<Curve> curvesOfOtherFiles(const std::vector<OtherFile>& files, const Signal& signal,
                                      const SignalAxes& axes);

} // namespace phasor
