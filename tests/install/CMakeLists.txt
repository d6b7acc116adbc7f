# A project outside heapcast's own build. .ci/check-install builds it both ways.
cmake_minimum_required(VERSION 3.22)
project(count_pauses LANGUAGES CXX)

if(HEAPCAST_URL)
  include(FetchContent)
  FetchContent_Declare(heapcast GIT_REPOSITORY "${HEAPCAST_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(heapcast)
else()
  find_package(heapcast REQUIRED)
endif()

add_executable(count_pauses count_pauses.cpp)
target_link_libraries(count_pauses PRIVATE heapcast::tools)

add_executable(membalancer ../../examples/membalancer.cpp)
target_link_libraries(membalancer PRIVATE heapcast::tools)

enable_testing()
add_subdirectory(../released released)
