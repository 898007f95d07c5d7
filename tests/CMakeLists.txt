find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
# Debian's NumPy and SciPy belong to the system interpreter, not to one that is first on PATH.
find_program(PHASOR_PYTHON python3 HINTS /usr/bin REQUIRED)

add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)

# Carries the precompiled header and the main() that all test programs share.
add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC GTest::gmock Qt6::Widgets Qt6::OpenGLWidgets Qt6::Test)
target_include_directories(test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_precompile_headers(test_main PRIVATE ${PHASOR_STANDARD_HEADERS}
    <gtest/gtest.h> <gmock/gmock.h> <QtWidgets> <QTest>)

function(phasor_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
      "PHASOR_SOURCE=${PROJECT_SOURCE_DIR};PHASOR_BUILD=${PROJECT_BINARY_DIR};PHASOR=$<TARGET_FILE:phasor>")
endfunction()

# Builds the sources in FOLDER as one program: app/io gives app_io_tests.
function(phasor_test_program folder)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  if(sources)
    string(MAKE_C_IDENTIFIER "${folder}_tests" name)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_main ${ARGN})
    target_precompile_headers(${name} REUSE_FROM test_main)
    phasor_add_test(${name} ${name})
  endif()
endfunction()

phasor_test_program(gpu Phasor::gpu)
foreach(folder core io image image_filter signal stroke)
  phasor_test_program(app/${folder} phasor_app)
endforeach()
foreach(folder window image signal stroke reset)
  phasor_test_program(ui/${folder} phasor_ui)
  # Windows on one display would take the focus and the clipboard from each other.
  set_tests_properties(ui_${folder}_tests PROPERTIES RESOURCE_LOCK display)
endforeach()

# Qt's plug-ins have to find that test's stand-in for the driver.
set_target_properties(ui_reset_tests PROPERTIES ENABLE_EXPORTS ON)
foreach(queries RANGE 1 6)
  set(name ui_reset_after_${queries}_queries)
  phasor_add_test(${name} env PHASOR_RESET_AFTER=${queries} $<TARGET_FILE:ui_reset_tests>)
  set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  phasor_add_test(cli_${name} ${PHASOR_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${script})
endforeach()

# Each benchmark is one file; they are built on request with the `benchmarks` target.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*_bench.cpp)
foreach(source ${benchmarks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE phasor_ui Qt6::Test)
  add_dependencies(benchmarks ${name})
endforeach()

# Folders with build rules of their own.
file(GLOB rules CONFIGURE_DEPENDS */Rules.cmake)
foreach(rule ${rules})
  include(${rule})
endforeach()
