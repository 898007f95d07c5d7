#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/instruments/fits.h"
#include "app/formats/sheets/sheet.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/readings.h"

#include <QFile>
#include <QRegularExpression>
#include <QScopeGuard>

#include <numeric>

namespace phasor {
namespace {

SampleType sampleTypeOf(const FitsFile& file) {
    static const QMap<int, SampleType> types{
        {BYTE_IMG, SampleType::UInt8},   {SBYTE_IMG, SampleType::Int8},
        {SHORT_IMG, SampleType::Int16},  {USHORT_IMG, SampleType::UInt16},
        {LONG_IMG, SampleType::Int32},   {ULONG_IMG, SampleType::UInt32},
        {FLOAT_IMG, SampleType::Float32}};
    int type = 0;
    file.call(CFITSIO(ffgiet), &type);
    return types.value(type, SampleType::Float64);
}

/// From one pixel to the next along an axis, in its unit.
double stepAlong(const FitsFile& file, int axis) {
    const auto length = [&](const char* matrix, double diagonal) {
        const auto element = [&](int row) {
            return file.number(QString("%1%2_%3").arg(matrix).arg(row).arg(axis),
                               row == axis ? diagonal : 0);
        };
        return axis > 2 ? std::abs(element(axis)) : std::hypot(element(1), element(2));
    };
    return length("CD", 0) > 0
               ? length("CD", 0)
               : std::abs(file.number("CDELT" + QString::number(axis))) * length("PC", 1);
}

QString unitAlong(const FitsFile& file, int axis) {
    const QString unit = file.text("CUNIT" + QString::number(axis));
    static const QRegularExpression sky("^(RA--|DEC-|.LON|.LAT|..L[NT])");
    return unit.isEmpty() && file.text("CTYPE" + QString::number(axis)).contains(sky) ? "deg"
           : unit == "deg" || !knownUnit(unit)                                        ? unit
                                               : unitSymbol(unit);
}

std::optional<PixelSize> pixelSizeOf(const FitsFile& file) {
    const QString unit = unitAlong(file, 1);
    const double scale = unit == "deg" ? 3600 : 1;
    const PixelSize size{toDigits(stepAlong(file, 1) * scale, 12),
                         toDigits(stepAlong(file, 2) * scale, 12),
                         unitAlong(file, 3) == unit ? stepAlong(file, 3) * scale : 0,
                         unit == "deg" ? "arcsec" : unit};
    return size.x > 0 && size.y > 0 && !unit.isEmpty() && unitAlong(file, 2) == unit
               ? std::optional(size)
               : std::nullopt;
}

Image imageOf(const FitsFile& file, std::vector<LONGLONG> sides, Progress& progress) {
    sides.resize(std::max<std::size_t>(sides.size(), 2), 1);
    const double pixels =
        std::accumulate(sides.begin(), sides.end(), 1.0, [](double product, LONGLONG side) {
            return product * static_cast<double>(side);
        });
    checkPixelCount(pixels);
    ImageInfo info{.width = static_cast<int>(sides[0]),
                   .height = static_cast<int>(sides[1]),
                   .type = sampleTypeOf(file),
                   .pixelSize = pixelSizeOf(file),
                   .valueUnit = file.text("BUNIT")};
    info.pages = static_cast<int>(pixels / static_cast<double>(info.pixelsPerPage()));
    if (sides.size() > 2 && sides[2] > 1 && sides[2] < info.pages)
        info.axes = {{'S', static_cast<int>(info.pages / sides[2])},
                     {'Z', static_cast<int>(sides[2])}};
    if (!isFloating(info.type) && !file.text("BLANK").isEmpty())
        info.noData = file.number("BLANK") * file.number("BSCALE", 1) + file.number("BZERO");
    Image image = allocateImage(info);
    double missing = NAN;
    float missingFloat = NAN;
    void* marker = info.type == SampleType::Float64   ? static_cast<void*>(&missing)
                   : info.type == SampleType::Float32 ? &missingFloat
                                                      : nullptr;
    const auto size = static_cast<LONGLONG>(info.pixelsPerPage());
    for (int page = 0, any = 0; page < info.pages; ++page) {
        progress.report(1.0 * page / info.pages);
        file.call(CFITSIO(ffgpv), fitsTypeOf(info.type), 1 + page * size, size, marker,
                  rowOf(image, static_cast<std::size_t>(page) * info.height), &any);
    }

    return file.runsUpwards() ? upright(image, bottomRowFirst) : image;
}

/// A spectrum or a series.
Signal signalOf(const FitsFile& file, const Image& row, Progress& progress) {
    std::vector<Track> track{{"data", row.valueUnit, {}, std::vector<double>(row.width)}};
    for (int x = 0; x < row.width; ++x)
        track[0].values[x] = row.value(x, 0) == row.noData ? NAN : row.value(x, 0);
    Signal signal = signalOn(nullptr, std::move(track), {}, {}, progress);
    if (const double step = stepAlong(file, 1); step > 0)
        std::tie(signal.rate, signal.axisUnit, signal.start) =
            std::tuple(1 / step, unitAlong(file, 1).isEmpty() ? "unit" : unitAlong(file, 1),
                       file.number("CRVAL1") + (1 - file.number("CRPIX1", 1)) * step);
    signal.storedType = row.type;
    return signal;
}

QByteArray textOf(const FitsFile& file, const Progress& progress) {
    const FitsColumns columns(file);
    checkSampleCount(static_cast<double>(columns.length) *
                     static_cast<double>(columns.numbers.size()));
    checkFreeMemory(40.0 * static_cast<double>(columns.length) *
                    static_cast<double>(columns.numbers.size()));
    Table table{.rows = static_cast<std::size_t>(columns.length)};
    for (const int column : columns.numbers) {
        progress.checkCancelled();
        std::vector<double> values(table.rows);
        double missing = NAN;
        int any = 0;
        file.call(CFITSIO(ffgcv), TDOUBLE, column, 1, 1, columns.length, &missing, values.data(),
                  &any);
        const QString number = QString::number(column);
        // The missions count days from an epoch of their own, which they name in the unit.
        const QString unit = file.text("TUNIT" + number);
        table.columns.push_back(
            TableColumn::of(nameWithUnit(file.text("TTYPE" + number),
                                         unit.contains("JD") || unit.endsWith("days") ? "d" : unit),
                            std::move(values), file.text("TFORM" + number).endsWith('E')));
    }
    return tableText(table, '\t');
}

Data readFits(const Input& input, const ReadOptions& options, Progress& progress) {
    const FitsFile file(input, options, progress);
    if (!file.isImage())
        return readSheet(textOf(file, progress), options, progress);
    const Image image = imageOf(file, file.sides(), progress);
    return image.height * image.pages == 1 ? Data(signalOf(file, image, progress)) : image;
}

QByteArray fitsTable(const Input& input, const ReadOptions& options) {
    Progress silent;
    const FitsFile file(input, options, silent);
    return file.isImage() ? QByteArray() : textOf(file, silent);
}

Metadata describeFits(const Input& /*input*/) {
    return {.others = {Text::tr("header's keywords, with its coordinates")}};
}

} // namespace

FitsFile::FitsFile(const Input& input, const ReadOptions& options, Progress& progress) {
    int status = 0;
    // This way of opening takes the name as it is, with no addresses or filters in it.
    CFITSIO(ffdkopn)(&m_file, input.localFile().constData(), READONLY, &status);
    check(status);
    auto onFailure = qScopeGuard([&] { CFITSIO(ffclos)(m_file, &status); });
    call(CFITSIO(ffthdu), &units);
    std::vector<Dataset> datasets;
    std::vector<int> offered;
    for (int number = 1; number <= units; ++number) {
        progress.checkCancelled();
        call(CFITSIO(ffmahd), number, nullptr);
        const std::vector<LONGLONG> shape =
            isImage() ? sides()
                      : std::vector{FitsColumns(*this).length,
                                    static_cast<LONGLONG>(FitsColumns(*this).numbers.size())};
        const double size = std::accumulate(
            shape.begin(), shape.end(), shape.empty() ? 0.0 : 1.0,
            [](double product, LONGLONG side) { return product * static_cast<double>(side); });
        if (size > 0) {
            datasets.push_back({!text("EXTNAME").isEmpty() ? text("EXTNAME")
                                : number == 1              ? "PRIMARY"
                                                           : Text::tr("extension %1", number - 1),
                                size + (text("EXTNAME") == "SCI" ? 1e15 : 0)});
            offered.push_back(number);
        }
    }
    unit = offered[pickDataset(datasets, options, progress)];
    call(CFITSIO(ffmahd), unit, nullptr);
    std::array<LONGLONG, 3> places{};
    call(CFITSIO(ffghadll), places.data(), &places[1], &places[2]);
    // The last block of 2880 bytes may lack its padding.
    checkFileHolds(static_cast<double>(places[2] - 2880), input.bytes().size());
    onFailure.dismiss();
}

FitsFile::FitsFile(const QString& path) {
    int status = 0;
    CFITSIO(ffdkinit)(&m_file, QFile::encodeName(path).constData(), &status);
    check(status);
}

FitsFile::~FitsFile() {
    if (int status = 0; m_file != nullptr)
        m_close(m_file, &status);
}

void FitsFile::close() {
    int status = 0;
    check(m_close(std::exchange(m_file, nullptr), &status));
}

void FitsFile::check(int status) {
    std::array<char, FLEN_ERRMSG> cause{};
    if (status == 0 || status == NUM_OVERFLOW) // which has clipped the values
        return;
    CFITSIO(ffgerr)(status, cause.data());
    if (status == WRITE_ERROR || status == FILE_NOT_CREATED)
        throw Error("the FITS file cannot be written (%1); the disk may be full", cause.data());
    throw damagedFile("FITS", cause.data());
}

QString FitsFile::text(const QString& keyword) const {
    std::array<char, FLEN_VALUE> value{};
    int status = 0;
    CFITSIO(ffgkys)(m_file, qPrintable(keyword), value.data(), nullptr, &status);
    return QString::fromLatin1(value.data()).trimmed();
}

double FitsFile::number(const QString& keyword, double fallback) const {
    return parseNumber(text(keyword).replace('D', 'E')).value_or(fallback);
}

bool FitsFile::isImage() const {
    int type = 0;
    call(CFITSIO(ffghdt), &type);
    return type == IMAGE_HDU;
}

std::vector<LONGLONG> FitsFile::sides() const {
    int count = 0;
    call(CFITSIO(ffgidm), &count);
    std::vector<LONGLONG> all(std::clamp(count, 0, 9));
    call(CFITSIO(ffgiszll), static_cast<int>(all.size()), all.data());
    return all;
}

FitsColumns::FitsColumns(const FitsFile& file) {
    int count = 0;
    file.call(CFITSIO(ffgncl), &count);
    file.call(CFITSIO(ffgnrwll), &length);
    lieInOneRow = length == 1;
    for (int column = 1; column <= count; ++column) {
        int type = 0;
        LONGLONG repeats = 0;
        LONGLONG width = 0;
        file.call(CFITSIO(ffgtclll), column, &type, &repeats, &width);
        if (type < TBYTE || type == TLOGICAL || type == TSTRING || type > TDOUBLE)
            continue;
        if (lieInOneRow && repeats > length)
            std::tie(length, numbers) = std::pair(repeats, std::vector<int>());
        if (repeats == (lieInOneRow ? length : 1))
            numbers.push_back(column);
    }
}

int fitsTypeOf(SampleType type) {
    return std::array{
        TBYTE, TSBYTE, TUSHORT, TSHORT, TUINT, TINT, TFLOAT, TDOUBLE}[static_cast<int>(type)];
}

extern const Format fitsFormat{PHASOR_LABEL("FITS"),
                               "fits fit fts",
                               ForImages | ForSignals,
                               bySignature<[](const Input& in) { return in.has("SIMPLE  ="); }>,
                               readFits,
                               writeFits,
                               "fz",
                               ChoosesDepth | HoldsFloats,
                               describing<describeFits>,
                               fitsTable};

} // namespace phasor
