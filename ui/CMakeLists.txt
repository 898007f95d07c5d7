find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

phasor_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(phasor_ui STATIC ${sources})
set_target_properties(phasor_ui PROPERTIES AUTOMOC ON UNITY_BUILD_MODE GROUP)
target_link_libraries(phasor_ui PUBLIC phasor_app Qt6::Widgets Qt6::OpenGLWidgets
                                       QCustomPlotQt6::QCustomPlotQt6
                                PRIVATE Qt6::Svg Qt6::Multimedia)
# Widgets never compute, so heavier optimisation would only slow the build.
target_compile_options(phasor_ui PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_precompile_headers(phasor_ui PRIVATE ${PHASOR_STANDARD_HEADERS} <Eigen/Core> <QtWidgets> <qcustomplot.h>)
phasor_embed(phasor_ui icons)
phasor_embed(phasor_ui theme)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(phasor_ui phasor_manual PREFIX /phasor/manual BASE ${PROJECT_SOURCE_DIR}
                 FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)

add_executable(phasor main.cpp)
target_link_libraries(phasor PRIVATE phasor_ui)
install(TARGETS phasor COMPONENT application)
