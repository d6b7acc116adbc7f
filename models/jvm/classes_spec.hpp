#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// A hidden class, such as a lambda's, is an instance class that no name leads to.
enum class ClassKind : std::uint8_t { ordinary, interface, hidden };

/// A class or interface, as far as its metadata depends on it.
struct ClassSpec {
  std::string name;
  ClassKind kind = ClassKind::ordinary;
  bool is_final = false;
  std::string extends;  ///< java.lang.Object if empty
  std::vector<std::string> implements;
  /// As in Java, without the return type: "public final run(int)".
  std::vector<std::string> methods;
  int more_methods = 0;           ///< unnamed ones that override nothing and are not final
  int array_dimensions = 0;       ///< 2 stands for the classes T[] and T[][]
  std::int64_t count = 1;         ///< classes like this one
  std::optional<Bytes> metadata;  ///< of one of them; estimated from its methods if absent
};

/// A class loader with its classes, or a stream of such loaders. Times are the program's own.
struct LoaderSpec {
  std::string name;
  std::vector<ClassSpec> classes;
  Duration start;
  std::optional<Duration> every;     ///< another copy is loaded this often
  std::optional<Duration> lifetime;  ///< after which a copy is unreachable
};

}  // namespace heapcast
