#include "app/io/strokes/xml_tree.h"

#include "app/data/error.h"
#include "app/io/limits.h"

#include <QXmlStreamReader>

namespace phasor {
namespace {

QString withoutPrefix(QStringView name) {
    return name.mid(name.indexOf(':') + 1).toString();
}

XmlElement startedElement(const QXmlStreamReader& reader) {
    XmlElement element{.name = withoutPrefix(reader.qualifiedName()), .line = reader.lineNumber()};
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        // An editor's own attributes, such as sodipodi:cx, must not pass for the real ones.
        const QStringView name = attribute.qualifiedName();
        if (!name.contains(':') || name.endsWith(u":href") || name.startsWith(u"xml:"))
            element.attributes.emplace_back(withoutPrefix(name), attribute.value().toString());
    }
    return element;
}

} // namespace

QString XmlElement::attribute(QStringView key) const {
    for (const auto& [candidate, value] : attributes)
        if (key.compare(candidate, Qt::CaseInsensitive) == 0)
            return value;
    return {};
}

const XmlElement* XmlElement::child(QStringView childName) const {
    for (const XmlElement& element : children)
        if (childName.compare(element.name, Qt::CaseInsensitive) == 0)
            return &element;
    return nullptr;
}

XmlElement parseXml(const QString& text, const Progress& progress) {
    checkFreeMemory(16.0 * static_cast<double>(text.size()));
    QXmlStreamReader reader(text);
    // Snippets copied out of a page often use prefixes that they do not declare.
    reader.setNamespaceProcessing(false);
    std::vector<XmlElement> open;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement()) {
            progress.report(static_cast<double>(reader.characterOffset()) /
                            static_cast<double>(text.size()));
            checkNesting(static_cast<int>(open.size()) + 1);
            open.push_back(startedElement(reader));
        } else if (reader.isCharacters() && !open.empty()) {
            if (!reader.isWhitespace() || !open.back().text.isEmpty())
                open.back().text += reader.text();
        } else if (reader.isEndElement() && !reader.hasError() && !open.empty()) {
            XmlElement done = std::move(open.back());
            open.pop_back();
            if (open.empty())
                return done;
            open.back().children.push_back(std::move(done));
        }
    }
    throw Error(
        Text::tr("line %1: the XML is truncated or not valid (%2); mend it or export it again")
            .arg(reader.lineNumber())
            .arg(reader.errorString().remove('.')));
}

} // namespace phasor
