#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

namespace heapcast {

/// A whole, signed amount of one unit. Signed, so that an impossible state shows as a negative number.
template <class Unit>
class Quantity {
 public:
  constexpr Quantity() = default;
  constexpr explicit Quantity(std::int64_t count) : count_(count) {}

  /// Larger than any real amount, with room left to add one to it.
  static constexpr Quantity unlimited() { return Quantity(std::numeric_limits<std::int64_t>::max() / 2); }
  /// Cuts off the fraction as HotSpot does, and saturates instead of overflowing.
  static constexpr Quantity truncated(double count) {
    const auto limit = static_cast<double>(unlimited().count_);
    if (count >= limit) return unlimited();
    return count > -limit ? Quantity(static_cast<std::int64_t>(count)) : -unlimited();
  }
  static constexpr Quantity rounded(double count) { return truncated(count < 0 ? count - 0.5 : count + 0.5); }

  constexpr std::int64_t count() const { return count_; }
  constexpr double real() const { return static_cast<double>(count_); }
  constexpr bool positive() const { return count_ > 0; }

  constexpr auto operator<=>(const Quantity&) const = default;
  constexpr Quantity operator-() const { return Quantity(-count_); }
  constexpr Quantity operator+(Quantity other) const { return Quantity(count_ + other.count_); }
  constexpr Quantity operator-(Quantity other) const { return Quantity(count_ - other.count_); }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  constexpr Quantity operator*(std::integral auto n) const { return Quantity(count_ * std::int64_t(n)); }
  constexpr Quantity operator/(std::integral auto n) const { return Quantity(count_ / std::int64_t(n)); }
  constexpr Quantity operator*(double factor) const { return truncated(real() * factor); }
  constexpr Quantity operator/(double divisor) const { return truncated(real() / divisor); }
  constexpr double operator/(Quantity other) const { return real() / other.real(); }

 private:
  std::int64_t count_ = 0;
};

using Bytes = Quantity<struct ByteUnit>;
/// Nanoseconds. A point in time is the duration since the JVM started.
using Duration = Quantity<struct NanosecondUnit>;

constexpr Bytes kib(double n) {
  return Bytes::rounded(n * 1024);
}
constexpr Bytes mib(double n) {
  return kib(n * 1024);
}
constexpr Bytes gib(double n) {
  return mib(n * 1024);
}
constexpr double to_mib(Bytes size) {
  return size / mib(1);
}

constexpr Duration nanoseconds(double n) {
  return Duration::rounded(n);
}
constexpr Duration microseconds(double n) {
  return nanoseconds(n * 1e3);
}
constexpr Duration milliseconds(double n) {
  return nanoseconds(n * 1e6);
}
constexpr Duration seconds(double n) {
  return nanoseconds(n * 1e9);
}
constexpr double to_ms(Duration time) {
  return time.real() / 1e6;
}
constexpr double to_seconds(Duration time) {
  return time.real() / 1e9;
}

/// How many whole `unit`s fit into `size`.
constexpr std::int64_t floor_div(Bytes size, Bytes unit) {
  return size.count() / unit.count();
}
/// How many `unit`s it takes to hold `size`.
constexpr std::int64_t ceil_div(Bytes size, Bytes unit) {
  return floor_div(size + unit - Bytes(1), unit);
}
constexpr Bytes align_up(Bytes size, Bytes unit) {
  return unit * ceil_div(size, unit);
}

constexpr Bytes word_size{8};
constexpr Bytes card_size{512};

struct ByteRate {
  double per_second = 0;
  constexpr auto operator<=>(const ByteRate&) const = default;
};

constexpr ByteRate operator/(Bytes size, Duration time) {
  return {size.real() / to_seconds(time)};
}
constexpr Bytes operator*(ByteRate rate, Duration time) {
  return Bytes::rounded(rate.per_second * to_seconds(time));
}

}  // namespace heapcast
