#pragma once

#include <string>

#include "support/messages.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {

/// Checks that each C++ listing on a page of the manual stands in `source`, and returns their number.
inline int check_listings(const std::string& name, const std::string& source) {
  const std::string page = read_text_file(HEAPCAST_SOURCE_DIR "/docs/" + name, mib(1));
  const std::string fence = "```cpp\n";
  int listings = 0;
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++listings) {
    at += fence.size();
    check_holds(source, page.substr(at, page.find("```", at) - at));
  }

  return listings;
}

}  // namespace heapcast::testing
