#pragma once

#include <string>

#include "models/jvm/jvm.hpp"

namespace heapcast {

/// The main sizes, then every flag that was given and that this collector reads.
std::string describe_settings(const Jvm& jvm);
/// Every modelled flag of this JDK and collector: value, range, lock and meaning.
std::string describe_all_flags(const Jvm& jvm);
/// Every modelled flag of this JDK under "flags"; `with_table` adds each one's declaration under "table".
std::string settings_json(const Jvm& jvm, bool with_table);

}  // namespace heapcast
