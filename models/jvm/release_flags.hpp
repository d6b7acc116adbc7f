#pragma once

#include "models/jvm/flag_set.hpp"

// The flag table has three JDKs. These make up for the others, by each collector's `FlagInReleases`.
namespace heapcast {

/// Before any word is read: the defaults that `jdk` has in place of the table's.
void set_defaults_of_release(FlagSet& flags, int jdk);
/// Afterwards: takes back, with a warning, the given flags that `jdk` does not have yet.
void pass_over_later_flags(FlagSet& flags, int jdk);

}  // namespace heapcast
