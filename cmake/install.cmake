# What `cmake --install` and the Debian package hold. The data is inside the program.
include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/muster)

add_custom_command(
  OUTPUT muster.1 muster.bash
  COMMAND muster --manual > muster.1
  COMMAND muster --completion > muster.bash
  DEPENDS muster)
add_custom_target(manual ALL DEPENDS muster.1 muster.bash)

install(TARGETS muster)
install(FILES ${PROJECT_BINARY_DIR}/muster.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/muster.bash RENAME muster
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md DESTINATION ${docs})
install(DIRECTORY docs examples DESTINATION ${docs})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME muster)
set(CPACK_PACKAGE_CONTACT "The Muster developers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Muster plays whole battles of Flintloque and Basic Baroque by the thousand,
to tell a designer whether two forces are evenly matched, what each troop is
worth, and how sure it is.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # the dependencies are read off the program itself
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils) # with which `serve` opens a browser
if(MUSTER_MPI)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", openmpi-bin")
endif()
include(CPack)
