#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast::flag_file {

/// A position in the files that a `Ledger` holds.
using Origin = std::int32_t;

/// Text that knows where each of its letters was written, through any quoting, joining and expanding.
struct Traced {
  std::string text;
  std::vector<Origin> origins;

  /// Text that the file does not hold, but that stands for what is at `origin`.
  static Traced made(std::string_view text, Origin origin) {
    return {std::string(text), std::vector<Origin>(text.size(), origin)};
  }

  std::size_t size() const { return text.size(); }
  bool empty() const { return text.empty(); }
  Origin origin() const { return empty() ? 0 : origins.front(); }

  Traced substr(std::size_t start, std::size_t length = std::string::npos) const {
    start = std::min(start, size());
    length = std::min(length, size() - start);
    const auto first = origins.begin() + static_cast<std::ptrdiff_t>(start);
    return {text.substr(start, length), {first, first + static_cast<std::ptrdiff_t>(length)}};
  }
  Traced trimmed() const {
    const std::size_t start = text.find_first_not_of(" \t\n\r");
    return substr(start, text.find_last_not_of(" \t\n\r") + 1 - start);
  }
  Traced behind(std::string_view prefix) const { return made(prefix, origin()) += *this; }

  void push(char letter, Origin from) {
    text += letter;
    origins.push_back(from);
  }
  /// For a letter that belongs with the one before it.
  void push(char letter) { push(letter, empty() ? 0 : origins.back()); }
  Traced& operator+=(const Traced& more) {
    text += more.text;
    origins.insert(origins.end(), more.origins.begin(), more.origins.end());
    return *this;
  }
};

using TracedWords = std::vector<Traced>;

inline std::vector<std::string> texts_of(const TracedWords& words) {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const Traced& word : words) texts.push_back(word.text);
  return texts;
}

inline bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

inline bool is_quote(char letter) {
  return letter == '"' || letter == '\'';
}

inline bool is_alphanumeric(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

inline bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

template <class... Names>
bool is_one_of(std::string_view word, Names... names) {
  return ((word == names) || ...);
}

}  // namespace heapcast::flag_file
