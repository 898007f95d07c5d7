#include "app/formats/strokes/svg_style.h"

#include <QRegularExpression>
#include <set>

namespace phasor {
namespace {

const QRegularExpression namesOfPart("(?=[.#])");

/// All that a selector may know an element by.
QStringList selectorsOf(XmlElement element) {
    QStringList names{"*", nameOf(element), '#' + attributeOf(element, "id")};
    for (const QString& name :
         attributeOf(element, "class").split(' ', Qt::SkipEmptyParts).mid(0, 16))
        names << '.' + name;
    return names;
}

} // namespace

SvgStyle::SvgStyle(XmlElement root) {
    forEachElement(root, [&](XmlElement element) {
        if (nameOf(element) != "style")
            return;
        for (const QString& rule : QString(element.text().get()).split('}')) {
            const QString declarations = ';' + rule.section('{', 1, 1).left(1000);
            for (QString selector : rule.section('{', 0, 0).section("*/", -1).split(',')) {
                const QStringList parts = selector.replace('>', " > ").simplified().split(' ');
                if (parts.size() <= 6)
                    m_rules.push_back(
                        {parts,
                         static_cast<int>(100 * selector.count('#') + 10 * selector.count('.') +
                                          parts.filter(QRegularExpression("^\\w")).size()),
                         declarations});
            }
        }
    });
    std::ranges::stable_sort(m_rules, {}, &Rule::weight);
    for (std::size_t i = 0; i < m_rules.size(); ++i)
        m_byName.insert(m_rules[i].parts.last().split(namesOfPart).last(), i);
}

bool SvgStyle::matches(XmlElement element, const QStringList& parts, qsizetype last) {
    const QStringList names = selectorsOf(element);
    for (const QString& wanted : parts[last].split(namesOfPart, Qt::SkipEmptyParts))
        if (!names.contains(wanted))
            return false;
    const bool isChild = last > 1 && parts[last - 1] == ">";
    int tries = isChild ? 1 : 12;
    for (XmlElement outer = element.parent();
         last > 0 && outer.type() == pugi::node_element && tries-- > 0; outer = outer.parent())
        if (matches(outer, parts, last - (isChild ? 2 : 1)))
            return true;
    return last == 0;
}

QString SvgStyle::value(XmlElement element, const char* property, const QString& inherited) const {
    QString declarations;
    std::set<std::size_t> rules;
    for (const QString& name : m_rules.empty() ? QStringList() : selectorsOf(element))
        for (const std::size_t rule : m_byName.values(name))
            rules.insert(rule);
    for (const std::size_t rule : rules)
        if (m_rules[rule].declarations.contains(property) &&
            matches(element, m_rules[rule].parts, m_rules[rule].parts.size() - 1))
            declarations += m_rules[rule].declarations;
    declarations += ';' + attributeOf(element, "style");
    QString found = attributeOf(element, property).trimmed();
    if (declarations.contains(property))
        for (const QStringView declaration : QStringView(declarations).split(';'))
            if (const qsizetype colon = declaration.indexOf(':');
                colon > 0 && declaration.left(colon).trimmed() == QLatin1String(property) &&
                (declaration.contains('!') || !found.contains('!')))
                found = declaration.mid(colon + 1).toString();
    found = found.section('!', 0, 0).trimmed();
    return found.isEmpty() || found == "inherit" ? inherited : found;
}

} // namespace phasor
