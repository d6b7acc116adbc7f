#pragma once

#include <string_view>
#include <vector>

namespace heapcast::html {

struct Asset {
  std::string_view name;
  std::string_view text;
};

/// The files of web/, by name, and then "chart library", which is empty if the build did not find it.
const std::vector<Asset>& page_assets();

}  // namespace heapcast::html
