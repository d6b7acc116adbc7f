#pragma once

#include <vector>

#include "tools/formats/flags/findings.hpp"
#include "tools/formats/flags/ledger.hpp"

namespace heapcast::flag_file {

/// The sources that make up one JVM, in the order in which it reads them. The rest are passed over, each with
/// its reason. Throws InputError if the file describes several JVMs and the picks do not choose one.
std::vector<Source> choose_jvm(std::vector<Source> sources, std::vector<Pick>& picks, Ledger& ledger);

}  // namespace heapcast::flag_file
