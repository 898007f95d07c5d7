#pragma once

#include "app/io/strokes/xml_tree.h"

#include <QHash>

namespace phasor {

/// As much of CSS as tells whether a shape shows: attributes, `style`, and the document's rules
/// for a single tag, class or id.
class SvgStyle {
public:
    explicit SvgStyle(const XmlElement& root);

    /// The element's own value, or `inherited` if it has none.
    QString value(const XmlElement& element, const QString& property,
                  const QString& inherited = {}) const;

private:
    QHash<QString, QString> m_declarations; ///< by selector
};

} // namespace phasor
