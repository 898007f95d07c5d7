#pragma once

#include "app/data/strokes.h"
#include "app/formats/strokes/svg_style.h"

#include <QHash>

namespace phasor {

/// The inherited properties that say how a shape is painted, as they are written.
class SvgPaint {
public:
    void enter(XmlElement element, const SvgStyle& style);

    bool shows() const;
    QString value(const char* property) const { return m_values.value(property); }
    /// A gradient or a pattern is shown in one colour. `scale` is from the shape's units.
    StrokeLook look(double scale, const QHash<QString, XmlElement>& byId,
                    const SvgStyle& style) const;
    double fontSize() const { return m_fontSize; }

private:
    std::uint32_t colourOf(const char* property, const QHash<QString, XmlElement>& byId,
                           const SvgStyle& style) const;

    QHash<QByteArray, QString> m_values{{"fill", "black"}, {"stroke", "none"}};
    double m_opacity = 1;
    double m_fontSize = 16;
};

} // namespace phasor
