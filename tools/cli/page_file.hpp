#pragma once

#include <string>

#include "tools/cli/options.hpp"

namespace heapcast::cli {

/// Ends a command that wrote a page: says where it is, or what to install if this build cannot draw pages.
void announce_page(const Arguments& arguments, const std::string& folder, const std::string& name);

/// For use before long work: refuses an --out into which `write_page` could not write this page.
void check_page_place(const Arguments& arguments, const std::string& name);

/// Writes an HTML page into the folder of --out, and says where it is. A folder that the user did not ask for
/// and that cannot be written gives only a warning, since the answer has been printed.
void write_page(const Arguments& arguments, const std::string& name, const std::string& page);

}  // namespace heapcast::cli
