# What `cmake --install` and CPack deliver. Each component is a Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The public headers, and the internal ones that they include. The installed copies include each
# other as "loyd/engine/...", so that they claim no name but loyd/ among the system's headers.
file(GLOB waiting CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools/api/loyd/*.hpp)
set(reached "")
while(waiting)
  list(POP_FRONT waiting name)
  set(header ${PROJECT_SOURCE_DIR}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} included REGEX "^#include \"")
  list(TRANSFORM included REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(REMOVE_ITEM included ${reached})
  list(APPEND reached ${included})
  list(APPEND waiting ${included})

  file(READ ${header} text)
  string(REPLACE "#include \"" "#include \"loyd/" text "${text}")
  string(REPLACE "tools/api/loyd/" "" name ${name})
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/headers/${name} "${text}")
  cmake_path(GET name PARENT_PATH folder)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/headers/${name}
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/loyd/${folder} COMPONENT library)
endwhile()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/loyd)
set_target_properties(loyd_library PROPERTIES EXPORT_NAME loyd)
install(TARGETS loyd_library loyd_solver loyd_heuristics loyd_pdb loyd_engine EXPORT loyd_targets
  ARCHIVE COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT loyd_targets NAMESPACE loyd:: FILE loyd-targets.cmake
  DESTINATION ${package_dir} COMPONENT library)
write_basic_package_version_file(loyd-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES loyd-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/loyd-config-version.cmake
  DESTINATION ${package_dir} COMPONENT library)

if(NOT TARGET loyd)
  return()
endif()

add_custom_command(OUTPUT loyd.1
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual $<TARGET_FILE:loyd> loyd.1
  DEPENDS loyd manual manual.awk)
add_custom_target(loyd_manual ALL DEPENDS loyd.1)
install(TARGETS loyd RUNTIME COMPONENT program)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/loyd.1
  DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES completion.bash RENAME loyd
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/tools/examples
  TYPE DOC COMPONENT program)
if(TARGET loyd-mpi)
  install(TARGETS loyd-mpi RUNTIME COMPONENT mpi)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loyd developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME loyd)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "loyd finds provably shortest solutions to sliding-tile and twisty puzzles.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libloyd-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libtbb-dev, libfmt-dev, libxxhash-dev, libnauty2-dev, pkg-config")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++20 library of loyd, with its CMake package.")
set(CPACK_DEBIAN_MPI_PACKAGE_NAME loyd-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_MPI_DESCRIPTION "loyd's solve command, on the ranks of an MPI job.")
include(CPack)
