cmake_minimum_required(VERSION 3.25)
project(PhasorExample LANGUAGES CXX)

find_package(Phasor REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Phasor::gpu)

add_executable(own_context own_context.cpp)
target_link_libraries(own_context PRIVATE Phasor::gpu epoxy)
