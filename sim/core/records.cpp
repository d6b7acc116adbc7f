#include "sim/core/records.hpp"

namespace heapcast {

std::string_view name_of(PauseKind kind) {
  constexpr std::array<std::string_view, pause_kind_count> names{"young",
                                                                 "concurrent_start",
                                                                 "prepare_mixed",
                                                                 "mixed",
                                                                 "remark",
                                                                 "cleanup",
                                                                 "full",
                                                                 "init_mark",
                                                                 "final_mark",
                                                                 "init_update_refs",
                                                                 "final_update_refs",
                                                                 "final_roots",
                                                                 "degenerated",
                                                                 "other"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace heapcast
