# Builds scenarios/*.yaml into the library, so that `heapcast init` works wherever the program is.
file(GLOB scenario_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenarios/*.yaml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenario_files})

set(entries "")
foreach(path IN LISTS scenario_files)
  get_filename_component(name "${path}" NAME_WLE)
  file(READ "${path}" text)
  string(APPEND entries "{\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()

set(generated "${PROJECT_BINARY_DIR}/generated")
file(WRITE "${generated}/shipped_scenarios.new" "${entries}")
file(COPY_FILE "${generated}/shipped_scenarios.new" "${generated}/shipped_scenarios.inc" ONLY_IF_DIFFERENT)
set_source_files_properties(tools/formats/scenario/shipped.cpp PROPERTIES INCLUDE_DIRECTORIES "${generated}")
