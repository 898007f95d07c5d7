#pragma once

#include "app/formats/strokes/xml.h"

#include <QMultiHash>
#include <QStringList>

namespace phasor {

/// As much of CSS as tells how a shape looks: attributes, `style`, and the document's rules
/// for tags, classes and ids, alone or within others.
class SvgStyle {
public:
    explicit SvgStyle(XmlElement root);

    /// The element's own value, or `inherited` if it has none.
    QString value(XmlElement element, const char* property, const QString& inherited = {}) const;

    bool hasRules() const { return !m_rules.empty(); }

private:
    struct Rule {
        QStringList parts; ///< such as "g.guides", ">" and "rect"
        int weight = 0;
        QString declarations;
    };

    static bool matches(XmlElement element, const QStringList& parts, qsizetype last);

    std::vector<Rule> m_rules;                 ///< the weakest first
    QMultiHash<QString, std::size_t> m_byName; ///< by the last tag, class or id that they name
};

} // namespace phasor
