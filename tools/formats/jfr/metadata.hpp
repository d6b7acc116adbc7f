#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/formats/jfr/cursor.hpp"

namespace heapcast::jfr {

enum class Kind : std::uint8_t { record, boolean, int8, int16, int32, int64, float32, float64, string };

struct Type;

struct Field {
  std::string name;
  const Type* type = nullptr;
  bool is_array = false;
  bool is_constant = false;  ///< it holds a key into the pool of its type
  bool is_unsigned = false;
  std::int64_t nanoseconds_each = 0;  ///< of a time or a span; 0 for ticks of the chunk's clock
};

struct Type {
  std::int64_t id = 0;
  std::string name;
  Kind kind = Kind::record;
  std::vector<Field> fields;
};

/// By their ids. Fields point into it, so it may be moved but not copied.
using Types = std::map<std::int64_t, Type>;

/// Reads the metadata event, from after its size and type. Throws Damage.
Types read_types(Cursor& in);

}  // namespace heapcast::jfr
