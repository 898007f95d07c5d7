add_library(phasor_gpu INTERFACE)
add_library(Phasor::gpu ALIAS phasor_gpu)
target_include_directories(phasor_gpu INTERFACE ${PROJECT_SOURCE_DIR})
