# The libraries behind the readers and writers.
pkg_check_modules(FileFormats REQUIRED IMPORTED_TARGET
                  sndfile libtiff-4 libpng libjpeg libwebp libwebpmux lcms2 libxxhash)
find_package(FastFloat REQUIRED)
target_link_libraries(phasor_app PRIVATE PkgConfig::FileFormats FastFloat::fast_float)
