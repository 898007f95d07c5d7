#include "app/formats/strokes/svg_paint.h"

#include "app/data/numbers.h"
#include "app/formats/strokes/svg_path.h"
#include "app/formats/strokes/svg_shapes.h"

#include <QColor>

namespace phasor {
namespace {

double opacityIn(const QString& text) {
    return std::clamp(text.endsWith('%') ? parseNumber(text.chopped(1)).value_or(100) / 100
                                         : parseNumber(text).value_or(1),
                      0.0, 1.0);
}

/// A look is never worth refusing a file for.
double lengthOr(const QString& text, double whole, double otherwise) {
    try {
        return text.isEmpty() ? otherwise : lengthFrom(text, whole);
    } catch (const Error&) {
        return otherwise;
    }
}

QColor colourIn(const QString& text) {
    if (text.startsWith("rgb") || text.startsWith("hsl")) {
        NumberScanner in(text.section('(', 1), ",/deg");
        std::array<double, 4> parts{0, 0, 0, 1};
        for (std::size_t i = 0; const auto value = i < 4 ? in.number() : std::nullopt; ++i)
            parts[i] = std::clamp(*value / (in.take("%") != 0 ? 100
                                            : i == 3          ? 1
                                            : text[0] == 'h'  ? 360
                                                              : 255),
                                  0.0, 1.0);
        return text[0] == 'h' ? QColor::fromHslF(parts[0], parts[1], parts[2], parts[3])
                              : QColor::fromRgbF(parts[0], parts[1], parts[2], parts[3]);
    }
    // CSS puts the opacity last, and Qt first.
    const QColor colour(
        text.startsWith('#') && text.size() == 9 ? '#' + text.right(2) + text.mid(1, 6) : text);
    return colour.isValid() ? colour : Qt::gray;
}

} // namespace

void SvgPaint::enter(XmlElement element, const SvgStyle& style) {
    for (const char* property :
         {"fill", "stroke", "visibility", "color", "fill-opacity", "stroke-opacity", "stroke-width",
          "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "fill-rule", "text-anchor"})
        if (const QString own = style.value(element, property); !own.isEmpty())
            m_values[property] = own;
    m_opacity *= opacityIn(style.value(element, "opacity"));
    m_fontSize = lengthOr(style.value(element, "font-size"), m_fontSize, m_fontSize);
}

bool SvgPaint::shows() const {
    return value("visibility") != "hidden" && value("visibility") != "collapse" &&
           (value("fill") != "none" || value("stroke") != "none");
}

std::uint32_t SvgPaint::colourOf(const char* property, const QHash<QString, XmlElement>& byId,
                                 const SvgStyle& style) const {
    const QString text = value(property);
    if (text == "none")
        return 0;
    QColor colour = colourIn(text == "currentColor" ? m_values.value("color", "black") : text);
    XmlElement server =
        text.startsWith("url")
            ? byId.value(text.section('#', 1).section(')', 0, 0).remove('"').remove('\''))
            : XmlElement();
    for (int link = 0; link < 4 && !server.empty() && server.child("stop").empty(); ++link)
        server = byId.value(attributeOf(server, "href").mid(1));
    std::array<double, 4> sums{};
    double stops = 0;
    for (const XmlElement stop : server.children("stop")) {
        const QColor own = colourIn(style.value(stop, "stop-color", "black"));
        const double weight = own.alphaF() * opacityIn(style.value(stop, "stop-opacity")) + 1e-6;
        sums = {sums[0] + weight * own.redF(), sums[1] + weight * own.greenF(),
                sums[2] + weight * own.blueF(), sums[3] + weight};
        colour = QColor::fromRgbF(sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3],
                                  std::min(1.0, sums[3] / ++stops));
    }
    colour.setAlphaF(colour.alphaF() * m_opacity *
                     opacityIn(m_values.value(property + QByteArray("-opacity"))));
    return colour.rgba();
}

StrokeLook SvgPaint::look(double scale, const QHash<QString, XmlElement>& byId,
                          const SvgStyle& style) const {
    StrokeLook look{colourOf("stroke", byId, style),
                    colourOf("fill", byId, style),
                    scale * std::max(0.0, lengthOr(value("stroke-width"), 100, 1)),
                    {},
                    value("fill-rule") == "evenodd",
                    value("stroke-linecap") == "round" || value("stroke-linejoin") == "round"};
    NumberScanner dashes(value("stroke-dasharray"), ",px");
    while (const auto dash = dashes.number())
        look.dashes.push_back(scale * std::abs(*dash));
    return look;
}

} // namespace phasor
