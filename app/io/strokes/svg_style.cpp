#include "app/io/strokes/svg_style.h"

#include <QStringList>

namespace phasor {

SvgStyle::SvgStyle(const XmlElement& root) {
    root.forEach([&](const XmlElement& element) {
        if (element.name != "style")
            return;
        for (const QString& rule : element.text.split('}')) {
            const QString declarations = ';' + rule.section('{', 1, 1).left(1000);
            for (const QString& selector : rule.section('{', 0, 0).section("*/", -1).split(','))
                m_declarations[selector.trimmed()] += declarations;
        }
    });
}

QString SvgStyle::value(const XmlElement& element, const QString& property,
                        const QString& inherited) const {
    QString declarations;
    if (!m_declarations.isEmpty()) {
        declarations = m_declarations.value(element.name);
        for (const QString& name :
             element.attribute(u"class").split(' ', Qt::SkipEmptyParts).mid(0, 16))
            declarations += m_declarations.value('.' + name);
        declarations += m_declarations.value('#' + element.attribute(u"id"));
    }
    declarations += ';' + element.attribute(u"style");
    QString found = element.attribute(property).trimmed();
    if (declarations.contains(property))
        for (const QStringView declaration : QStringView(declarations).split(';'))
            if (const qsizetype colon = declaration.indexOf(':');
                colon > 0 && declaration.left(colon).trimmed() == property)
                found = declaration.mid(colon + 1).trimmed().toString();
    return found.isEmpty() || found == "inherit" ? inherited : found;
}

} // namespace phasor
