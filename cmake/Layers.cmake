function(heapcast_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Records are filled with designated initializers, which leave fields out on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  # Fused multiply-add would make a seed's results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # GCC 12 sees overlapping copies in every literal that is added to a string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12[.]")
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(HEAPCAST_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(HEAPCAST_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# One library per top-level folder. Its include path holds a link to that folder alone, so a layer
# can include only the layers that it links.
function(heapcast_add_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${layer}/*.cpp")
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()
  set(include_root "${PROJECT_BINARY_DIR}/layers/${layer}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${layer}" "${include_root}/${layer}" SYMBOLIC)

  add_library(heapcast_${layer} STATIC ${sources})
  add_library(heapcast::${layer} ALIAS heapcast_${layer})
  heapcast_set_options(heapcast_${layer})
  target_include_directories(heapcast_${layer} PUBLIC "$<BUILD_INTERFACE:${include_root}>")
endfunction()
