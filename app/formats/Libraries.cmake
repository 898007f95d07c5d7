# The libraries behind the readers, the writers and playback.
pkg_check_modules(FileFormats REQUIRED IMPORTED_TARGET
                  sndfile libtiff-4 libpng libjpeg libwebp libwebpmux lcms2 libxxhash
                  libarchive exiv2 pugixml soxr taglib zlib)
find_library(UNISTRING unistring REQUIRED)
find_package(FastFloat REQUIRED)
find_package(GIF 5.1 REQUIRED)

# These bring dozens of others, so they are not linked but loaded when a file needs them.
foreach(package hdf5 matio cfitsio libheif libavformat)
  pkg_check_modules(Lazy_${package} REQUIRED ${package})
  string(REGEX REPLACE "^lib" "" name ${package})
  find_library(LAZY_${name} ${name} HINTS ${Lazy_${package}_LIBRARY_DIRS} REQUIRED)
  file(REAL_PATH ${LAZY_${name}} file)
  string(REGEX MATCH "lib[^/]*\\.so\\.[0-9]+" soname ${file})
  string(TOUPPER ${name} name)
  target_compile_definitions(phasor_app PRIVATE PHASOR_LIBRARY_${name}="${soname}")
  target_include_directories(phasor_app SYSTEM PRIVATE ${Lazy_${package}_INCLUDE_DIRS})
endforeach()

target_link_libraries(phasor_app PRIVATE PkgConfig::FileFormats FastFloat::fast_float GIF::GIF ${UNISTRING})
