cmake_minimum_required(VERSION 3.25)
project(Phasor VERSION 0.1.0 DESCRIPTION "Interactive spectral analysis" LANGUAGES C CXX)

option(PHASOR_BUILD_TESTS "Build the tests and benchmarks" ON)
option(PHASOR_WERROR "Treat compiler warnings as errors" OFF)
set(PHASOR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(scripts/cmake/Toolchain.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGL OpenGLWidgets Svg Multimedia)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(gpu)
add_subdirectory(app)
add_subdirectory(ui)
include(scripts/cmake/Packaging.cmake)

if(PHASOR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
