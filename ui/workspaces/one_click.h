#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

/// Denoise: a switch in the toolbar for the step of that name.
void addDenoiseCommand(Workspace& workspace, const QString& tip);

/// What a command that searches needs to know.
struct Search {
    Action action; ///< one that finds
    QString ifNone;
    std::function<void(const Step& found)> onFound;
};

/// Returns what starts a search, which adds what it finds as one step for each area.
std::function<void()> searchCommand(Workspace& workspace, const QString& label,
                                    const Search& search);

} // namespace phasor
