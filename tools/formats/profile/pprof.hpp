#pragma once

#include <string>
#include <string_view>

#include "tools/formats/profile/profile.hpp"

// The pprof format: one protocol buffer, gzipped on disk.
namespace heapcast {

/// The content of a .pb.gz file.
std::string write_pprof(const Profile& profile);
/// Takes the unpacked message. Throws InputError if it is damaged or has no allocation figures.
Profile parse_pprof(std::string_view message);

}  // namespace heapcast
