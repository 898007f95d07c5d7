pkg_check_modules(PHASOR_GPU_DEPENDENCIES REQUIRED IMPORTED_TARGET GLOBAL epoxy fftw3 fftw3f)

phasor_sources(sources .)
add_library(phasor_gpu STATIC ${sources})
add_library(Phasor::gpu ALIAS phasor_gpu)
set_target_properties(phasor_gpu PROPERTIES EXPORT_NAME gpu UNITY_BUILD_MODE GROUP)
target_compile_features(phasor_gpu PUBLIC cxx_std_20)
target_include_directories(phasor_gpu PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/phasor>)
target_link_libraries(phasor_gpu PUBLIC Threads::Threads
    PRIVATE Qt6::Gui PkgConfig::PHASOR_GPU_DEPENDENCIES fftw3_threads fftw3f_threads)
target_precompile_headers(phasor_gpu PRIVATE ${PHASOR_STANDARD_HEADERS})

# The shaders go into the archive itself, which gl/shader_source.cpp pulls in by name, so that the
# installed library is one file.
set(shader_root ${PROJECT_SOURCE_DIR}/resources/shaders)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${shader_root} ${shader_root}/*)
list(TRANSFORM shaders REPLACE "(.+)" "<file alias=\"\\1\">${shader_root}/\\1</file>\n")
string(JOIN "" shaders ${shaders})
set(qrc ${CMAKE_CURRENT_BINARY_DIR}/phasor_shaders.qrc)
file(CONFIGURE OUTPUT ${qrc} CONTENT "<RCC><qresource prefix=\"/phasor/shaders\">\n${shaders}</qresource></RCC>\n")
qt_add_resources(embedded ${qrc})
target_sources(phasor_gpu PRIVATE ${embedded})

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Phasor)
file(GLOB public_headers CONFIGURE_DEPENDS *.h)
write_basic_package_version_file(PhasorConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS phasor_gpu EXPORT PhasorTargets ARCHIVE COMPONENT library)
install(EXPORT PhasorTargets NAMESPACE Phasor:: DESTINATION ${package} COMPONENT library)
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/phasor/gpu COMPONENT library)
install(FILES PhasorConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PhasorConfigVersion.cmake
        DESTINATION ${package} COMPONENT library)
