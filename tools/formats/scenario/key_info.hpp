#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// The values that a number may take, in bytes, nanoseconds or bytes per second if it has a unit.
struct KeyRange {
  double min = 0;
  double max = Bytes::unlimited().real();
  bool is_share = false;    ///< 25% is taken as well as 0.25
  bool bare_bytes = false;  ///< a size for which a bare number can only mean bytes
};

enum class KeyType : std::uint8_t {
  integer,
  number,
  share,
  boolean,
  text,
  choice,
  size,
  duration,
  rate,
  span,       ///< a size or a duration
  flags,      ///< a command line, or a list of words
  heuristic,  ///< a name, or a map of `name` and numbers
  record,     ///< of the keys in `children`
  list,       ///< of the one type in `children`
  table,      ///< from names to the one type in `children`
  one_of,     ///< the records in `children`, told apart by `kind`
  frequency,
  cpus,  ///< a whole number, or a quota
};

/// A key as documents and the JSON Schema describe it.
struct KeyInfo {
  KeyType type = KeyType::record;
  KeyRange range;
  std::vector<std::string> choices;
  std::vector<KeyInfo> children;
  std::string name;
  std::string help;
  std::string default_text;  ///< empty if there is none
  bool required = false;
};

/// Such as "from 1 to 4096"; empty if the type has no range, or any value will do.
std::string range_text(KeyType type, const KeyRange& range);

/// The whole tree of a scenario's keys.
KeyInfo scenario_keys();
/// JSON Schema (draft 7) for editors.
std::string scenario_schema();
/// Markdown tables of every key.
std::string scenario_reference();

}  // namespace heapcast
