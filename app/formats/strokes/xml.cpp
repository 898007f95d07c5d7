#include "app/formats/strokes/xml.h"

#include "app/data/limits.h"

#include <algorithm>

namespace phasor {
namespace {

void simplifyNames(XmlElement element, int depth,
                   const std::function<void(std::ptrdiff_t)>& reached) {
    checkNesting(depth);
    reached(element.offset_debug());
    const auto simplify = [](auto named) {
        const QByteArray name(named.name());
        named.set_name(name.mid(name.indexOf(':') + 1).toLower().constData());
    };
    simplify(element);
    // An editor's own attributes, such as sodipodi:cx, must not pass for the real ones.
    for (const pugi::xml_attribute attribute : element.attributes())
        if (const std::string_view name = attribute.name();
            name.find(':') == std::string_view::npos || name.ends_with(":href") ||
            name.starts_with("xml:"))
            simplify(attribute);
    for (const XmlElement child : element.children())
        simplifyNames(child, depth + (child.type() == pugi::node_element ? 1 : 0), reached);
}

} // namespace

void parseXml(std::string_view bytes, const Progress& progress,
              const std::function<void(XmlElement root)>& read) {
    const auto atLine = [&](std::ptrdiff_t offset, const QString& message) {
        return Error("line %1: %2", 1 + std::ranges::count(bytes.substr(0, offset), '\n'), message);
    };
    checkFreeMemory(8.0 * static_cast<double>(bytes.size()));
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default,
                                                 pugi::encoding_utf8);
        !parsed)
        throw atLine(parsed.offset,
                     Text::tr("the XML is truncated or not valid (%1); mend it or export it again",
                              parsed.description()));
    simplifyNames(document.document_element(), 1, [&](std::ptrdiff_t offset) {
        progress.report(static_cast<double>(offset) / static_cast<double>(bytes.size()));
    });
    try {
        read(document.document_element());
    } catch (const XmlError& error) {
        throw atLine(error.offset, messageOf(error));
    }
}

} // namespace phasor
