#include "models/collectors/shenandoah/remarks.hpp"

#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

std::int64_t whole_percent(Bytes part, Bytes whole) {
  return whole.positive() ? floor_div(part * 100, whole) : 0;
}

}  // namespace

void Remarks::tell(int id, std::string_view tags, std::string_view text) const {
  simulation_.audience().tell(&Observer::on_note, simulation_.now(), id, tags, text);
}

void Remarks::free_set(int id, const FreeSet& free) const {
  if (!wanted()) return;
  const FreeShape shape = free.shape();
  const std::string program = fmt::format(
      "Free: {}, Max: {} regular, {} humongous, Frag: {:.0f}% external, {}% internal;",
      log_size(free.available()), log_size(shape.largest_hole), log_size(shape.longest_empty_run),
      100 * shape.external_fragmentation, whole_percent(shape.used, settings_.region_size * shape.regions));
  const std::string reserve =
      fmt::format("Reserve: {}, Max: {}", log_size(free.reserved()), log_size(shape.largest_reserve_hole));
  if (settings_.traits.partitioned_free_set) {
    say(outside_collections, "gc,free", "{} Used: {}, Mutator Free: {} Collector {}; Used: {}", program,
        log_size(shape.used), shape.regions, reserve, log_size(shape.reserve_used));
  } else {
    say(id, "gc,ergo", "{} {}", program, reserve);
  }
}

void Remarks::choice(int id, const GarbageSurvey& survey, const CollectionSet& set) const {
  if (!wanted()) return;
  const bool newer_words = settings_.traits.partitioned_free_set;
  if (!set.skipped && settings_.style == Style::adaptive) {
    say(id, "gc,ergo",
        "Adaptive CSet Selection. Target Free: {}, Actual Free: {}, Max {}: {}, Min Garbage: {}",
        log_size(settings_.min_free + set.most_live), log_size(survey.actual_free()),
        newer_words ? "Evacuation" : "CSet", log_size(set.most_live), log_size(set.least_garbage));
  } else if (!set.skipped && set.most_live < Bytes::unlimited()) {
    say(id, "gc,ergo", "CSet Selection. Actual Free: {}, Max CSet: {}", log_size(survey.actual_free()),
        log_size(set.most_live));
  }
  garbage(id, survey, set);
}

void Remarks::garbage(int id, const GarbageSurvey& survey, const CollectionSet& set) const {
  const bool newer_words = settings_.traits.partitioned_free_set;
  const auto share = [&](Bytes part) {
    return fmt::format("{} ({}%)", log_size(part), whole_percent(part, survey.garbage));
  };
  const auto regions = [&](auto count) { return newer_words ? fmt::format(", {} regions", count) : ""; };
  say(id, "gc,ergo", "Collectable Garbage: {}, Immediate: {}{}, CSet: {}{}",
      share(survey.immediate_garbage + set.garbage), share(survey.immediate_garbage),
      regions(survey.immediate_regions), share(set.garbage), regions(set.regions.size()));
}

void Remarks::pacing(int id, std::string_view what, const Pacer::Terms& terms) const {
  if (!wanted()) return;
  say(id, "gc,ergo", "Pacer for {}: {}, Free: {}, Non-Taxable: {}, Alloc Tax Rate: {:.1f}x", what,
      log_size(terms.basis), log_size(terms.free), log_size(terms.untaxed), terms.tax);
}

void Remarks::idle_pacing(const Pacer& pacer) const {
  if (!wanted() || !pacer.enabled()) return;
  say(outside_collections, "gc,ergo", "Pacer for Idle. Initial: {}, Alloc Tax Rate: 1.0x",
      log_size(pacer.idle_budget()));
}

void Remarks::pacing_stalls(Duration of_each_thread, Duration of_all, Duration period) const {
  const auto line = [&](Duration stalls, std::string_view whose) {
    say(outside_collections, "gc,stats", "  {:5.0f} of {:5.0f} ms ({:5.1f}%): {}", to_ms(stalls),
        to_ms(period), period.positive() ? 100 * (stalls / period) : 0, whose);
  };
  say(outside_collections, "gc,stats", "Allocation pacing accrued:");
  if (of_each_thread.positive()) line(of_each_thread, "each busy thread");
  line(of_all, "<total>");
}

void Remarks::cancelling(int id, std::string_view cause) const {
  if (settings_.traits.uses_handshakes) {
    say(outside_collections, "gc,thread", "Cancelling GC: {}", cause);
  } else {
    say(id, "gc", "Cancelling GC: {}", cause);
  }
}

}  // namespace heapcast::shenandoah
