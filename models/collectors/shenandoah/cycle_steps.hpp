#pragma once

#include "models/collectors/shenandoah/concurrent_cycle.hpp"

namespace heapcast::shenandoah {

enum class ConcurrentCycle::Step : std::uint8_t {
  reset,
  init_mark,
  scan_remembered,
  mark_roots,
  mark,
  final_mark,
  thread_roots,
  weak_references,
  weak_roots,
  early_cleanup,
  unload_classes,
  strong_roots,
  evacuate,
  prepare_updating,
  init_updating,
  update,
  update_thread_roots,
  final_updating,
  cleanup,
  final_roots,
  concurrent_final_roots,
  fill_all,
  reset_after,
  mark_old,
  final_mark_old,
  fill_old,
};

}  // namespace heapcast::shenandoah
