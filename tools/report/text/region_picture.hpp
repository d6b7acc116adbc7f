#pragma once

#include <string>

#include "tools/formats/regions/region_trace.hpp"

namespace heapcast {

struct PictureStyle {
  int columns = 64;  ///< of the heap itself
  int rows = 30;     ///< of the heap over time
  bool color = false;
};

/// For a terminal: the heap over time, the chosen frame region by region, and a legend.
std::string region_picture(const RegionTrace& trace, const PictureStyle& style = {});

}  // namespace heapcast
