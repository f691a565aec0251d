# What `cmake --install` installs, and the Debian package of the same files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/vivace)
install(TARGETS vivace EXPORT vivace-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/vivace TYPE INCLUDE PATTERN detail EXCLUDE)
install(EXPORT vivace-targets NAMESPACE vivace:: DESTINATION ${package_directory})
# Nearly every program for an earlier release still builds, so no version is turned away.
write_basic_package_version_file(vivace-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/vivace-config.cmake.in vivace-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vivace-config.cmake cmake/Dependencies.cmake
        ${PROJECT_BINARY_DIR}/vivace-config-version.cmake DESTINATION ${package_directory})

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(VIVACE_BUILD_SAT)
  string(APPEND pkgconfig_optional " -lcadical")
endif()
if(VIVACE_JIT)
  string(APPEND pkgconfig_optional " -lasmjit")
endif()
if(VIVACE_THREADS)
  string(APPEND pkgconfig_optional " -ltbb")
endif()
configure_file(cmake/vivace.pc.in vivace.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vivace.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
vivace_install_notices(${CMAKE_INSTALL_DOCDIR}/bundled libcli11-dev libboost-dev)

if(VIVACE_BUILD_COMMAND)
  set(manual ${PROJECT_BINARY_DIR}/apps/cli)
  install(TARGETS vivace_command)
  if(TARGET vivace_mpi)
    install(TARGETS vivace_mpi COMPONENT mpi)
  endif()
  install(FILES ${manual}/vivace.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${manual}/vivace.bash RENAME vivace
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${manual}/vivace.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

set(CPACK_GENERATOR DEB)
# Without vivace-mpi, which is tied to the MPI that built it.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} vivace Unspecified /)
set(CPACK_PACKAGE_CONTACT "The Vivace authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The vivace command, and the C++20 library with its headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The command runs without these; programs that link the library need them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libabsl-dev, libasmjit-dev, libcadical-dev, libfmt-dev, libgif-dev, libgmp-dev, libmd-dev, libpng-dev, libtbb-dev, zlib1g-dev")
include(CPack)
