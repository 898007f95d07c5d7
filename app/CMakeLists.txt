find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(CLI11 REQUIRED)

phasor_sources(sources .)
add_library(phasor_app STATIC ${sources})
set_target_properties(phasor_app PROPERTIES AUTOMOC ON UNITY_BUILD_MODE GROUP)
target_link_libraries(phasor_app PUBLIC Phasor::gpu Qt6::Gui Eigen3::Eigen
                                 PRIVATE Qt6::Svg CLI11::CLI11 PkgConfig::PHASOR_GPU_DEPENDENCIES)
target_precompile_headers(phasor_app PRIVATE ${PHASOR_STANDARD_HEADERS}
    <Eigen/Core> <QCoreApplication> <QFile> <QFileInfo> <QImage> <QJsonArray> <QJsonObject>)
set_source_files_properties(data/version.cpp PROPERTIES
    COMPILE_DEFINITIONS PHASOR_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
phasor_embed(phasor_app colormaps)
phasor_embed(phasor_app denoise)
phasor_embed(phasor_app examples)

include(formats/Libraries.cmake)
