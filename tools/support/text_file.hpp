#pragma once

#include <string>

#include "sim/core/units.hpp"

namespace heapcast {

/// A whole file as UTF-8 with "\n" line ends; `TextSource` lists the forms that it may be saved in.
/// The path "-" is standard input. Throws InputError for a file that is missing, a folder, unreadable,
/// cut short, or larger than `limit` once unpacked.
std::string read_text_file(const std::string& path, Bytes limit);

}  // namespace heapcast
