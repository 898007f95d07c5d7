#pragma once

#include <QColor>
#include <QObject>

#include <array>
#include <functional>

namespace phasor {

/// The colours of everything on screen. Read them when painting, or in onThemeChange().
struct Theme {
    bool dark = true;
    QColor window;  ///< bars and panels
    QColor canvas;  ///< behind plots and pictures
    QColor control; ///< buttons and fields
    QColor border;
    QColor grid;
    QColor text;
    QColor faintText;
    QColor accent;   ///< selection, and the result
    QColor original; ///< the unfiltered data, where it lies under the result
    QColor removed;  ///< the removed part
    QColor mask;     ///< filter outlines, handles and gain curves
    QColor error;
    std::array<QColor, 6> curves; ///< the first is `accent`

    const QColor& curve(std::size_t index) const { return curves[index % curves.size()]; }
};

const Theme& theme();

/// Restyles the whole application.
void setDarkTheme(bool dark);

/// Calls `restyle` now, and after every change of theme for as long as `owner` lives.
void onThemeChange(QObject* owner, const std::function<void()>& restyle);

QColor withAlpha(QColor colour, double alpha);

} // namespace phasor
