#pragma once

#include <fmt/core.h>

#include <string_view>

#include "models/collectors/shenandoah/collection_set.hpp"
#include "models/collectors/shenandoah/free_set.hpp"
#include "models/collectors/shenandoah/pacer.hpp"
#include "sim/simulation.hpp"

namespace heapcast::shenandoah {

constexpr int outside_collections = -1;

/// Tells observers what the collector decided, in the words of HotSpot's log. Does nothing unless one asks.
class Remarks {
 public:
  Remarks(const Simulation& simulation, const Settings& settings)
      : simulation_(simulation), settings_(settings) {}

  bool wanted() const { return simulation_.audience().wants().reasons; }

  template <class... Args>
  void say(int id, std::string_view tags, fmt::format_string<Args...> format, Args&&... args) const {
    if (wanted()) tell(id, tags, fmt::vformat(format, fmt::make_format_args(args...)));
  }

  void free_set(int id, const FreeSet& free) const;
  void choice(int id, const GarbageSurvey& survey, const CollectionSet& set) const;
  void garbage(int id, const GarbageSurvey& survey, const CollectionSet& set) const;
  /// `what` names the phase and the basis of its tax.
  void pacing(int id, std::string_view what, const Pacer::Terms& terms) const;
  void idle_pacing(const Pacer& pacer) const;
  void pacing_stalls(Duration of_each_thread, Duration of_all, Duration period) const;
  void cancelling(int id, std::string_view cause) const;

 private:
  void tell(int id, std::string_view tags, std::string_view text) const;

  const Simulation& simulation_;
  const Settings& settings_;
};

}  // namespace heapcast::shenandoah
