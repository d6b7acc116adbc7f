#pragma once

#include "tools/collectors/parts/fit/logged_flags.hpp"

namespace heapcast::generations {

/// Sets the sizes of the generations, and what else both collectors' logs show. A survivor space begins as
/// one part in `usual_survivor_parts` of the young generation.
void follow_generations(const GcLog& log, int usual_survivor_parts, fit::LoggedFlags& flags);

/// A log leaves out the spare survivor space.
Bytes committed_after(const PauseRecord& pause, int usual_survivor_parts);

/// A small young generation shows how soon objects die, and a small old one the live set.
std::vector<std::vector<std::string>> telling_sizes(const Jvm& jvm);

}  // namespace heapcast::generations
