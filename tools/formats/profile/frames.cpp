#include "tools/formats/profile/frames.hpp"

#include <algorithm>
#include <array>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Removes every `mark` that is followed by digits, with them, but for the first `kept` characters.
void drop_numbers_after(std::string& name, std::string_view mark, std::string_view digits,
                        std::size_t kept = 0) {
  if (name.find(mark) == std::string::npos) return;
  std::string rest;
  std::size_t from = 0;
  for (auto at = name.find(mark); at != std::string::npos; at = name.find(mark, from)) {
    const std::size_t end = std::min(name.find_first_not_of(digits, at + mark.size()), name.size());
    rest.append(name, from, (end > at + mark.size() ? at + kept : end) - from);
    from = end;
  }
  name = rest + name.substr(from);
}

std::string_view without_decorations(std::string_view frame) {
  if (frame.size() > 4 && frame.back() == ']' && frame.substr(frame.size() - 4, 2) == "_[")
    frame.remove_suffix(4);
  const auto colon = frame.find_last_not_of(decimal_digits);
  if (colon > 0 && colon < frame.size() - 1 && frame[colon] == ':') frame = frame.substr(0, colon);
  // Go's receivers, as in `bytes.(*Buffer).grow`, are no signature.
  const auto open = frame.find('(');
  if (open != std::string_view::npos && open > 0 && frame[open - 1] != '.') frame = frame.substr(0, open);
  return trim(frame);
}

}  // namespace

std::string function_name(std::string_view frame) {
  std::string name(without_decorations(trim(frame)));
  std::replace(name.begin(), name.end(), '/', '.');
  // These would end a frame or a line of collapsed stacks.
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == ';' || c == 0x7f; }, '_');
  for (const char* mark : {".0x", "+0x"}) drop_numbers_after(name, mark, "0123456789abcdefABCDEF");
  drop_numbers_after(name, "$$Lambda$", decimal_digits, std::string_view("$$Lambda").size());
  // The class's hash, which Flight Recorder adds.
  for (const std::string_view hidden : {"$$Lambda.", "$MH.", "$DMH."})
    drop_numbers_after(name, hidden, decimal_digits, hidden.size() - 1);
  drop_numbers_after(name, " tid=", decimal_digits);
  return name.empty() ? "[unknown]" : name;
}

FunctionParts split_function(std::string_view function) {
  const auto dot = function.rfind('.');
  if (dot == std::string_view::npos || dot + 1 == function.size()) return {{}, function};
  return {function.substr(0, dot), function.substr(dot + 1)};
}

bool names_a_type(std::string_view function) {
  const auto [location, last] = split_function(function);
  if (last.ends_with("[]")) return true;
  const auto is_capital = [](std::string_view word) {
    return !word.empty() && word[0] >= 'A' && word[0] <= 'Z';
  };
  return !location.empty() && is_capital(last) && !is_capital(split_function(location).method);
}

Category category_of(std::string_view function) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {"java.", "javax.", "jdk.", "sun.", "com.sun.", "scala.", "kotlin.", "clojure.", "groovy."});
  const bool standard = std::any_of(prefixes.begin(), prefixes.end(),
                                    [&](std::string_view prefix) { return function.starts_with(prefix); });
  return standard ? Category::standard_library : Category::ours;
}

std::string_view name_of(Category category) {
  return category == Category::ours ? "Ours" : "Standard library";
}

}  // namespace heapcast
