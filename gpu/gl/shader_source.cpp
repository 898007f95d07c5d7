#include "gpu/gl/shader_source.h"

#include "gpu/error.h"

#include <QFile>

#include <array>
#include <charconv>
#include <set>
#include <sstream>

// The macro only works outside a namespace.
static bool registerShaders() {
    Q_INIT_RESOURCE(phasor_shaders);
    return true;
}

namespace phasor::gpu::gl {
namespace {

template <typename Real>
std::string scientific(Real value) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific);
    return {text.data(), written.ptr};
}

void expandIncludes(const std::string& text, std::set<std::string>& seen, std::string& result) {
    constexpr std::string_view directive = "#include \"";
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(directive)) {
            result.append(line).append("\n");
            continue;
        }
        const std::string name = line.substr(directive.size(), line.rfind('"') - directive.size());
        if (seen.insert(name).second)
            expandIncludes(shaderFile(name), seen, result);
    }
}

} // namespace

std::string defineLines(const Defines& defines) {
    std::string lines;
    for (const Define& define : defines)
        lines += "#define " + define.name + " " + define.value + "\n";
    return lines;
}

std::string literal(float value) {
    return scientific(value);
}

std::string literal(double value) {
    return scientific(value) + "lf";
}

std::string shaderFile(const std::string& name) {
    [[maybe_unused]] static const bool registered = registerShaders();
    QFile file(":/phasor/shaders/" + QString::fromStdString(name));
    if (!file.open(QIODevice::ReadOnly))
        throw InvalidArgument("there is no shader named " + name);
    return file.readAll().toStdString();
}

std::string composeShader(int version, const Defines& defines, const std::string& text) {
    std::string result = "#version " + std::to_string(version) + " core\n" + defineLines(defines);
    std::set<std::string> seen;
    expandIncludes(text, seen, result);
    return result;
}

} // namespace phasor::gpu::gl
