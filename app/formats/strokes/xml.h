#pragma once

#include "app/data/progress.h"

#include <pugixml.hpp>

namespace phasor {

/// An element of a document whose names are in lower case, without their namespaces' prefixes.
using XmlElement = pugi::xml_node;

/// A fault at an element. parseXml() gives it its line.
class XmlError : public Error {
public:
    XmlError(XmlElement where, const QString& message)
        : Error(message), offset(where.offset_debug()) {}
    std::ptrdiff_t offset;
};

/// Throws for malformed XML and beyond the nesting limit. Entities are never loaded or expanded.
void parseXml(std::string_view bytes, const Progress& progress,
              const std::function<void(XmlElement root)>& read);

inline QString nameOf(XmlElement element) {
    return element.name();
}

/// Null if there is none.
inline QString attributeOf(XmlElement element, const char* name) {
    return element.attribute(name).empty() ? QString() : element.attribute(name).value();
}

/// Calls `visit` with the element and all below it, in document order.
template <class Visit>
void forEachElement(XmlElement element, const Visit& visit) {
    visit(element);
    for (const XmlElement child : element.children())
        if (child.type() == pugi::node_element)
            forEachElement(child, visit);
}

} // namespace phasor
