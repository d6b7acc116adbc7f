#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

bool is_value_range(std::string_view text);

/// The values of FROM..TO, followed by :step=X, :factor=F, :count=N or :count=N:log. The ends are numbers,
/// shares, sizes, durations or rates. With `whole`, plain numbers are rounded. Throws InputError.
std::vector<std::string> expand_value_range(std::string_view text, bool whole);

}  // namespace heapcast
