#include "app/report/table.h"

#include "app/data/numbers.h"
#include "app/report/atomic_file.h"

#include <QRegularExpression>

#include <QLocale>
#include <array>
#include <charconv>
#include <cstdio>

namespace phasor {
namespace {

QString onOneLine(QString text) {
    static const QRegularExpression controls(R"([\x00-\x1f\x7f]+)");
    return text.replace(controls, " ");
}

/// A spreadsheet splits a comment at separators too, so no piece of it may look like a formula.
QString guardedComment(const QString& text) {
    static const QRegularExpression formula(
        R"(([,;][ "]*)(?=[=@]|[-+](?![\d.]+(e[-+]?\d+)?([ ,;]|$))))");
    return onOneLine(text).replace(formula, "\\1'");
}

template <class Real>
void appendNumber(std::string& out, Real value) {
    std::array<char, 32> text{};
    // The shortest form of 100000 would be 1e+05.
    const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
    char* const last = text.data() + text.size();
    const auto end = whole ? std::to_chars(text.data(), last, static_cast<long long>(value))
                           : std::to_chars(text.data(), last, value);
    out.append(text.data(), end.ptr);
}

void appendCell(std::string& out, const TableColumn& column, std::size_t row) {
    if (column.text) {
        out += guardedCell(column.text(row)).toStdString();
        return;
    }
    const double value = column.value(row);
    if (std::isnan(value))
        return;
    if (column.singlePrecision)
        appendNumber(out, static_cast<float>(value));
    else
        appendNumber(out, value);
}

void emitTable(const Table& table, char separator, const Progress& progress,
               const std::function<void(std::string_view)>& sink, char decimalMark = '.') {
    std::string out;
    for (const auto& [name, value] : table.settings)
        out += "# " + guardedComment(name + ": " + value).toStdString() + '\n';
    if (table.hasHeader) {
        QStringList names;
        for (const TableColumn& column : table.columns)
            names << guardedCell(column.name);
        out += names.join(separator).toStdString() + '\n';
    }
    for (std::size_t row = 0; row < table.rows; ++row) {
        for (const TableColumn& column : table.columns) {
            const auto start = std::ssize(out);
            appendCell(out, column, row);
            if (decimalMark != '.' && !column.text)
                std::replace(out.begin() + start, out.end(), '.', decimalMark);
            out += &column == &table.columns.back() ? '\n' : separator;
        }
        if (out.size() >= 1 << 20) {
            progress.report(static_cast<double>(row) / static_cast<double>(table.rows));
            sink(out);
            out.clear();
        }
    }
    progress.checkCancelled();
    sink(out);
}

void printText(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("standard output cannot be written: %1", qt_error_string());
}

} // namespace

TableColumn TableColumn::of(const QString& name, std::vector<double> values, bool singlePrecision) {
    return {name, [kept = std::move(values)](std::size_t row) { return kept[row]; },
            singlePrecision};
}

void writeTable(const Table& table, const QString& path, const Progress& progress) {
    if (path == "-") {
        emitTable(table, ',', progress, printText);
        return;
    }
    AtomicFile file(path);
    emitTable(table, extensionOf(path) == "tsv" ? '\t' : ',', progress,
              [&](std::string_view text) { file.write(text); });
    file.commit();
}

QByteArray tableText(const Table& table, char separator) {
    QByteArray all;
    emitTable(table, separator, {}, [&](std::string_view text) { all += QByteArrayView(text); });
    return all;
}

QString clipboardText(Table table) {
    table.settings.clear();
    QString all;
    emitTable(
        table, '\t', {},
        [&](std::string_view text) { all += QString::fromUtf8(QByteArrayView(text)); },
        QLocale().decimalPoint() == "," ? ',' : '.');
    return all;
}

QString guardedCell(const QString& text) {
    static const QRegularExpression formula(R"(^\s*[-=+@])");
    static const QRegularExpression needsQuotes(R"([,;"]|^#)");
    QString cell = onOneLine(text);
    if (cell.contains(formula) && !parseNumber(cell))
        cell.prepend('\'');
    if (cell.contains(needsQuotes))
        cell = '"' + cell.replace('"', "\"\"") + '"';
    return cell;
}

QString nameWithUnit(const QString& name, const QString& unit) {
    return unit.isEmpty() ? name : name + " (" + unit + ')';
}

QString cellText(const TableColumn& column, std::size_t row, int digits) {
    return column.text                     ? column.text(row)
           : std::isnan(column.value(row)) ? QString()
                                           : roundedNumber(column.value(row), digits);
}

void addLabelColumns(Table& table, const Strokes& drawing,
                     const std::function<std::size_t(std::size_t row)>& strokeOf) {
    for (qsizetype label = 0; label < drawing.labelNames.size(); ++label) {
        QStringList texts;
        for (const Stroke& stroke : drawing.strokes)
            texts << stroke.labels.value(label);
        table.columns.push_back(
            {.name = drawing.labelNames[label], .text = [texts, strokeOf](std::size_t row) {
                 return texts[static_cast<qsizetype>(strokeOf(row))];
             }});
    }
}

} // namespace phasor
