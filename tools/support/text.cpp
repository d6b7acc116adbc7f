#include "tools/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/spelling.hpp"

namespace heapcast {

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.emplace_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const std::size_t no_break = text.starts_with("\u00a0") ? 2 : text.starts_with("\u202f") ? 3 : 0;
    plain += no_break > 0 ? ' ' : text.front();
    text.remove_prefix(std::max<std::size_t>(no_break, 1));
  }
  return plain;
}

std::string wrap(std::string_view text, std::size_t width) {
  std::string wrapped(text);
  std::size_t line = 0;
  std::size_t last_space = 0;
  for (std::size_t i = 0; i < wrapped.size(); ++i) {
    if (wrapped[i] == '\n') line = i + 1;
    if (wrapped[i] == ' ') last_space = i;
    if (i >= line + width && last_space > line) {
      wrapped[last_space] = '\n';
      line = last_space + 1;
    }
  }
  return wrapped;
}

std::string printable(std::string_view text) {
  std::string safe(text);
  for (char& c : safe) {
    const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    if (control && c != '\n' && c != '\t') c = '?';
  }
  return safe;
}

std::string quote(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) --kept;  // whole UTF-8 characters
  std::string shown = printable(text.substr(0, kept));
  std::replace(shown.begin(), shown.end(), '\n', ' ');
  return fmt::format("'{}{}'", shown, kept < text.size() ? "..." : "");
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known) {
  const std::string unknown = fmt::format("unknown {} {}", what, quote(name));
  if (known.empty()) return unknown + "; there are none";
  if (const auto nearest = nearest_name(name, known)) {
    return fmt::format("{}; did you mean '{}'?", unknown, *nearest);
  }
  return fmt::format("{}; choose from {}", unknown, join(known, ", "));
}

}  // namespace heapcast
