# Defines heapcast::sim, heapcast::models and heapcast::tools. Each brings the ones before it.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(LibArchive)
find_dependency(nlohmann_json)
find_dependency(Threads)
find_dependency(yaml-cpp)
find_dependency(ZLIB)

include("${CMAKE_CURRENT_LIST_DIR}/heapcast-targets.cmake")
