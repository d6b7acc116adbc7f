# A hash of the sources that decide a run's figures, so that a sweep never mixes the rows of two models.
# Included, this file adds the build step; as a script, it is that step.
set(root "${CMAKE_CURRENT_LIST_DIR}/..")
file(GLOB_RECURSE model_sources "${root}/sim/*.?pp" "${root}/models/*.?pp")
foreach(name analysis/summary/metrics collectors/parts/runs/summary analysis/sweep/axis analysis/sweep/figures
    analysis/sweep/plan)
  list(APPEND model_sources "${root}/tools/${name}.cpp")
endforeach()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(hash_file "${PROJECT_BINARY_DIR}/generated/model_hash.inc")
  add_custom_command(OUTPUT "${hash_file}" DEPENDS ${model_sources} COMMENT "Hashing the model"
    COMMAND "${CMAKE_COMMAND}" "-Dhash_file=${hash_file}" -P "${CMAKE_CURRENT_LIST_FILE}" VERBATIM)
  set_source_files_properties(tools/analysis/sweep/model_version.cpp PROPERTIES
    INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/generated" OBJECT_DEPENDS "${hash_file}")
endif()

set(hashes "")
foreach(path IN LISTS model_sources)
  file(SHA1 "${path}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA1 hash "${hashes}")
string(SUBSTRING "${hash}" 0 12 hash)
file(WRITE "${hash_file}" "\"${hash}\"\n")
