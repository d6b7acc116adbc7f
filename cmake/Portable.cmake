# The same program, linked statically, for a tarball that runs on any Linux of this processor.
set(portable_libraries "")
foreach(name boost_program_options yaml-cpp archive nettle lzma zstd lz4 bz2 z)
  find_library(HEAPCAST_STATIC_${name} lib${name}.a)
  mark_as_advanced(HEAPCAST_STATIC_${name})
  if(NOT HEAPCAST_STATIC_${name})
    message(STATUS "lib${name}.a was not found, so cpack makes no tarball; `tools/setup package` installs it")
    return()
  endif()
  list(APPEND portable_libraries "${HEAPCAST_STATIC_${name}}")
endforeach()

add_executable(heapcast_portable cmake/portable_fmt.cpp $<TARGET_OBJECTS:heapcast_cli> ${tool_objects})
heapcast_set_options(heapcast_portable)
set_target_properties(heapcast_portable PROPERTIES
  OUTPUT_NAME heapcast RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/portable")
target_compile_options(heapcast_portable PRIVATE -fno-inline -O0)
add_dependencies(heapcast_portable heapcast)
target_link_libraries(heapcast_portable PRIVATE -static fmt::fmt-header-only
  $<TARGET_FILE:heapcast_models> $<TARGET_FILE:heapcast_sim> ${portable_libraries} Threads::Threads)
install(TARGETS heapcast_portable DESTINATION . COMPONENT portable EXCLUDE_FROM_ALL)
install(FILES README.md LICENSE DESTINATION . COMPONENT portable EXCLUDE_FROM_ALL)
install(DIRECTORY docs examples DESTINATION . COMPONENT portable EXCLUDE_FROM_ALL)
list(APPEND CPACK_GENERATOR TGZ)
