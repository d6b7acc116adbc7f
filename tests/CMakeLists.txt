find_package(doctest REQUIRED)

# The time goes into the libraries, and optimizing the tests' own code would triple their build.
add_compile_options(-O0)

add_library(test_main STATIC main.cpp)
heapcast_set_options(test_main)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# One test program for each of sim/, models/ and the folders of tools/.
file(GLOB tool_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" tools/*)
foreach(folder sim models ${tool_folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(NOT sources)
    continue()
  endif()
  string(REGEX MATCH "^[a-z]+" layer "${folder}")
  get_filename_component(name "${folder}" NAME)
  add_executable(test_${name} ${sources})
  heapcast_set_options(test_${name})
  target_link_libraries(test_${name} PRIVATE test_main heapcast_${layer})
  target_compile_definitions(test_${name} PRIVATE
    HEAPCAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HEAPCAST_PROGRAM="$<TARGET_FILE:heapcast>")
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
add_dependencies(test_cli heapcast)

# Built here too, so that it gets the project's warnings and lint.
add_executable(count_pauses EXCLUDE_FROM_ALL install/count_pauses.cpp)
heapcast_set_options(count_pauses)
target_link_libraries(count_pauses PRIVATE heapcast_tools)

add_executable(membalancer "${PROJECT_SOURCE_DIR}/examples/membalancer.cpp")
heapcast_set_options(membalancer)
target_link_libraries(membalancer PRIVATE heapcast_tools)
target_compile_definitions(test_analysis PRIVATE MEMBALANCER_PROGRAM="$<TARGET_FILE:membalancer>")
add_dependencies(test_analysis heapcast membalancer)

add_subdirectory(released)
