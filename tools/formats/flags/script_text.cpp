#include "tools/formats/flags/script_text.hpp"

#include <algorithm>
#include <cctype>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

bool is_script_blank(char letter) {
  return letter == ' ' || letter == '\t';
}

/// Adds one line of the file to the last statement. `quote` is the one that is open, before and after.
void scan_script_line(std::string_view line, int number, char& quote, std::vector<ScriptLine>& statements) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    std::string& text = statements.back().text;
    if (quote == 0 && letter == '#' && (i == 0 || is_script_blank(line[i - 1]))) return;
    if (quote == 0 && letter == ';' && (i + 1 == line.size() || is_script_blank(line[i + 1]))) {
      statements.push_back({number, ""});
      continue;
    }
    text += letter;
    if (letter == '\\' && quote != '\'' && i + 1 < line.size()) {
      text += line[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    }
  }
}

/// A batch file's comment or any script's message, either of which may hold a stray apostrophe.
bool is_script_prose(std::string_view line) {
  const std::string first = to_lower(line.substr(0, line.find(' ')));
  return first == "rem" || first == "@rem" || first.starts_with("::") || first == "echo" || first == "@echo";
}

struct VariableUse {
  std::size_t length = 0;  ///< 0 if the text begins with none
  std::string name;
  std::string_view fallback;
};

VariableUse variable_use_at(std::string_view text) {
  const bool braced = text.starts_with("${");
  if (!text.starts_with('$') && !text.starts_with('%')) return {};
  text.remove_prefix(braced ? 2 : 1);
  const std::size_t length = variable_name_length(text);
  if (length == 0) return {};
  VariableUse use{length + 1, std::string(text.substr(0, length))};
  if (!braced) return use;

  constexpr std::size_t longest_default = 4096;
  const auto rest = text.substr(length, longest_default);
  const auto close = rest.find('}');
  if (rest.starts_with("[@]}") || rest.starts_with("[*]}")) return {2 + length + close + 1, use.name};
  const auto sign = rest.starts_with(':') ? 1U : 0U;
  if (close == std::string_view::npos || (close > 0 && rest[sign] != '-' && rest[sign] != '=')) return {};
  if (close > 0) use.fallback = rest.substr(sign + 1, close - sign - 1);
  if (use.fallback.size() > 1 && use.fallback.starts_with('"') && use.fallback.ends_with('"')) {
    use.fallback = use.fallback.substr(1, use.fallback.size() - 2);
  }
  use.length = 2 + length + close + 1;
  return use;
}

}  // namespace

std::vector<ScriptLine> script_lines(std::string_view text) {
  std::vector<ScriptLine> statements;
  char quote = 0;
  bool continued = false;
  int number = 0;
  for (const std::string& whole : split(text, '\n')) {
    ++number;
    const auto line = trim(whole);
    if (!continued && is_script_prose(line)) continue;
    if (!continued) statements.push_back({number, ""});
    scan_script_line(line, number, quote, statements);
    std::string& statement = statements.back().text;
    const bool marked = statement.ends_with('\\') || statement.ends_with(" ^") || statement.ends_with(" `");
    if (marked) statement.pop_back();
    continued = marked || quote != 0;
    statement += ' ';
  }
  std::erase_if(statements, [](const ScriptLine& line) { return trim(line.text).empty(); });
  return statements;
}

std::string ScriptVariables::expand(std::string_view text, std::vector<std::string>& used) const {
  constexpr std::size_t longest_result = 1 << 20;
  std::string result;
  while (!text.empty()) {
    VariableUse use = variable_use_at(text);
    if (text.starts_with('%')) use.length = text.substr(use.length).starts_with('%') ? use.length + 1 : 0;
    const auto found = values_.find(use.name);
    const std::size_t length = std::max<std::size_t>(use.length, 1);
    if (use.length > 1 && found != values_.end()) {
      result += found->second;
      used.push_back(use.name);
    } else {
      const bool has_default = use.fallback.data() != nullptr;
      result += has_default ? use.fallback : text.substr(0, length);
    }
    if (result.size() > longest_result) throw InputError("its variables expand to more than 1 MiB");
    text.remove_prefix(length);
  }
  return result;
}

std::size_t variable_name_length(std::string_view text) {
  const auto in_name = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), in_name) - text.begin());
}

}  // namespace heapcast
