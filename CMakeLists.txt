cmake_minimum_required(VERSION 3.22)
project(heapcast VERSION 0.1.0 DESCRIPTION "Forecasts what HotSpot's region collectors will do" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(HEAPCAST_TESTS "Build the tests" OFF)
option(HEAPCAST_WERROR "Treat warnings as errors" OFF)
option(HEAPCAST_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

include(cmake/Layers.cmake)

# yaml-cpp 0.8 gave its target a namespace.
set(yaml_library "$<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>")

# In the order of their dependencies: each can include only those before it.
heapcast_add_layer(sim STATIC sim)
heapcast_add_layer(models STATIC models)
target_link_libraries(heapcast_sim PUBLIC fmt::fmt)
target_link_libraries(heapcast_models PUBLIC heapcast_sim PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)

set(tool_groups support formats collectors analysis report)
set(below heapcast_models nlohmann_json::nlohmann_json)
foreach(group IN LISTS tool_groups)
  heapcast_add_layer(${group} OBJECT tools/${group})
  target_link_libraries(heapcast_${group} PUBLIC ${below}
    PRIVATE Boost::headers Eigen3::Eigen ${yaml_library} LibArchive::LibArchive ZLIB::ZLIB)
  list(APPEND tool_objects $<TARGET_OBJECTS:heapcast_${group}>)
  set(below heapcast_${group})
endforeach()
target_compile_definitions(heapcast_support PUBLIC HEAPCAST_VERSION="${PROJECT_VERSION}")

# Other programs link the groups as one library.
add_library(heapcast_tools STATIC ${tool_objects})
add_library(heapcast::tools ALIAS heapcast_tools)
target_link_libraries(heapcast_tools
  PUBLIC heapcast_models nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads ${yaml_library} LibArchive::LibArchive ZLIB::ZLIB)
target_compile_definitions(heapcast_tools PUBLIC HEAPCAST_VERSION="${PROJECT_VERSION}")
heapcast_show_folder(heapcast_tools tools)

include(cmake/Headers.cmake)
include(cmake/ModelHash.cmake)
include(cmake/ShippedScenarios.cmake)
include(cmake/PageAssets.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS tools/cli/*.cpp)
add_library(heapcast_cli OBJECT ${cli_sources})
heapcast_set_options(heapcast_cli)
target_compile_options(heapcast_cli PRIVATE $<$<CONFIG:Release>:-O1>)  # nothing here is hot, and it builds sooner
target_link_libraries(heapcast_cli PUBLIC heapcast_tools Boost::program_options)
add_executable(heapcast)
heapcast_set_options(heapcast)
target_link_libraries(heapcast PRIVATE heapcast_cli)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(HEAPCAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/dev/fuzz)
endif()
