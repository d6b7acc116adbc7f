#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The names of Java frames.
namespace heapcast {

/// A frame as `java.util.Arrays.copyOf`, without what differs between runs or between profilers: a hidden
/// class's address, a lambda's serial number, the signature, the line, the compiler's tier, a thread's id.
std::string function_name(std::string_view frame);

struct FunctionParts {
  std::string_view location;  ///< the class; empty for a frame that is not Java's
  std::string_view method;
};
FunctionParts split_function(std::string_view function);

/// Whether the name is a class's, as in the innermost frame of async-profiler's allocation stacks.
bool names_a_type(std::string_view function);

enum class Category : std::uint8_t { standard_library, ours };
Category category_of(std::string_view function);
/// "Standard library" or "Ours".
std::string_view name_of(Category category);

}  // namespace heapcast
