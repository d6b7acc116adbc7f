# tools/dev/fuzz/run builds the fuzzer itself. This target gives its sources the project's warnings and lint.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(heapcast_fuzz OBJECT EXCLUDE_FROM_ALL ${sources})
heapcast_set_options(heapcast_fuzz)
target_link_libraries(heapcast_fuzz PRIVATE heapcast_tools)
