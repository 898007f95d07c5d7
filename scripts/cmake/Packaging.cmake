# What is installed beside the program, and the Debian package that `cpack` makes of it.

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(data ${CMAKE_INSTALL_DATADIR})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME application)
install(FILES ${desktop}/org.phasor.Phasor.desktop DESTINATION ${data}/applications)
install(FILES ${desktop}/org.phasor.Phasor.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${desktop}/org.phasor.Phasor.xml DESTINATION ${data}/mime/packages)
install(FILES resources/icons/phasor.svg DESTINATION ${data}/icons/hicolor/scalable/apps
        RENAME org.phasor.Phasor.svg)
install(FILES ${desktop}/phasor.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md DESTINATION ${data}/doc/phasor)
install(DIRECTORY docs DESTINATION ${data}/doc/phasor)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Phasor;application;/")
set(CPACK_PACKAGE_NAME phasor)
set(CPACK_PACKAGE_CONTACT "The Phasor maintainers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Shows the spectrum of a picture, a signal or a pen stroke, and filters it live.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-image-formats-plugins, libegl1, libgl1, fonts-dejavu-core, \
libavformat59, libcfitsio10, libhdf5-103-1, libheif1, libmatio11")
include(CPack)
