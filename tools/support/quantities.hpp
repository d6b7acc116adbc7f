#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/units.hpp"

namespace heapcast {

// Amounts as people type them. Each parser throws InputError that quotes the text and says what to write;
// the caller adds where it stood. An amount with a unit is never negative, and only 0 may go without one.

/// Finite: 1.5, -2, 1e6, 500_000.
double parse_number(std::string_view text);
std::int64_t parse_integer(std::string_view text);
/// 48b, 512k, 4g, 4G, 4 GiB, 1.5GB. As for the JVM, every unit is a power of 1024.
Bytes parse_size(std::string_view text);
/// 50us, 200ms, 1.5s, 10min, 2h, 1d. `m` is a size, and is refused.
Duration parse_duration(std::string_view text);
/// 200m/s, 1.5 GiB/min.
ByteRate parse_rate(std::string_view text);
/// From 0 to 1: 25% or 0.25.
double parse_share(std::string_view text);
/// Whether the text ends in a unit of size, for values that may also be durations.
bool has_size_unit(std::string_view text);

// Exact: short text that parses to the same value, such as 384m, 1.5s and 200m/s.
std::string format_number(double value);
std::string format_size(Bytes size);
std::string format_duration(Duration time);
std::string format_rate(ByteRate rate);

// For reading: three digits or so, such as 9.65 GiB, 12.3 ms, 412 MiB/s, 2.5% and 12,345.
std::string human_number(double value);
std::string human_count(std::int64_t count);
std::string human_size(Bytes size);
std::string human_duration(Duration time);
std::string human_rate(ByteRate rate);
std::string human_share(double share);
/// 1 pause, 12,345 pauses.
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace heapcast
