# A project of its own, as it needs Clang and only the readers. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.25)
project(PhasorFuzzers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)

find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(PkgConfig REQUIRED)

set(sanitizers address,undefined,float-cast-overflow)
add_compile_options(-O1 -gline-tables-only -ffunction-sections -D_GLIBCXX_ASSERTIONS
                    -DPHASOR_VERSION="fuzz" -fsanitize=fuzzer-no-link,${sanitizers}
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,${sanitizers})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     ${root}/app/data/*.cpp ${root}/app/report/*.cpp ${root}/app/formats/*.cpp)
add_library(phasor_app STATIC ${sources} ${root}/gpu/parallel.cpp ${root}/gpu/platform/memory.cpp)
target_include_directories(phasor_app PUBLIC ${root})
target_link_libraries(phasor_app PUBLIC Qt6::Gui Qt6::Svg Eigen3::Eigen)
include(${root}/app/formats/Libraries.cmake)

foreach(name table strokes binary)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE phasor_app)
endforeach()
