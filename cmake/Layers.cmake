function(heapcast_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Records are filled with designated initializers, which leave fields out on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  # Fused multiply-add would make a seed's results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # Nobody reads errno after a square root, which is then one instruction.
  target_compile_options(${target} PRIVATE -fno-math-errno)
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

# Puts a folder, and nothing beside it, on the include path of a target and of those that link it.
function(heapcast_show_folder target folder)
  set(include_root "${PROJECT_BINARY_DIR}/layers/${target}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${include_root}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${include_root}>")
endfunction()

# The library of one folder. It can include only the layers that it links.
function(heapcast_add_layer name type folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  add_library(heapcast_${name} ${type} ${sources})
  add_library(heapcast::${name} ALIAS heapcast_${name})
  heapcast_set_options(heapcast_${name})
  heapcast_show_folder(heapcast_${name} ${folder})
endfunction()
