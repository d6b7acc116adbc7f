#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// As much of shell and batch syntax as it takes to find the flags in a start script.
namespace heapcast {

struct ScriptLine {
  int number = 0;  ///< where it begins
  std::string text;
};

/// One entry for each statement: comments dropped, continued lines and quoted line breaks joined, and "; "
/// splitting.
std::vector<ScriptLine> script_lines(std::string_view text);

class ScriptVariables {
 public:
  void set(const std::string& name, std::string value) { values_[name] = std::move(value); }
  /// Replaces $NAME, ${NAME}, ${NAME:-default} and %NAME%. One that is not set and has no default stays as it
  /// is. Adds the names that it looks up to `used`. Throws InputError if the result passes 1 MiB.
  std::string expand(std::string_view text, std::vector<std::string>& used) const;

 private:
  std::map<std::string, std::string> values_;
};

/// The length of the variable name that `text` begins with.
std::size_t variable_name_length(std::string_view text);

}  // namespace heapcast
