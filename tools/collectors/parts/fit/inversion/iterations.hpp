#pragma once

#include <vector>

#include "tools/collectors/parts/fit/inversion/stretches.hpp"

// A program that asks for collections does so between its iterations, once it has let go of their data. No
// pause shows what it held just before.
namespace heapcast::fit {

/// Lets each iteration's last stretch hold as much as iterations usually come to hold.
std::vector<Stretch> hold_until_asked(std::vector<Stretch> stretches);

/// Adds a short stretch in which the program lets go of that.
std::vector<Stretch> add_releases(const std::vector<Stretch>& stretches);

}  // namespace heapcast::fit
