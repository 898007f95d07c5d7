#pragma once

#include "app/data/progress.h"

#include <QString>

#include <vector>

namespace phasor {

/// An XML element. Names lose their namespace prefixes.
struct XmlElement {
    QString name;
    std::vector<std::pair<QString, QString>> attributes;
    QString text;
    std::vector<XmlElement> children;
    qint64 line = 0;

    /// Null if there is none. Letter case does not matter.
    QString attribute(QStringView key) const;
    const XmlElement* child(QStringView childName) const;

    /// Calls `visit` with this element and all below it, in document order.
    template <class Visit>
    void forEach(const Visit& visit) const {
        visit(*this);
        for (const XmlElement& element : children)
            element.forEach(visit);
    }
};

/// The root element. Throws for malformed XML and beyond the nesting limit. External entities are
/// never loaded.
XmlElement parseXml(const QString& text, const Progress& progress);

} // namespace phasor
