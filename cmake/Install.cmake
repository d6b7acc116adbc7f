include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS heapcast COMPONENT runtime)
install(DIRECTORY scenarios DESTINATION "${CMAKE_INSTALL_DATADIR}/heapcast" COMPONENT runtime)
install(FILES docs/scenario.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/heapcast" COMPONENT runtime)
install(FILES README.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT runtime)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT runtime)

# The program writes these from its own options.
function(heapcast_install_printed file destination)
  set(path "${PROJECT_BINARY_DIR}/printed/${file}")
  add_custom_command(TARGET heapcast POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/printed"
    COMMAND heapcast ${ARGN} > "${path}")
  install(FILES "${path}" DESTINATION "${destination}" COMPONENT runtime)
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  heapcast_install_printed(heapcast.1 "${CMAKE_INSTALL_MANDIR}/man1" manual)
  heapcast_install_printed(heapcast "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" completion bash)
  heapcast_install_printed(heapcast.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" completion fish)
  heapcast_install_printed(_heapcast "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" completion zsh)
  # Under /usr, Debian's zsh looks only here.
  install(FILES "${PROJECT_BINARY_DIR}/printed/_heapcast"
    DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" COMPONENT runtime)
endif()

set(header_root "${CMAKE_INSTALL_INCLUDEDIR}/heapcast")
foreach(layer sim models tools)
  set_target_properties(heapcast_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS heapcast_${layer} EXPORT heapcast-targets
    ARCHIVE COMPONENT dev
    INCLUDES DESTINATION "${header_root}")
  install(DIRECTORY "${forwarding_root}/${layer}/" DESTINATION "${header_root}" COMPONENT dev)
endforeach()
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION "${header_root}/${folder}" COMPONENT dev)
endforeach()

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/heapcast")
set(version_file "${PROJECT_BINARY_DIR}/heapcast-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMinorVersion)
install(EXPORT heapcast-targets NAMESPACE heapcast:: DESTINATION "${config_folder}" COMPONENT dev)
install(FILES cmake/heapcast-config.cmake "${version_file}" DESTINATION "${config_folder}" COMPONENT dev)

# `cpack` makes two Debian packages: heapcast and heapcast-dev, and a tarball.
set(CPACK_GENERATOR DEB)
if(NOT HEAPCAST_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(cmake/Portable.cmake)
endif()
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/cmake/CPackComponents.cmake")
set(CPACK_PACKAGE_CONTACT "The heapcast project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME heapcast)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "A simulator of HotSpot's garbage collectors.")
set(CPACK_DEBIAN_DEV_DESCRIPTION "The simulator's static libraries, headers and CMake package.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libarchive-dev, libfmt-dev, libyaml-cpp-dev, nlohmann-json3-dev, zlib1g-dev")
include(CPack)
