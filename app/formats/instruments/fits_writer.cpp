#include "app/data/numbers.h"
#include "app/formats/images/pixels.h"
#include "app/formats/instruments/fits.h"
#include "app/formats/signals/readings.h"
#include "app/formats/tables/names.h"
#include "app/formats/tables/table_writer.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace phasor {
namespace {

void setNumber(const FitsFile& file, const QString& keyword, double value) {
    file.call(CFITSIO(ffukyd), qPrintable(keyword), value, -15, nullptr);
}

void setText(const FitsFile& file, const QString& keyword, QString text) {
    if (!text.isEmpty())
        file.call(CFITSIO(ffukys), qPrintable(keyword),
                  text.replace(u'µ', 'u').toLatin1().constData(), nullptr);
}

void createImage(const FitsFile& file, SampleType type, std::vector<LONGLONG> sides) {
    constexpr int kinds[] = {BYTE_IMG,  SBYTE_IMG, USHORT_IMG, SHORT_IMG,
                             ULONG_IMG, LONG_IMG,  FLOAT_IMG,  DOUBLE_IMG};
    file.call(CFITSIO(ffcrimll), kinds[static_cast<int>(type)], static_cast<int>(sides.size()),
              sides.data());
}

/// FITS has no other mark for floats.
Image withHolesAsNan(const Image& image) {
    if (!image.noData || !isFloating(image.type))
        return image;
    Image marked = image.clone();
    withSampleType(image.type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            std::replace(
                marked.samples<T>().data(),
                marked.samples<T>().data() + marked.bytes().size() / sizeof(T),
                static_cast<T>(std::clamp<double>(*image.noData, std::numeric_limits<T>::lowest(),
                                                  std::numeric_limits<T>::max())),
                T{NAN});
    });
    return marked;
}

/// Each channel of a colour picture is a plane.
void writePixels(const FitsFile& file, const Image& image, bool upwards, Progress& progress) {

    const auto size = static_cast<LONGLONG>(image.pixelsPerPage());
    for (int page = 0; page < image.pages; ++page)
        for (int channel = 0; channel < image.channels; ++channel) {
            progress.report(1.0 * page / image.pages);
            Image plane = withChannels(
                upright(image.part(image.rectangle(), page), upwards ? bottomRowFirst : 1),
                {channel});
            file.call(CFITSIO(ffppr), fitsTypeOf(image.type),
                      1 + (LONGLONG{page} * image.channels + channel) * size, size,
                      plane.bytes().data());
        }
}

/// All but those that say how the samples are stored.
void copyKeywords(const FitsFile& from, const FitsFile& to, bool keepsType,
                  const WriteOptions& options) {
    static const QRegularExpression storage(
        R"(^(SIMPLE|XTENSION|BITPIX|NAXIS\d*|EXTEND|[PG]COUNT|BZERO|BSCALE|CHECKSUM|DATASUM|DATAM(IN|AX)|END)( |=))");
    static const QRegularExpression compression(
        "^(Z(IMAGE|BITPIX|NAXIS|TILE|CMPTYPE|NAME|VAL|SIMPLE|TENSION|EXTEND|BLOCKED|[PG]COUNT|"
        "HECKSUM|"
        "DATASUM|QUANTIZ|DITHER|SCALE|ZERO|BLANK|MASKCMP)|TFIELDS|TTYPE|TFORM|THEAP)\\d* *=");
    const bool isCompressed = !from.text("ZCMPTYPE").isEmpty();
    static const QRegularExpression impersonal(
        "^(C(TYPE|UNIT|RPIX|RVAL|DELT|ROTA|D\\d)|PC\\d|PV\\d|[AB]P?_|B(UNIT|LANK)|EXTNAME|OBJECT|"
        "EXPTIME|FILTER|EQUINOX|RADESYS|ROWORDER)");
    char* header = nullptr;
    int count = 0;
    from.call(CFITSIO(ffhdr2str), 0, nullptr, 0, &header, &count);
    const QString cards = QString::fromLatin1(header);
    int status = 0;
    CFITSIO(fffree)(header, &status);
    // CFITSIO has made these up.
    for (const char* keyword : {"EXTNAME", "COMMENT", "COMMENT", "EXTEND"})
        if (int absent = 0; qstrcmp(keyword, "EXTEND") != 0 || from.text(keyword).isEmpty())
            CFITSIO(ffdkey)(to.get(), keyword, &absent);

    for (qsizetype at = 0; at + 80 <= cards.size(); at += 80)
        if (const QString card = cards.mid(at, 80);
            !card.contains(storage) && !(isCompressed && card.contains(compression)) &&
            (keepsType || !card.startsWith("BLANK ")) &&
            (!options.stripsPersonal || card.contains(impersonal)))
            to.call(CFITSIO(ffprec), card.toLatin1().constData());
}

void setScale(const FitsFile& file, const PixelSize& size) {
    for (const auto& [axis, step] :
         {std::pair("1", size.x), std::pair("2", size.y), std::pair("3", size.z)})
        if (step > 0) {
            setNumber(file, QString("CDELT") + axis, step);
            setText(file, QString("CUNIT") + axis, size.unit);
        }
}

void writeImage(const FitsFile& file, const Image& image, const FitsFile* model,
                const Output& output, Progress& progress) {
    std::vector<LONGLONG> sides = model != nullptr
                                      ? model->sides()
                                      : std::vector<LONGLONG>{0, 0, image.channels, image.pages};
    sides.resize(std::max<std::size_t>(sides.size(), 2));
    std::tie(sides[0], sides[1]) = std::pair(image.width, image.height);
    if (model == nullptr)
        sides.erase(std::remove(sides.begin() + 2, sides.end(), 1), sides.end());
    if (model != nullptr && !model->text("ZCMPTYPE").isEmpty()) {
        file.call(CFITSIO(fits_set_compression_type), isFloating(image.type) ? GZIP_2 : RICE_1);
        file.call(CFITSIO(fits_set_quantize_level), 0.0F);
    }
    createImage(file, image.type, sides);
    const bool upwards = model == nullptr || model->runsUpwards();
    if (model != nullptr) {
        const auto& before = output.before<Image>();
        copyKeywords(*model, file, image.type == before.type && !isFloating(image.type),
                     output.options);
        if (model->number("BITPIX") > 0 && model->number("BSCALE", 1) != 1 &&
            isFloating(image.type))
            progress.warn("the source's scaled integers were written as floats");
        const QPoint shift(output.kept.corner.x(),
                           upwards ? before.height - image.height - output.kept.corner.y()
                                   : output.kept.corner.y());
        for (const auto& [keyword, pixels] :
             {std::pair("CRPIX1", shift.x()), std::pair("CRPIX2", shift.y())})
            if (pixels != 0 && !model->text(keyword).isEmpty())
                setNumber(file, keyword, model->number(keyword) - pixels);
    } else {
        setText(file, "BUNIT", image.valueUnit);
        warnOfBands(image, "FITS", progress);
    }
    if (image.noData && !isFloating(image.type) && file.text("BLANK").isEmpty())
        file.call(CFITSIO(ffukyj), "BLANK", std::llround(*image.noData - file.number("BZERO")),
                  nullptr);
    if (image.pixelSize && (model == nullptr || output.isRecalibrated()))
        setScale(file, *image.pixelSize);
    writePixels(file, withHolesAsNan(image), upwards, progress);
}

void writeTableUnit(const FitsFile& file, const Data& data, const Output& output,
                    Progress& progress) {
    const Table table = dataTable(data, progress);
    file.call(CFITSIO(ffcrtb), BINARY_TBL, 0, 0, nullptr, nullptr, nullptr, "RESULT");
    for (int index = 1; const TableColumn& column : table.columns) {
        const Heading heading = splitHeading(column.name);
        std::vector<double> values(table.rows);
        for (std::size_t row = 0; row < table.rows; ++row)
            values[row] = column.value(row);
        QByteArray name = heading.name.toLatin1();
        QByteArray form = column.singlePrecision || output.options.depth != 0 ? "1E" : "1D";
        file.call(CFITSIO(fficol), index, name.data(), form.data());
        setText(file, "TUNIT" + QString::number(index), heading.unit);
        file.call(CFITSIO(ffpcl), TDOUBLE, index++, 1, 1, std::ssize(values), values.data());
    }
}

/// Copies the unit, and then replaces the values that have changed.
void rewriteValues(const FitsFile& file, const FitsFile& model, const Data& data,
                   const Output& output, Progress& progress) {
    model.call(CFITSIO(ffcopy), file.get(), 0);
    file.call(CFITSIO(ffrdef));
    if (model.isImage()) {
        forEachReading(output.before<Signal>(), std::get<Signal>(data),
                       [&](const NewReading& reading) {
                           if (double value = reading.value; reading.isChanged)
                               file.call(CFITSIO(ffppr), TDOUBLE,
                                         static_cast<LONGLONG>(reading.cell) + 1, 1, &value);
                       });
        return;
    }
    const FitsColumns columns(model);
    const auto cells = newCellsOf(data, output, progress);
    if (!cells)
        throw Error("%1: the result no longer fits the source's table; write CSV", output.path);
    for (NewCell cell : *cells) {
        const auto place = static_cast<LONGLONG>(cell.line); // The names have line 0.
        file.call(CFITSIO(ffpcl), TDOUBLE, columns.numbers.at(cell.column),
                  columns.lieInOneRow ? 1 : place, columns.lieInOneRow ? place : 1, 1, &cell.value);
    }
}

void rewrite(const FitsFile& file, const Data& data, const Output& output, Progress& progress) {
    Progress silent{progress.isCancelled};
    const FitsFile model(*output.original, output.reading, silent);
    for (int unit = 1; unit <= model.units; ++unit) {
        model.call(CFITSIO(ffmahd), unit, nullptr);
        if (unit != model.unit && !output.options.stripsPersonal)
            model.call(CFITSIO(ffcopy), file.get(), 0);
        if (unit != model.unit)
            continue;
        if (model.isImage() && kindOf(data) == Kind::Image)
            writeImage(file, std::get<Image>(data), &model, output, progress);
        else
            rewriteValues(file, model, data, output, progress);
        if (!model.text("CHECKSUM").isEmpty())
            file.call(CFITSIO(ffpcks));
    }
}

} // namespace

void writeFits(const Data& data, const Output& output, Progress& progress) {
    AtomicFile result(output.path);
    // CFITSIO needs a file of its own to work on.
    const QTemporaryDir folder(QFileInfo(output.path).dir().filePath(".phasor-XXXXXX"));
    const QString draft = folder.filePath("draft.fits");
    FitsFile file(draft);
    const bool isImage = kindOf(data) == Kind::Image;
    if (output.original != nullptr && (output.table != nullptr || !output.reading.kind) &&
        (output.copiesOriginal() || (isImage && output.table == nullptr)))
        rewrite(file, data, output, progress);
    else if (isImage)
        writeImage(file, std::get<Image>(data), nullptr, output, progress);
    else
        writeTableUnit(file, data, output, progress);
    file.close();
    result.write(std::as_bytes(std::span(Input::open(draft).bytes())), progress);
    result.commit();
}

} // namespace phasor
