#include "tools/collectors/zgc/fit/program.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/zgc/costs.hpp"
#include "models/collectors/zgc/director.hpp"
#include "models/jvm/causes.hpp"
#include "sim/core/cpu_share.hpp"
#include "tools/collectors/zgc/logged_collection.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::zgc {

using fit::LoggedStretch;

namespace {

using Collections = std::vector<const LoggedCollection*>;

constexpr std::size_t most_stretches = 500;
// Guesses: what one busy thread allocates, the share of the last medium page that Mark Start finds unused,
// and the share of promoted data that dies where no later major collection tells.
constexpr double mib_per_busy_second = 600;
constexpr double unused_share_of_medium = 0.8;
constexpr double usual_old_deaths = 0.25;
constexpr Bytes medium_object = kib(600);

/// At each of the young collections. Old data dies as it comes in, by as much as the next major one finds.
std::vector<Bytes> old_live_data(const ZgcLog& own, const Collections& young) {
  std::vector<Bytes> live(young.size());
  std::size_t known = 0;
  double death_share = usual_old_deaths;
  const auto fill_until = [&](std::size_t end) {
    for (std::size_t i = known + 1; i <= end; ++i)
      live[i] = live[i - 1] + young[i - 1]->figures.promoted[3] * (1 - death_share);
  };
  live[0] = std::max(young[0]->figures.heap_used[0] - young[0]->figures.used[0], Bytes());
  for (const LoggedCollection& old : own.collections) {
    const auto after = std::ranges::upper_bound(young, old.id, {}, &LoggedCollection::id);
    if (!old.old || !old.has_tables || after == young.begin() || after[-1]->id != old.id) continue;
    const auto at = static_cast<std::size_t>(after - young.begin() - 1);
    Bytes promoted(1);
    for (std::size_t i = known; i < at; ++i) promoted += young[i]->figures.promoted[3];
    death_share = std::clamp(1 - (old.figures.live - live[known]) / promoted, 0.0, 1.0);
    fill_until(at);
    live[known = at] = old.figures.live;
  }
  fill_until(young.size() - 1);
  return live;
}

std::string request_of(const LoggedCollection& collection) {
  for (const std::string_view own :
       {trigger::stall, trigger::warmup, trigger::timer, trigger::rate, trigger::high_usage,
        trigger::proactive, cause::metadata, cause::metadata_last_resort}) {
    if (collection.cause == own) return "";
  }
  return collection.cause;
}

class ProgramReader {
 public:
  ProgramReader(const GcLog& log, const Scenario& scenario)
      : log_(log), scenario_(scenario), jvm_(scenario.jvm) {
    const auto& own = log.plug_ins.get<ZgcLog>();
    for (const LoggedCollection& each : own.collections) {
      const bool in_window = each.start >= log.program_start && each.end <= log.end;
      if (in_window && !each.old && each.has_tables) young_.push_back(&each);
    }
    if (!young_.empty()) old_live_ = old_live_data(own, young_);
  }

  LoggedProgram read(std::optional<double> busy_cpus) && {
    if (young_.empty()) return {};
    Bytes total;
    for (std::size_t i = 1; i < young_.size(); ++i) total += allocated_before(i);
    const double rate = to_mib(total) / (to_seconds(young_.back()->start - young_.front()->start) + 1e-3);
    program_.busy_cpus =
        busy_cpus.value_or(std::clamp<double>(rate / mib_per_busy_second, 0.01, scenario_.jvm.cpus));
    const std::size_t group = young_.size() / most_stretches + 1;
    std::size_t in_group = group;
    std::vector<double> volumes;
    for (std::size_t i = log_.from_jvm_start ? 0 : 1; i < young_.size(); ++i) {
      // A requested major collection begins with two young ones, and the program does nothing between them.
      if (i > 0 && young_[i]->id == young_[i - 1]->id) continue;
      const LoggedStretch stretch = stretch_before(i);
      volumes.push_back(stretch.allocated.real());
      const bool joins = in_group < group && program_.stretches.back().then_collect.empty();
      joins ? program_.stretches.back().extend(stretch) : program_.stretches.push_back(stretch);
      in_group = joins ? in_group + 1 : 1;
    }
    add_tail();
    program_.typical_interval = std::max(Bytes::rounded(median(volumes)), mib(1));
    if (!log_.from_jvm_start) program_.metaspace_at_start = young_.front()->figures.metaspace_committed;
    add_arrays();
    return std::move(program_);
  }

 private:
  Bytes live_at(std::size_t i) const { return young_[i]->figures.live + old_live_[i]; }

  Bytes allocated_before(std::size_t i) const {
    if (i == 0) return young_[0]->figures.used[0];
    const Figures& last = young_[i - 1]->figures;
    return last.allocated[3] + std::max(young_[i]->figures.used[0] - last.used[3], Bytes());
  }

  template <class Record>
  static Duration covered(const std::vector<Record>& records, Duration from, Duration to) {
    Duration total;
    auto record =
        std::ranges::partition_point(records, [&](const Record& each) { return each.end() <= from; });
    for (; record != records.end() && record->start < to; ++record)
      total += std::max(std::min(record->end(), to) - std::max(record->start, from), Duration());
    return std::min(total, to - from);
  }

  /// Without its waits, and without what barriers and workers take from it.
  Duration own_time(Duration from, Duration to, int workers) const {
    const auto& own = scenario_.plug_ins.get<ZgcCosts>();
    const auto pace = [&](double slowdown, double threads) {
      return share_cpus(scenario_.jvm.cpus, {std::max(1.0, program_.busy_cpus),
                                             std::max(0.0, 1 - program_.busy_cpus), slowdown, threads})
          .program;
    };
    to = std::max(from, to);
    const Duration in_cycles = covered(log_.cycles, from, to);
    const Duration running = std::max(in_cycles - covered(log_.stalls, from, to), Duration());
    return (to - from - in_cycles) * pace(own.barrier_slowdown, 0) +
           running * pace(own.cycle_slowdown, std::max(workers, 1)) + microseconds(10);
  }

  /// Of the pages of one kind, those that were not there after the collection before.
  Bytes fresh(std::size_t i, PageKind kind) const {
    const Figures::OfKind last = i > 0 ? young_[i - 1]->figures.of(kind) : Figures::OfKind();
    return std::clamp(young_[i]->figures.of(kind).size - (last.size - last.empty), Bytes(),
                      allocated_before(i));
  }

  LoggedStretch stretch_before(std::size_t i) {
    const LoggedCollection& now = *young_[i];
    const Figures& figures = now.figures;
    const Figures last = i > 0 ? young_[i - 1]->figures : Figures();
    const Figures::OfKind& medium = figures.of(PageKind::medium);
    const Bytes in_medium = fresh(i, PageKind::medium);
    const Bytes unused =
        std::min(in_medium, medium.size / std::max(medium.pages, 1)) * unused_share_of_medium;
    medium_bytes_ += in_medium - unused;
    large_bytes_ += fresh(i, PageKind::large);
    LoggedStretch stretch{
        .time = own_time(i > 0 ? young_[i - 1]->start : log_.program_start, now.start, last.workers),
        .allocated = allocated_before(i) - unused,
        .live = {i > 0 ? live_at(i - 1) : Bytes(), live_at(i)},
        .metaspace_loaded = std::max(figures.metaspace_committed - last.metaspace_committed, Bytes()),
        .metaspace_unloaded = std::max(last.metaspace_committed - figures.metaspace_committed, Bytes()),
        .then_collect = request_of(now)};
    stretch.barren = std::min(figures.of(PageKind::small).empty, stretch.allocated);
    stretch.surviving = std::min(
        stretch.allocated - stretch.barren,
        is_generational(jvm_) ? figures.live_by_age[0] + mib(0.5) : figures.of(PageKind::small).relocated);
    all_bytes_ += stretch.allocated;
    return stretch;
  }

  /// After the last collection, the program goes on as it did before.
  void add_tail() {
    const LoggedCollection& last = *young_.back();
    LoggedStretch tail{.time = own_time(last.start, log_.end, last.figures.workers),
                       .allocated = last.figures.allocated[3],
                       .live = {live_at(young_.size() - 1), live_at(young_.size() - 1)}};
    if (log_.used_at_exit)
      tail.allocated += std::max(*log_.used_at_exit - last.figures.heap_used[3], Bytes());
    if (!program_.stretches.empty()) {
      const LoggedStretch& before = program_.stretches.back();
      const double scale = tail.allocated / (before.allocated + Bytes(1));
      tail.barren = before.barren * scale;
      tail.surviving = before.surviving * scale;
    }
    program_.stretches.push_back(tail);
  }

  /// What lives of them is counted with the small objects. One that stays keeps a whole medium page.
  void add_arrays() {
    constexpr double most_share = 0.4;
    Figures::OfKind large;
    std::vector<double> kept_medium;
    for (const LoggedCollection* each : young_) {
      large.pages += each->figures.of(PageKind::large).pages;
      large.size += each->figures.of(PageKind::large).size;
      kept_medium.push_back(
          to_mib(each->figures.of(PageKind::medium).size - each->figures.of(PageKind::medium).empty));
    }
    const auto add = [&](std::string name, Bytes bytes, Bytes size) {
      if (!bytes.positive()) return;
      program_.arrays.push_back({.name = std::move(name),
                                 .mean = size * 2,
                                 .share = std::min(bytes / (all_bytes_ + Bytes(1)), most_share),
                                 .shape = Shape::primitive_array,
                                 .size = size});
    };
    add("medium-arrays", medium_bytes_, medium_object);
    add("large-arrays", large_bytes_,
        std::max(large.size / std::max(large.pages, 1) - kib(256), medium_object));
    if (median(kept_medium) <= 0) return;
    Population& table = program_.arrays.emplace_back(Population{.name = "table",
                                                                .lifetime = Lifetime::immortal,
                                                                .shape = Shape::primitive_array,
                                                                .size = medium_object});
    table.initial = medium_object;
  }

  const GcLog& log_;
  const Scenario& scenario_;
  Jvm jvm_;
  Collections young_;
  std::vector<Bytes> old_live_;
  LoggedProgram program_;
  Bytes all_bytes_;
  Bytes medium_bytes_;
  Bytes large_bytes_;
};

}  // namespace

LoggedProgram read_program(const GcLog& log, const Scenario& scenario, std::optional<double> busy_cpus) {
  return ProgramReader(log, scenario).read(busy_cpus);
}

StatisticalSpec describe(const LoggedProgram& program, const fit::DeathPattern& pattern) {
  StatisticalSpec spec = fit::workload_of(program.stretches, pattern, program.typical_interval);
  for (Population& population : spec.populations) population.clump = fit::clump_in(program.stretches);
  // Each phase has its own share of arrays, which gives way where it keeps nearly all that it allocates.
  for (const Population& array : program.arrays) {
    spec.populations.emplace_back(array).share = 0;
    for (WorkloadPhase& phase : spec.phases) {
      double room = 0.98;
      for (const auto& [name, share] : phase.shares) room -= share;
      if (const double share = std::min(array.share, room); share > 0) phase.shares[array.name] = share;
    }
  }
  spec.threads = std::max(1.0, program.busy_cpus);
  spec.idle = std::max(0.0, 1 - program.busy_cpus);
  spec.metaspace = program.metaspace_at_start;
  return spec;
}

}  // namespace heapcast::zgc
