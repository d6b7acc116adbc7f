#pragma once

#include <string>
#include <vector>

#include "tools/formats/flags/setting_names.hpp"
#include "tools/formats/flags/traced_text.hpp"

namespace heapcast::flag_file {

/// Options that stand together in a file.
struct Source {
  enum class Kind : std::uint8_t {
    command,      ///< all that one `java` is given
    list,         ///< a variable or key, or flags under no name
    heap_size,    ///< a key that is named for the heap, as the -Xmx or -Xms that it stands for
    memory_size,  ///< likewise, where the name says only "memory"
  };

  Kind kind = Kind::list;
  std::string scope;  ///< the sections around it, joined by dots
  std::string name;
  Origin origin = 0;
  TracedWords options;
  TracedWords program;

  std::string full_name() const { return scope.empty() || name.empty() ? scope + name : scope + '.' + name; }
};

/// A container's limit on memory or CPUs.
struct MachineLimit {
  Quantity quantity;
  std::string scope;
  std::string name;
  Traced value;
};

struct Findings {
  std::vector<Source> sources;
  std::vector<MachineLimit> limits;
};

/// What the user wrote behind the file's name to choose among its branches and JVMs: a line or a word.
struct Pick {
  std::string text;
  bool used = false;

  bool is_line_within(int first, int last) const {
    return is_digits(text) && text.size() < 9 && std::stoi(text) >= first && std::stoi(text) <= last;
  }
};

}  // namespace heapcast::flag_file
