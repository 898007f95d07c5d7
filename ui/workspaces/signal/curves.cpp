#include "ui/workspaces/signal/curves.h"

#include "ui/theme/theme.h"

#include <QFileInfo>

namespace phasor {

QColor CurveLook::colour() const {
    if (role == Role::Behind)
        return alone ? withAlpha(theme().original, 0.75) : withAlpha(theme().curve(index), 0.28);
    if (role == Role::Removed && alone)
        return theme().removed;
    return alone && role == Role::Front ? theme().curve(index)
                                        : withAlpha(theme().curve(index), 0.82);
}

std::vector<Curve> curvesOfOtherFiles(const std::vector<OtherFile>& files, const Signal& signal,
                                      const SignalAxes& axes) {
    std::vector<Curve> found;
    std::size_t colour = signal.channels.size();
    for (const OtherFile& file : files) {
        const Signal& other = file.traces->signal();
        const double rate = plottedRate(other, signal);
        const SignalAxes own(other);
        for (std::size_t c = 0; rate > 0 && c < file.shownChannels(); ++c) {
            QString name = QFileInfo(file.path).fileName();
            if (other.channels.size() > 1)
                name += ": " + other.channels[c].name;
            found.push_back({{name, valueUnit(other, c), CurveLook::Role::OtherFile, colour++},
                             file.traces,
                             c,
                             own.timeUnit == axes.timeUnit ? own.timeStart : axes.timeStart,
                             rate});
        }
    }
    return found;
}

} // namespace phasor
