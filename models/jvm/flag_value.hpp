#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/jvm/flag_table.hpp"

namespace heapcast {

/// A whole number as HotSpot reads one: decimal or 0x, then perhaps k, m, g or t. Saturates at the int64
/// maximum.
std::optional<std::int64_t> parse_flag_number(std::string_view text);
std::optional<Jvm::Value> parse_flag_value(FlagType type, std::string_view text);
bool in_domain(const FlagDomain& domain, const Jvm::Value& value);

/// A size as it would be typed in a flag: "4g", "1536m", "1363144".
std::string flag_size_text(Bytes size);
std::string flag_value_text(FlagType type, const Jvm::Value& value);
/// "0..100", "true or false", ...
std::string domain_text(const FlagDomain& domain);

}  // namespace heapcast
