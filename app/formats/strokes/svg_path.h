#pragma once

#include "app/data/strokes.h"

#include <QString>
#include <QTransform>

#include <optional>
#include <string_view>

namespace phasor {

/// Reads the terse lists of numbers in SVG and InkML, where "1-2.5.5" is three numbers.
class NumberScanner {
public:
    /// `separators` are skipped like white space.
    explicit NumberScanner(const QString& text, std::string_view separators = ",");
    Q_DISABLE_COPY_MOVE(NumberScanner)

    /// The next character that is not a separator, without taking it; 0 at the end.
    char peek();
    /// Takes the next character if it is among `choices`; otherwise returns 0.
    char take(std::string_view choices);
    /// Takes a finite number, if one comes next.
    std::optional<double> number();

    std::string_view rest() const { return m_rest; }

private:
    QByteArray m_text;
    std::string_view m_rest;
    std::string_view m_separators;
};

struct SvgSubpath {
    QByteArray data; ///< which starts with an absolute move, and so can stand anywhere
    int stroke = -1; ///< none for one that draws nothing
};

/// Appends a stroke for each subpath of SVG path data, transformed, with curves flattened to within
/// 0.003% of the subpath's size. `pointCount` runs on over a document, to hold it to the limit.
/// Path data is drawn up to a fault, which is returned.
QString appendSvgPath(const QString& data, const QTransform& transform,
                      std::vector<Stroke>& strokes, std::size_t& pointCount,
                      std::vector<SvgSubpath>* subpaths = nullptr);

/// The value of a `transform` attribute.
QTransform parseSvgTransform(const QString& text);

} // namespace phasor
