#include "tools/analysis/sweep/journal.hpp"

namespace heapcast {

std::string model_version() {
  return HEAPCAST_VERSION "+"
#include "model_hash.inc"  // written by cmake/ModelHash.cmake
      ;
}

}  // namespace heapcast
