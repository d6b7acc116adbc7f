#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// Without ASCII white space at either end.
std::string_view trim(std::string_view text);
/// Empty pieces are kept.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string to_lower(std::string_view text);
/// With plain spaces for the no-break ones that come with text pasted from web pages.
std::string with_plain_spaces(std::string_view text);
/// Breaks lines at spaces so that they fit `width`.
std::string wrap(std::string_view text, std::size_t width);

/// With control characters other than line feed and tab made harmless to a terminal.
std::string printable(std::string_view text);
/// A user's text for a message: in quotes, on one line, and cut short if long.
std::string quote(std::string_view text);
/// "unknown key 'pionts'; did you mean 'points'?", or a list of the names if none is near.
std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known);

}  // namespace heapcast
