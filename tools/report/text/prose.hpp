#pragma once

#include <string>
#include <vector>

#include "tools/support/text.hpp"

namespace heapcast {

constexpr std::size_t prose_width = 100;

/// After a blank line, each wrapped for a terminal. Nothing if there are none.
inline std::string paragraphs(const std::vector<std::string>& sentences, std::string_view prefix = "") {
  std::string text;
  for (const std::string& sentence : sentences)
    text += wrap(std::string(prefix) + printable(sentence), prose_width) + "\n";
  return text.empty() ? text : "\n" + text;
}

}  // namespace heapcast
