#include "app/formats/unsupported.h"

#include "app/data/fields.h"
#include "app/formats/images/tiff_directory.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <tiff.h>

namespace phasor {
namespace {

struct Foreign {
    const char* name;
    const char* remedy;
    const char* start; ///< a pattern for its first bytes, as Latin-1
    const char* extensions = "";
};

constexpr const char* cameraRaw = PHASOR_LABEL("a camera's raw file");
constexpr const char* developing =
    PHASOR_LABEL("develop it to a 16-bit TIFF, as with darktable or dcraw -T -4");
constexpr const char* wfdb = PHASOR_LABEL("a WFDB record");
constexpr const char* fromWfdb = PHASOR_LABEL("convert it with mit2edf, or rdsamp -c -pe");
constexpr const char* fromScope =
    PHASOR_LABEL("save the trace as CSV, on the oscilloscope or with its maker's program");
constexpr const char* fromProbe = PHASOR_LABEL("open it in Gwyddion and save it as .gwy");
constexpr const char* fromMicroscope =
    PHASOR_LABEL("convert it to OME-TIFF, as with Fiji or bfconvert");

constexpr Foreign foreignFormats[] = {
    {PHASOR_LABEL("a DICOM file"), PHASOR_LABEL("convert it to TIFF, as with ImageJ or dcm2pnm"),
     ".{128}DICM", "dcm dicom"},
    {PHASOR_LABEL("an OpenEXR picture"),
     PHASOR_LABEL("convert it to a float TIFF, as with oiiotool"), R"(v/1\x01)"},
    {cameraRaw, developing,
     R"(II\*\0.{4}CR|IIR[OS]\x08\0|IIU\0|FUJIFILMCCD|.{4}ftypcrx |\0MRM|FOVb|II.{4}HEAPCCDR)",
     "dng nef nrw arw sr2 srf cr2 cr3 orf rw2 raf pef srw 3fr iiq erf kdc dcr"},
    {PHASOR_LABEL("a TDMS file"),
     PHASOR_LABEL("export it as CSV or HDF5, as with LabVIEW, DIAdem or npTDMS"),
     R"(TDS[mh].\0\0\0)"},
    {wfdb, fromWfdb, "(?!)", "hea"},
    {PHASOR_LABEL("a Keysight oscilloscope's binary file"), fromScope,
     R"((AG|RG)[01]\d.{4,8}[\x01-\x10]\0\0\0)"},
    {PHASOR_LABEL("a LeCroy oscilloscope's trace"), fromScope, R"(.{0,50}WAVEDESC\0)"},
    {PHASOR_LABEL("a Tektronix oscilloscope's waveform"), fromScope, R"(.{2}:WFM#|:WFMP.*#\d)",
     "isf"},
    {PHASOR_LABEL("an oscilloscope's binary file"), fromScope, "(?!)", "wfm psdata"},
    {PHASOR_LABEL("a Nanoscope probe scan"), fromProbe, R"(\\\*(File|Force file) list)"},
    {PHASOR_LABEL("a Nanonis probe scan"), fromProbe, ":NANONIS_VERSION:"},
    {PHASOR_LABEL("a scanning probe microscope's file"), fromProbe,
     R"(WSxM file|Gwyddion Simple Field|GWYO|\x01\xb0\x93\xff|\[DataSet\]\r?\nVersion)",
     "ibw jpk sm4 sxm nid mdt spm"},
    {PHASOR_LABEL("a light microscope's own file"), fromMicroscope,
     R"(ZISRAWFILE|\xda\xce\xbe\x0a|p\0\0\0.{4}\*.{4}<\0L\0M\0S)", "czi nd2 lif oib oir vsi"},
    {PHASOR_LABEL("an FEI series"),
     PHASOR_LABEL("convert it to TIFF or MRC, as with TIA or HyperSpy"), R"(II\x97\x01)", "emi"},
    {PHASOR_LABEL("a NIfTI volume"), PHASOR_LABEL("convert it to TIFF, as with ImageJ"),
     R"(.{344}n[+i]1\0)"},
    {PHASOR_LABEL("a miniSEED or SAC record"), PHASOR_LABEL("write it as SLIST or WAV with ObsPy"),
     R"(\d{6}[DRQM][ \0].{12}\x07)", "mseed miniseed sac"},
    {PHASOR_LABEL("a classic netCDF file"), PHASOR_LABEL("convert it with nccopy -k nc4"),
     R"(CDF[\x01\x02\x05])"},
};

bool isRawInTiff(const Input& input) {
    return (input.has("II*\0") || input.has("MM\0*")) &&
           TiffTags(input.bytes()).first().contains(TIFFTAG_DNGVERSION);
}

/// Its samples are bare, so only the header beside it tells.
bool isWfdbData(const Input& input) {
    return input.isMapped() && input.extension() == "dat" &&
           QFileInfo::exists(input.path().chopped(3) + "hea");
}

} // namespace

void refuseUnsupported(const Input& input) {
    const auto refuse = [](const char* name, const char* remedy) {
        throw Error("it is %1, which Phasor does not read; %2", Text::tr(name), Text::tr(remedy));
    };
    const std::string_view head = input.bytes().substr(0, 1024);
    const QString start = QString::fromLatin1(head.data(), std::ssize(head));
    for (const Foreign& format : foreignFormats)
        if (QString(format.extensions).split(' ', Qt::SkipEmptyParts).contains(input.extension()) ||
            start.contains(QRegularExpression(QString("(?s)^(?:%1)").arg(format.start))))
            refuse(format.name, format.remedy);
    if (isRawInTiff(input))
        refuse(cameraRaw, developing);
    if (isWfdbData(input))
        refuse(wfdb, fromWfdb);
}

} // namespace phasor
