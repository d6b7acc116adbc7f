# Builds scenarios/ into the library, so that `heapcast init` works wherever the program is.
set(generated "${PROJECT_BINARY_DIR}/generated")

function(heapcast_embed_scenarios folder list)
  file(GLOB scenario_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.yaml")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenario_files})
  set(entries "")
  foreach(path IN LISTS scenario_files)
    get_filename_component(name "${path}" NAME_WLE)
    file(READ "${path}" text)
    string(APPEND entries "{\"${name}\", R\"yaml(${text})yaml\"},\n")
  endforeach()
  file(WRITE "${generated}/${list}.new" "${entries}")
  file(COPY_FILE "${generated}/${list}.new" "${generated}/${list}.inc" ONLY_IF_DIFFERENT)
endfunction()

heapcast_embed_scenarios(scenarios shipped_scenarios)
heapcast_embed_scenarios(scenarios/library library_scenarios)
set_source_files_properties(tools/formats/scenario/shipped.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${generated}" COMPILE_OPTIONS -Wno-overlength-strings)
