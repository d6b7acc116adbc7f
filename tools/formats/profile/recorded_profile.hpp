#pragma once

#include <string>

#include "tools/formats/jfr/recording_file.hpp"
#include "tools/formats/profile/profile.hpp"

namespace heapcast {

/// The allocation samples of a Flight Recorder file. Throws InputError.
Profile read_recorded_profile(const std::string& name, const jfr::Pieces& pieces);

}  // namespace heapcast
