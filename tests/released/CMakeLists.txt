# What was written against release 0.1.0 must go on working: its headers by their paths of then, and its two
# programs, which are never edited. tests/install builds this folder against the installed library too.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../cmake/released_headers.txt" rows REGEX "^[^#]")
list(TRANSFORM rows REPLACE "^([^ ]+).*" "#include \"\\1\"\n")
list(JOIN rows "" includes)
file(CONFIGURE OUTPUT released_headers.cpp CONTENT "${includes}")

add_executable(released_count_pauses count_pauses.cpp "${CMAKE_CURRENT_BINARY_DIR}/released_headers.cpp")
add_executable(released_membalancer membalancer.cpp)
foreach(program released_count_pauses released_membalancer)
  target_link_libraries(${program} PRIVATE heapcast::tools)
  add_test(NAME ${program} COMMAND ${program} "${CMAKE_CURRENT_LIST_DIR}/../../scenarios/kmeans.yaml")
endforeach()
