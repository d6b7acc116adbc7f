#pragma once

#include <string>

#include "tools/analysis/profile/profile_diff.hpp"

namespace heapcast {

constexpr int default_report_rows = 20;

/// The text of alloc.md.
std::string profile_markdown(const Profile& profile);
/// With `rows` functions in a table, and as many more if they are significant.
std::string diff_markdown(const ProfileDiff& diff, int rows = default_report_rows);
/// With every row.
std::string diff_json(const ProfileDiff& diff);

}  // namespace heapcast
