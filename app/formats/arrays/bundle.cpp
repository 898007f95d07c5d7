#include "app/formats/arrays/bundle.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/archive.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/tables/names.h"

#include <QRegularExpression>

#include <numeric>

namespace phasor {
namespace {

const QRegularExpression divider("[/.]");

QString leafOf(const QString& name) {
    return name.mid(name.lastIndexOf(divider) + 1);
}
QString parentOf(const QString& name) {
    return name.left(name.lastIndexOf(divider) + 1);
}

bool isNamedAsTimes(const StoredArray& array) {
    return plainWords(leafOf(array.name))
        .contains(compiled("^(t|tt|times?|time ?stamps?|time (s|sec|vector|axis))$"));
}

std::vector<double> valuesOf(const StoredArray& array) {
    std::vector<double> values(static_cast<std::size_t>(array.size()));
    array.load()->file.gather(0, 1, values);
    return values;
}

/// A number that may say how fast an array was sampled.
struct Clue {
    QString name;
    double rate = 0;
    std::pair<int, qsizetype> weight; ///< by its name, and then by how near it lies
};

Clue clueFrom(const QString& name, double value, const QString& array) {
    const QString words = plainWords(leafOf(name)).remove(' ');
    const bool isRate = words.contains(
        compiled("^(fs|sr|sfreq|srate|fsample|fsamp|samp(le|ling)?(rate|freq|frequency))(hz)?$"));
    const bool isStep = words.contains(compiled(
        "^(dt|deltat|xspacing|xincrement|wfincrement|timestep|samp(le|ling)(interval|period))$"));
    // What lies in another group is about other data, unless the file has a group for settings.
    const bool isNear =
        (array + '/').startsWith(parentOf(name)) || parentOf(name).startsWith(parentOf(array));
    const int strength = !(value > 0 && std::isfinite(value)) || !isNear ? 0
                         : isRate || isStep                              ? 2
                         : words == "rate"                               ? 1
                                                                         : 0;
    const auto shared =
        std::mismatch(name.begin(), name.end(), array.begin(), array.end()).first - name.begin();
    return {name,
            isStep ? toDigits(1 / value, 14) : value,
            {strength, name.left(shared + 1).count(divider)}};
}

std::optional<Clue> rateBeside(const StoredArray& chosen, const std::vector<StoredArray>& arrays,
                               const QVariantMap& notes) {
    std::vector<Clue> clues{{}};
    const auto add = [&](const QString& owner, const QVariantMap& attributes) {
        for (const auto& [name, value] : attributes.asKeyValueRange())
            clues.push_back(clueFrom(owner + name, value.toDouble(), chosen.name));
    };
    add(chosen.name + '/', chosen.attributes);
    add({}, notes);
    for (const StoredArray& array : arrays)
        if (array.size() == 1 && clueFrom(array.name, 1, chosen.name).weight.first > 0)
            clues.push_back(clueFrom(array.name, valuesOf(array)[0], chosen.name));
        else if (array.size() == 1)
            add(array.name + '/', array.attributes);
    const Clue& best = *std::ranges::max_element(clues, {}, &Clue::weight);
    const bool isContested = std::ranges::any_of(clues, [&](const Clue& other) {
        return other.weight == best.weight && std::abs(other.rate / best.rate - 1) > 1e-6;
    });
    return best.weight.first > 0 && !isContested ? std::optional(best) : std::nullopt;
}

/// The first of these attributes that the array has.
QVariant attributeOf(const StoredArray& array, const QStringList& names) {
    for (const auto& [name, value] : array.attributes.asKeyValueRange())
        if (names.contains(name, Qt::CaseInsensitive))
            return value;
    return {};
}

QString unitOf(const StoredArray& array) {
    return unitSymbol(attributeOf(array, {"units", "unit", "yunits", "unit_string"}).toString());
}

void takeTimes(const StoredArray& chosen, const std::vector<StoredArray>& arrays,
               ArrayContext& context, const ReadOptions& options, Progress& progress) {
    const auto length = static_cast<double>(std::ranges::max(chosen.shape));
    for (const StoredArray& array : arrays) {
        if (&array == &chosen || !isNamedAsTimes(array) ||
            parentOf(array.name) != parentOf(chosen.name) || array.size() != length)
            continue;
        std::vector<double> times = valuesOf(array);
        if (!std::ranges::is_sorted(times) || !(times.back() > times.front()))
            continue;
        const QString unit = unitOf(array).section(' ', 0, 0); // netCDF adds "since" and a date.
        context = {context.name, std::move(times), knownUnit(unit) ? unitSymbol(unit) : QString(),
                   true};
        if (options.axisUnit.isEmpty())
            progress.assume(
                "axis_unit",
                Text::tr("'%1' gives the times, in %2", array.name, knownUnit(unit) ? unit : "s"),
                knownUnit(unit) ? QString() : Text::tr("if that is wrong, give --axis-unit"));
    }
}

/// With netCDF's and NWB's scale, offset and mark for no value applied.
std::shared_ptr<const LoadedArray> loadScaled(const StoredArray& array) {
    const QVariant scale = attributeOf(array, {"scale_factor", "conversion"});
    const double offset = attributeOf(array, {"add_offset"}).toDouble();
    const QVariant fill = attributeOf(array, {"_FillValue", "missing_value"});
    auto loaded = array.load();
    if ((!scale.isValid() && offset == 0 && !fill.isValid()) || loaded->file.isComplex())
        return loaded;
    checkFreeMemory(16 * array.size());
    QByteArray bytes(static_cast<qsizetype>(8 * array.size()), 0);
    const std::span values(reinterpret_cast<double*>(bytes.data()), loaded->file.numberCount());
    loaded->file.gather(0, 1, values);
    const double factor = scale.toDouble() != 0 ? scale.toDouble() : 1;
    const double missing = fill.isValid() ? fill.toDouble() : NAN;
    for (double& value : values)
        value = value == missing ? NAN : value * factor + offset;
    return std::make_shared<LoadedArray>(bytes, "=f8", array.shape, loaded->file.isFortranOrder());
}

Data readNpz(const Input& input, const ReadOptions& options, Progress& progress) {
    const Archive archive(input, progress);
    std::vector<StoredArray> arrays;
    for (const Archive::Member& member : archive.members()) {
        const QByteArray content = archive.content(member.name);
        try {
            auto loaded = std::make_shared<const LoadedArray>(content);
            arrays.push_back({member.name.chopped(member.name.endsWith(".npy") ? 4 : 0),
                              loaded->file.shape(), [loaded] { return loaded; }});
        } catch (const Error&) { // Text and Python's objects are no data.
        }
    }
    return readBundle(arrays, {}, options, progress);
}

} // namespace

double StoredArray::size() const {
    return std::accumulate(shape.begin(), shape.end(), 1.0, [](double product, std::size_t side) {
        return product * static_cast<double>(side);
    });
}

Data readBundle(const std::vector<StoredArray>& arrays, const QVariantMap& notes,
                const ReadOptions& options, Progress& progress) {
    std::vector<Dataset> datasets;
    std::vector<const StoredArray*> offered;
    for (const StoredArray& array : arrays)
        if (array.size() > 1) {
            // MATLAB keeps its own things under "#refs#".
            const bool isAside = array.name.contains(compiled("(?i)^#|preview|thumbnail"));
            datasets.push_back({array.name, isAside                 ? 1 - 1 / array.size()
                                            : isNamedAsTimes(array) ? 1 + array.size() / 4
                                                                    : array.size()});
            offered.push_back(&array);
        }
    const StoredArray& chosen = *offered[pickDataset(datasets, options, progress)];
    checkSampleCount(chosen.size());
    std::vector<std::size_t> sides = chosen.shape;
    std::erase(sides, 1);
    const std::optional<Clue> clue = rateBeside(chosen, arrays, notes);
    // A few hundred long rows or columns are channels.
    const std::size_t shorter = std::ranges::min(sides);
    ArrayContext context{leafOf(chosen.name)};
    context.isSignal = sides.size() == 1 || (sides.size() == 2 && shorter <= 512 &&
                                             std::ranges::max(sides) >= shorter * (clue ? 4 : 32));
    if (sides.size() <= 2 && !clue && !options.rate &&
        std::ranges::max(sides) > 2 * shorter * (sides.size() - 1))
        takeTimes(chosen, arrays, context, options, progress);

    Data data = dataFromArray(loadScaled(chosen)->file, context, options, progress);
    if (auto* image = std::get_if<Image>(&data)) {
        image->valueUnit = unitOf(chosen);
        const QVariantList sizes = attributeOf(chosen, {"element_size_um"}).toList();
        if (sizes.size() >= 2)
            image->pixelSize = pixelSizeInMetres(1e-6 * sizes.last().toDouble(),
                                                 1e-6 * sizes[sizes.size() - 2].toDouble(),
                                                 sizes.size() > 2 ? 1e-6 * sizes[0].toDouble() : 0);
    } else if (auto* signal = std::get_if<Signal>(&data)) {
        for (Channel& channel : signal->channels)
            channel.unit = unitOf(chosen);
        if (clue && !signal->rate && !options.rate) {
            signal->rate = clue->rate;
            progress.assume("rate", Text::tr("'%1' gives the sample rate", clue->name),
                            clue->weight.first > 1 ? QString()
                                                   : Text::tr("if that is wrong, give --rate"));
        }
    }
    return data;
}

Metadata describeBundle(const Input& /*input*/) {
    return {.others = {Text::tr("other variables and attributes")}};
}

extern const Format npzFormat{
    PHASOR_LABEL("NumPy archive"),
    "npz",
    0,
    bySignature<[](const Input& in) { return isZipWith(in, ".npyPK") && in.extension() != "zip"; }>,
    readNpz,
    nullptr,
    "",
    0,
    describing<describeBundle>};

} // namespace phasor
