#pragma once

#include <string>

#include "tools/formats/profile/profile.hpp"

// Collapsed stacks: on each line the frames, outermost first and joined by ';', a space and one number.
namespace heapcast {

/// The allocated bytes, with the lines sorted.
std::string write_collapsed(const Profile& profile);
/// The format has no unit: the numbers are returned as allocated bytes. Throws InputError.
Profile read_collapsed(const std::string& path);

}  // namespace heapcast
