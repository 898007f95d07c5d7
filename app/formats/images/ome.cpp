#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/images/stack_description.h"

#include <QFileInfo>

#include <pugixml.hpp>
#include <sstream>

namespace phasor {
namespace {

std::vector<pugi::xml_node> elementsNamed(pugi::xml_node parent, const std::string& name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xpath_node& one :
         parent.select_nodes((".//*[local-name()='" + name + "']").c_str()))
        found.push_back(one.node());
    return found;
}

/// A length or a time, with its unit.
std::pair<double, QString> quantityOf(pugi::xml_node pixels, const std::string& name,
                                      const char* usualUnit) {
    return {std::max(0.0, parseNumber(pixels.attribute(name.c_str()).value()).value_or(0)),
            unitSymbol(pixels.attribute((name + "Unit").c_str()).as_string(usualUnit))};
}

std::optional<PixelSize> pixelSizeOf(pugi::xml_node pixels) {
    const auto [x, unit] = quantityOf(pixels, "PhysicalSizeX", "µm");
    const auto inUnit = [&, &unit = unit](const char* name) {
        const auto [size, own] = quantityOf(pixels, name, "µm");
        return own == unit             ? size
               : sizeIn("m", unit) > 0 ? toDigits(size * sizeIn("m", own) / sizeIn("m", unit), 14)
                                       : 0;
    };
    const double y = inUnit("PhysicalSizeY");
    return x > 0 ? std::optional(PixelSize{x, y > 0 ? y : x, inUnit("PhysicalSizeZ"), unit})
                 : std::nullopt;
}

/// The fastest first.
std::vector<StackAxis> statedAxes(pugi::xml_node pixels) {
    std::vector<StackAxis> axes;
    const std::vector<pugi::xml_node> channels = elementsNamed(pixels, "Channel");
    for (const char name :
         std::string_view(pixels.attribute("DimensionOrder").as_string("XYZCT"))) {
        StackAxis axis{
            name, std::max(1, pixels.attribute((std::string("Size") + name).c_str()).as_int())};
        if (name != 'C')
            std::tie(axis.step, axis.unit) = name == 'T'
                                                 ? quantityOf(pixels, "TimeIncrement", "s")
                                                 : quantityOf(pixels, "PhysicalSizeZ", "µm");
        else if (!channels.empty())
            axis.size = std::max(
                1, axis.size / std::max(1, channels[0].attribute("SamplesPerPixel").as_int()));
        for (std::size_t i = 0;
             name == 'C' && std::ssize(channels) == axis.size && i < channels.size(); ++i)
            axis.labels << channels[i].attribute("Name").as_string(
                channels[i].attribute("Fluor").value());
        if (std::string_view("ZCT").find(name) != std::string_view::npos && axes.size() < 3)
            axes.push_back(axis);
    }
    return axes;
}

bool isInThisFile(pugi::xml_node tiffData, const pugi::xml_document& document) {
    const std::string_view file = tiffData.first_child().text().get();
    const std::string_view own = document.document_element().attribute("UUID").value();
    return file.empty() || own.empty() || file == own;
}

using Coordinates = std::array<int, 3>;

/// Where each of this file's pages lies along the axes. Other files may hold the other planes.
std::map<int, Coordinates> placesOfPages(pugi::xml_node pixels, const std::vector<StackAxis>& axes,
                                         int pages, const pugi::xml_document& document) {
    std::map<int, Coordinates> places;
    std::vector<pugi::xml_node> runs = elementsNamed(pixels, "TiffData");
    runs.resize(std::max<std::size_t>(runs.size(), 1));
    for (const pugi::xml_node run : runs) {
        Coordinates place{};
        for (std::size_t i = 0; i < axes.size(); ++i)
            place[i] =
                std::clamp(run.attribute((std::string("First") + axes[i].name).c_str()).as_int(), 0,
                           axes[i].size - 1);
        int count = run.attribute("PlaneCount").as_int(run.attribute("IFD").empty() ? pages : 1);
        for (int page = run.attribute("IFD").as_int();
             isInThisFile(run, document) && page >= 0 && page < pages && count > 0 &&
             places.emplace(page, place).second;
             ++page, --count) {
            std::size_t axis = 0;
            for (; axis < axes.size() && ++place[axis] == axes[axis].size; ++axis)
                place[axis] = 0;
            count = axis == axes.size() ? 1 : count;
        }
    }
    return places;
}

/// The axes that the pages do run along, the slowest first. None if they form no grid.
std::optional<std::vector<StackAxis>> axesOfPages(const std::vector<StackAxis>& stated,
                                                  const std::map<int, Coordinates>& places) {
    std::vector<Coordinates> all;
    all.reserve(places.size());
    for (const auto& [page, place] : places)
        all.push_back(place);
    std::map<std::size_t, StackAxis, std::greater<>> byStride;
    std::size_t product = 1;
    for (std::size_t i = 0; i < stated.size() && !all.empty(); ++i) {
        const std::size_t stride =
            std::ranges::find_if(all,
                                 [&](const Coordinates& place) { return place[i] != all[0][i]; }) -
            all.begin();
        StackAxis axis = stated[i];
        axis.size = (*std::ranges::max_element(
                        all, [i](const auto& a, const auto& b) { return a[i] < b[i]; }))[i] -
                    all[0][i] + 1;
        axis.labels = axis.labels.mid(all[0][i], axis.size);
        for (std::size_t page = 0; page < all.size(); ++page)
            if (all[page][i] - all[0][i] != static_cast<int>(page / stride % axis.size))
                return std::nullopt;
        product *= axis.size;
        if (axis.size > 1)
            byStride[stride] = axis;
    }
    std::vector<StackAxis> axes;
    axes.reserve(byStride.size());
    for (const auto& [stride, axis] : byStride)
        axes.push_back(axis);
    return product == all.size() ? std::optional(axes) : std::nullopt;
}

void stripPersonal(const pugi::xml_document& document) {
    for (const char* name :
         {"Experimenter", "ExperimenterGroup", "Experiment", "Project", "Dataset", "Plate",
          "Screen", "StructuredAnnotations", "AcquisitionDate", "Description", "StageLabel",
          "RightsHolder", "ExperimenterRef", "ExperimenterGroupRef", "ExperimentRef",
          "AnnotationRef"})
        while (const pugi::xml_node element =
                   document.select_node(("//*[local-name()='" + std::string(name) + "']").c_str())
                       .node())
            element.parent().remove_child(element);
    for (const pugi::xpath_node& one : document.select_nodes(
             "//@SerialNumber | //@LotNumber | //@Creator | //*[local-name()='Image']/@Name"))
        one.parent().remove_attribute(one.attribute());
}

} // namespace

StackDescription readOme(const QByteArray& xml, int pages, Progress& progress) {
    pugi::xml_document document;
    document.load_buffer(xml.constData(), xml.size());
    const std::vector<pugi::xml_node> images = elementsNamed(document, "Pixels");
    if (images.empty())
        return {};
    const std::vector<StackAxis> stated = statedAxes(images[0]);
    const auto axes = axesOfPages(stated, placesOfPages(images[0], stated, pages, document));
    if (!axes && pages > 1)
        progress.warn("its pages lie in no regular order along its axes, so each stands by itself");
    StackDescription stack{pixelSizeOf(images[0]), axes.value_or(std::vector<StackAxis>())};
    stack.statesScale = stack.pixelSize.has_value();
    if (stack.axes.empty() && pages > 1)
        stack.axes = {{'S', pages}};
    return stack;
}

QByteArray correctedOme(const QByteArray& xml, const Image& result, const Output& output) {
    pugi::xml_document document;
    document.load_buffer(xml.constData(), xml.size(),
                         pugi::parse_full | pugi::parse_ws_pcdata_single);
    bool changed = output.options.stripsPersonal;
    const auto set = [&](pugi::xml_node element, const char* name, const QString& value) {
        pugi::xml_attribute attribute = element.attribute(name).empty()
                                            ? element.append_attribute(name)
                                            : element.attribute(name);
        changed |= value != attribute.value() && attribute.set_value(value.toUtf8().constData());
    };
    const auto& before = output.before<Image>();
    for (pugi::xml_node pixels : elementsNamed(document, "Pixels")) {
        if (pixels.attribute("SizeX").as_int() != before.width ||
            pixels.attribute("SizeY").as_int() != before.height)
            continue;
        set(pixels, "SizeX", QString::number(result.width));
        set(pixels, "SizeY", QString::number(result.height));
        if (result.type != before.type) {
            set(pixels, "Type",
                QString(numpyName(result.type))
                    .replace("float32", "float")
                    .replace("float64", "double"));
            pixels.remove_attribute("SignificantBits");
        }
        if (const auto& size = result.pixelSize; size && output.isRecalibrated()) {
            set(pixels, "PhysicalSizeX", exactNumber(size->x));
            set(pixels, "PhysicalSizeY", exactNumber(size->y));
            for (const char* name : {"PhysicalSizeXUnit", "PhysicalSizeYUnit"})
                set(pixels, name, size->unit == "inch" ? "in" : size->unit);
        }
    }
    // Readers would otherwise fetch the planes from the source.
    for (const pugi::xml_node run : elementsNamed(document, "TiffData"))
        if (!run.first_child().attribute("FileName").empty() && isInThisFile(run, document))
            set(run.first_child(), "FileName", QFileInfo(output.path).fileName());
    if (output.options.stripsPersonal)
        stripPersonal(document);
    std::ostringstream text;
    document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    return changed ? QByteArray::fromStdString(text.str()) : xml;
}

} // namespace phasor
