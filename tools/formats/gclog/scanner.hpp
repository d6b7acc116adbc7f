#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/core/records.hpp"
#include "sim/core/units.hpp"

namespace heapcast {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
/// `starts_with` without its call of memcmp, which took a fifth of the time of reading a log.
[[gnu::always_inline]] constexpr bool has_prefix(std::string_view text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (text[i] != prefix[i]) return false;
  }
  return true;
}
constexpr std::string_view trimmed_end(std::string_view text) {
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

/// Takes the pieces of a log message from the left. The first piece that is not there makes `ok`
/// false for good, so that a caller can read a whole line and check once.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool ok() const { return ok_; }
  /// Whether everything was there, and nothing more.
  bool done() const { return ok_ && rest_.empty(); }
  std::string_view rest() const { return rest_; }

  /// Takes `text` if it comes next.
  [[gnu::always_inline]] bool take(std::string_view text) {
    if (!has_prefix(rest_, text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  [[gnu::always_inline]] Scanner& expect(std::string_view text) { return check(take(text)); }
  /// Skips to the end of the next `text`.
  Scanner& after(std::string_view text) {
    const std::size_t at = rest_.find(text);
    if (at != std::string_view::npos) rest_.remove_prefix(at + text.size());
    return check(at != std::string_view::npos);
  }
  Scanner& spaces() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return *this;
  }

  // Left to itself, the compiler inlines these two or not by the size of the translation unit, and as calls
  // they add a tenth to the instructions of reading a log.
  [[gnu::always_inline]] std::int64_t integer(std::int64_t limit = std::numeric_limits<std::int64_t>::max()) {
    spaces();
    constexpr std::size_t most_digits = 19;
    std::uint64_t value = 0;
    std::size_t digits = 0;
    for (; digits < rest_.size() && is_digit(rest_[digits]); ++digits)
      value = value * 10 + (rest_[digits] - '0');
    rest_.remove_prefix(digits);
    check(digits > 0 && digits <= most_digits && value <= static_cast<std::uint64_t>(limit));
    return ok_ ? static_cast<std::int64_t>(value) : 0;
  }
  int count() { return static_cast<int>(integer(1'000'000'000)); }

  /// With a decimal point or comma.
  [[gnu::always_inline]] double decimal() {
    auto digits = static_cast<double>(integer());
    double scale = 1;
    if (rest_.size() > 1 && (rest_[0] == '.' || rest_[0] == ',') && is_digit(rest_[1])) {
      for (rest_.remove_prefix(1); !rest_.empty() && is_digit(rest_[0]); rest_.remove_prefix(1)) {
        if (scale > 1e9) continue;
        digits = digits * 10 + (rest_[0] - '0');
        scale *= 10;
      }
    }
    return digits / scale;
  }

  /// As in "256K", "8192 MB" or "0B".
  Bytes size() {
    const double number = decimal();
    spaces();
    const Bytes unit = take("K") ? kib(1) : take("M") ? mib(1) : take("G") ? gib(1) : Bytes(1);
    check(take("B") || unit > Bytes(1)).check(unit * number <= largest_size);
    return ok_ ? unit * number : Bytes();
  }
  Bytes bytes() { return Bytes(integer(largest_size.count())); }

  /// As in "1.5ms" or "0.01s".
  Duration duration() {
    const double number = decimal();
    spaces();
    const bool in_ms = take("ms");
    const Duration time = in_ms ? milliseconds(number) : seconds(number);
    check(in_ms || take("s")).check(time <= longest_duration);
    return ok_ ? time : Duration();
  }

  /// As in "3->4".
  Change<int> count_change() {
    const int before = count();
    return {before, expect("->").count()};
  }

 private:
  // Beyond any real JVM, and small enough to add up.
  static constexpr Bytes largest_size = gib(64 * 1024);
  static constexpr Duration longest_duration = seconds(30 * 24 * 3600);

  Scanner& check(bool condition) {
    ok_ = ok_ && condition;
    return *this;
  }

  std::string_view rest_;
  bool ok_ = true;
};

/// What a reader of some kind of line made of a message.
enum class Reading : std::uint8_t { not_mine, understood, malformed };

inline Reading reading_of(const Scanner& scanner) {
  return scanner.ok() ? Reading::understood : Reading::malformed;
}

}  // namespace heapcast
