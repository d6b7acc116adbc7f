#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace heapcast {

/// Indented, and ending in a line feed. Users' text may not be UTF-8, so bad bytes are replaced.
inline std::string json_text(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace heapcast
