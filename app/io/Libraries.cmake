# The libraries behind the readers and writers.
pkg_check_modules(FileFormats REQUIRED IMPORTED_TARGET sndfile libtiff-4 libpng libjpeg)
target_link_libraries(phasor_app PRIVATE PkgConfig::FileFormats)
