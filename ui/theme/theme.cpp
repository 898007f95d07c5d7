#include "ui/theme/theme.h"

#include <QApplication>
#include <QPalette>
#include <QPointer>
#include <QResource>

namespace phasor {
namespace {

Theme darkColours() {
    return {.dark = true,
            .window = 0x20242c,
            .canvas = 0x15181e,
            .control = 0x2d323d,
            .border = 0x3a414e,
            .grid = 0x262b35,
            .text = 0xe3e7ee,
            .faintText = 0x9aa3b2,
            .accent = 0x52b4f5,
            .original = 0x727c8d,
            .removed = 0xef7f9c,
            .mask = 0xffc55c,
            .error = 0xff7b72,
            .curves = {0x52b4f5, 0x62d69c, 0xc79bff, 0xff9a62, 0x54d6d6, 0xe3d660}};
}

Theme lightColours() {
    return {.dark = false,
            .window = 0xf2f4f7,
            .canvas = 0xffffff,
            .control = 0xffffff,
            .border = 0xcdd3dc,
            .grid = 0xe9ecf1,
            .text = 0x1d232d,
            .faintText = 0x5d6776,
            .accent = 0x1270c8,
            .original = 0xa5aebb,
            .removed = 0xcb3563,
            .mask = 0xc47400,
            .error = 0xc42b1f,
            .curves = {0x1270c8, 0x16915a, 0x8348d1, 0xd25a17, 0x0a8f96, 0x8c7c05}};
}

Theme& currentColours() {
    static Theme colours = darkColours();
    return colours;
}

using ThemeListener = std::pair<QPointer<QObject>, std::function<void()>>;

std::vector<ThemeListener>& themeListeners() {
    static std::vector<ThemeListener> listeners;
    std::erase_if(listeners, [](const ThemeListener& listener) { return listener.first.isNull(); });
    return listeners;
}

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.control, colours.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.original);
    }
    palette.setColor(QPalette::Base, colours.canvas);
    palette.setColor(QPalette::AlternateBase, colours.grid);
    palette.setColor(QPalette::ToolTipBase, colours.control);
    palette.setColor(QPalette::PlaceholderText, colours.faintText);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.canvas);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::Mid, colours.border);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QString sheet = QString::fromUtf8(QResource(":/phasor/theme/style.qss").uncompressedData());
    const std::pair<const char*, QColor> names[] = {{"@window", colours.window},
                                                    {"@canvas", colours.canvas},
                                                    {"@control", colours.control},
                                                    {"@border", colours.border},
                                                    {"@text", colours.text},
                                                    {"@faint", colours.faintText},
                                                    {"@accent", colours.accent},
                                                    {"@tint", withAlpha(colours.accent, 0.2)},
                                                    {"@error", colours.error},
                                                    {"@alarm", withAlpha(colours.error, 0.16)},
                                                    {"@muted", colours.original},
                                                    {"@caution", withAlpha(colours.mask, 0.16)},
                                                    {"@hover", withAlpha(colours.text, 0.08)}};
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

} // namespace

const Theme& theme() {
    return currentColours();
}

void setDarkTheme(bool dark) {
    currentColours() = dark ? darkColours() : lightColours();
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    else // Qt replaces a sheet three times as slowly as it removes one and sets another.
        qApp->setStyleSheet({});
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
    // A copy, as restyling may add listeners.
    for (const auto& [owner, restyle] : std::vector(themeListeners()))
        if (owner)
            restyle();
}

void onThemeChange(QObject* owner, const std::function<void()>& restyle) {
    themeListeners().emplace_back(owner, restyle);
    restyle();
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace phasor
