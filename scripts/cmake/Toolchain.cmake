# Warnings, sanitizers, the compiler cache, and helpers that every target uses.

if(MSVC)
  add_compile_options(/W3 /utf-8 $<$<BOOL:${PHASOR_WERROR}>:/WX>)
else()
  # Designated initialisers leave members at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${PHASOR_WERROR}>:-Werror>)
endif()
if(CMAKE_UNITY_BUILD)
  # GCC takes the sources that a unity file includes for headers.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

if(PHASOR_SANITIZE)
  add_compile_options(-fsanitize=${PHASOR_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${PHASOR_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # The base folder lets checkouts share entries; the sloppiness lets precompiled headers be cached.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_DEPEND=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD AND LINUX)
  add_link_options(-fuse-ld=mold)
endif()

set(PHASOR_STANDARD_HEADERS
    <algorithm> <array> <chrono> <cmath> <complex> <filesystem> <functional> <future> <map> <memory>
    <numbers> <numeric> <optional> <random> <span> <string> <thread> <variant> <vector>)

# Sets VARIABLE to every source and header below the given folders. With CMAKE_UNITY_BUILD, which
# makes a first build several times quicker, each folder is one translation unit.
function(phasor_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
  foreach(source ${found})
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Embeds the files below resources/FOLDER in TARGET, as ":/phasor/FOLDER/...".
function(phasor_embed target folder)
  set(root ${PROJECT_SOURCE_DIR}/resources)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/${folder}/*)
  if(files)
    string(MAKE_C_IDENTIFIER "phasor_${folder}" name)
    qt_add_resources(${target} ${name} PREFIX /phasor BASE ${root} FILES ${files})
  endif()
endfunction()
