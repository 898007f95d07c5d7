# A project of its own, as it needs Clang and only the readers. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.25)
project(PhasorFuzzers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)

find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Colour REQUIRED IMPORTED_TARGET lcms2)

set(sanitizers address,undefined,float-cast-overflow)
add_compile_options(-O1 -gline-tables-only -ffunction-sections -D_GLIBCXX_ASSERTIONS
                    -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,${sanitizers})

# Each group compiles as one unit, which saves most of the time.
function(add_group name)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(readers PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

add_library(readers STATIC)
set_target_properties(readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(readers PUBLIC ${root})
target_link_libraries(readers PUBLIC Qt6::Gui PkgConfig::Colour)
add_group(data app/data/[finps]*.cpp gpu/parallel.cpp)
add_group(tables app/io/tables/*.cpp)
add_group(strokes app/io/strokes/*_reader.cpp app/io/strokes/svg_path.cpp
          app/io/strokes/svg_style.cpp app/io/strokes/number_scanner.cpp
          app/io/strokes/recording.cpp app/io/strokes/xml_tree.cpp app/io/text/*.cpp)
add_group(binary app/io/arrays/npy_file.cpp app/io/arrays/npy_reader.cpp app/io/signals/[cers]*.cpp
          app/io/images/calibration.cpp app/io/images/exif.cpp app/io/images/fitting.cpp
          app/io/images/pixels.cpp app/io/images/pnm.cpp)
add_group(common app/io/atomic_file.cpp app/io/format_detection.cpp app/io/input.cpp
          app/io/json_text.cpp app/io/limits.cpp app/io/read_options.cpp gpu/platform/memory.cpp)

foreach(name table strokes binary)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE readers)
endforeach()
