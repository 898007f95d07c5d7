#include "app/formats/output.h"
#include "app/formats/strokes/ink.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/strokes/svg_writer.h"
#include "app/formats/text/text_patch.h"
#include "app/formats/text/text_reader.h"

#include <QRegularExpression>
#include <map>

namespace phasor {
namespace {

/// An element as it stands in the text, with its attributes as they are spelt.
struct WrittenElement {
    /// `rest` starts at its name.
    explicit WrittenElement(std::string_view rest);

    void remove(const QRegularExpression& names) {
        std::erase_if(attributes, [&](const auto& attribute) {
            return names.match(QString::fromUtf8(attribute.first)).hasMatch();
        });
    }
    QByteArray* find(const QByteArray& wanted) {
        const auto found = std::ranges::find_if(attributes, [&](const auto& attribute) {
            return attribute.first.trimmed().startsWith(wanted) &&
                   attribute.first.trimmed().mid(wanted.size()).trimmed() == "=";
        });
        return found == attributes.end() ? nullptr : &found->second;
    }
    void set(const QByteArray& wanted, const QByteArray& value) {
        QByteArray* own = find(wanted);
        (own != nullptr ? *own : attributes.emplace_back(' ' + wanted + '=', "").second) =
            '"' + value + '"';
    }
    std::string text() const;

    std::string_view whole;
    QByteArray name;
    /// All up to the opening quote, and the value in its quotes.
    std::vector<std::pair<QByteArray, QByteArray>> attributes;
    QByteArray
        inside; ///< from the last attribute to the end tag's name, or to the end if it has none
    bool hasEndTag = false;
};

WrittenElement::WrittenElement(std::string_view rest) {
    const auto bytes = [&](std::size_t from, std::size_t to) {
        return QByteArrayView(rest.substr(from, to - from)).toByteArray();
    };
    std::size_t at = rest.find_first_of(" \t\r\n/>");
    name = bytes(0, at);
    for (std::size_t quote = 0; rest[quote = rest.find_first_of("\"'>", at)] != '>';) {
        const std::size_t end = rest.find(rest[quote], quote + 1) + 1;
        attributes.emplace_back(bytes(at, quote), bytes(quote, end));
        at = end;
    }
    std::size_t end = rest.find('>', at);
    hasEndTag = rest[end - 1] != '/';
    inside = bytes(at, hasEndTag ? rest.find("</" + name.toStdString(), end) + 2 : end + 1);
    end = hasEndTag ? rest.find('>', at + inside.size()) : end;
    whole = {rest.data() - 1, end + 2};
}

std::string WrittenElement::text() const {
    QByteArray all = '<' + name;
    for (const auto& [start, value] : attributes)
        all += start + value;
    return (all + inside + (hasEndTag ? name + '>' : "")).toStdString();
}

Stroke mappedBy(const QTransform& transform, Stroke stroke) {
    for (Point& point : stroke.points) {
        const QPointF mapped = transform.map(QPointF(point.real(), point.imag()));
        point = {mapped.x(), mapped.y()};
    }
    if (stroke.look)
        stroke.look->width *= std::sqrt(std::abs(transform.determinant()));
    return stroke;
}

class SvgPatch {
public:
    SvgPatch(const Strokes& drawing, const Output& output, Progress& progress)
        : m_drawing(drawing), m_progress(progress), m_patch(*output.original, output.path),
          m_document(documentIn(m_patch.text(), "svg").second) {
        Progress silent{progress.isCancelled};
        parseXml(m_document, silent,
                 [&](XmlElement root) { m_read = readSvg(root, silent, &m_layout); });
        m_now.resize(m_read.strokes.size());
        for (const Stroke& stroke : drawing.strokes)
            if (stroke.outline >= 0 && stroke.outline < std::ssize(m_now))
                m_now[stroke.outline] = &stroke;
            else
                m_added.push_back(mappedBy(m_layout.rootTransform.inverted(), stroke));
    }

    void write() {
        // A shape that is cloned has one outline for all its copies, and the original's counts.
        std::map<std::ptrdiff_t, const SvgLayout::Shape*> leaders;
        for (const SvgLayout::Shape& shape : m_layout.shapes)
            if (auto& leader = leaders[shape.offset];
                leader == nullptr || (leader->isClone && !shape.isClone))
                leader = &shape;
        for (const SvgLayout::Shape& shape : m_layout.shapes)
            if (shape.isClone && isChanged(shape))
                m_progress.warn("clones stay clones, so each is changed as its original is");
        for (const auto& [offset, shape] : leaders)
            if (isChanged(*shape) && shape->transform.isInvertible()) {
                WrittenElement element(m_document.substr(offset));
                m_patch.replace(element.whole, reshape(element, *shape) ? element.text() : "");
            }
        if (!m_added.empty())
            m_patch.replace(m_document.substr(m_document.rfind("</"), 0),
                            viewOf(svgElements(m_added, InkPage(m_drawing).inkWidth, m_progress)));
        m_patch.commit();
    }

private:
    bool isChanged(int outline) const {
        const Stroke* now = outline < 0 ? nullptr : m_now[outline];
        return outline >= 0 && (now == nullptr || now->closed != m_read.strokes[outline].closed ||
                                now->points != m_read.strokes[outline].points);
    }
    bool isChanged(const SvgLayout::Shape& shape) const {
        return std::ranges::any_of(
            shape.subpaths, [&](const SvgSubpath& subpath) { return isChanged(subpath.stroke); });
    }

    /// Returns false if nothing is left of it.
    bool reshape(WrittenElement& element, const SvgLayout::Shape& shape) const {
        // Inkscape would draw the old outline again from these.
        static const QRegularExpression recipes(
            R"(^\s*(sodipodi:(type|nodetypes)|inkscape:(original-d|path-effect))\s*=)");
        static const QRegularExpression geometry(
            R"(^\s*(x|y|width|height|r|rx|ry|cx|cy|[xy][12]|points)\s*=)");
        QByteArray data;
        Stroke last;
        for (const SvgSubpath& subpath : shape.subpaths)
            if (!isChanged(subpath.stroke))
                data += subpath.data;
            else if (const Stroke* now = m_now[subpath.stroke])
                data += svgPathData(last = mappedBy(shape.transform.inverted(), *now), m_progress);
        if (data.isEmpty())
            return false;
        element.remove(recipes);
        const qsizetype prefix = element.name.indexOf(':') + 1;
        const QByteArray kind = element.name.mid(prefix);
        if (kind == "polyline" || (kind == "polygon" && last.closed)) {
            const SvgNumbers print(std::max(Bounds::of(last.points).diagonal(), 1e-9));
            if (last.closed && kind == "polyline")
                last.points.push_back(last.points.front());
            QByteArrayList points;
            for (const Point point : last.points)
                points << print(point).replace(' ', ',');
            element.set("points", points.join(' '));
            return true;
        }
        if (kind != "path") {
            element.remove(geometry);
            element.name = element.name.left(prefix) + "path";
            if (const QByteArray* style = element.find("style"); !shape.paint.isEmpty())
                element.set(
                    "style",
                    shape.paint.toHtmlEscaped().toUtf8() +
                        (style != nullptr ? style->mid(1).chopped(1).replace('"', "&quot;") : ""));
        }
        element.set("d", data);
        return true;
    }

    const Strokes& m_drawing;
    Progress& m_progress;
    TextPatch m_patch;
    std::string_view m_document;
    Strokes m_read;
    SvgLayout m_layout;
    std::vector<const Stroke*> m_now; ///< by outline; null where it was deleted
    std::vector<Stroke> m_added;
};

} // namespace

void rewriteSvg(const Strokes& drawing, const Output& output, Progress& progress) {
    SvgPatch(drawing, output, progress).write();
}

} // namespace phasor
