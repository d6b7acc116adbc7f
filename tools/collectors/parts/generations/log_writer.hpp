#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string_view>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"

namespace heapcast::generations {

/// A logged phase of a Full GC, with its shares of what the simulation tells apart.
struct LoggedPhase {
  std::string_view name;
  double of_tracing = 0;
  double of_moving = 0;
  double of_the_rest = 0;
};

/// How a young pause and the Full GC that it brings are logged.
enum class Pairing : std::uint8_t { apart, one_set_of_figures, nested };

struct LogWording {
  std::string_view banner;
  std::string_view young;
  std::string_view old;
  std::string_view young_at_exit;  ///< with its padding, as are the next two
  std::string_view old_at_exit;
  std::string_view old_space_at_exit;
  std::span<const LoggedPhase> full_gc_phases;
  Pairing pairing = Pairing::apart;
  bool has_workers = false;
  bool old_lies_first = false;
};

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm,
                                          const LogWording& wording);

}  // namespace heapcast::generations
