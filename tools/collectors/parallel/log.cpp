#include "tools/collectors/parallel/log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/collectors/registry.hpp"
#include "models/jvm/causes.hpp"
#include "tools/collectors/parts/generations/jdk8_records.hpp"
#include "tools/collectors/parts/generations/log_lines.hpp"
#include "tools/collectors/parts/generations/log_writer.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::parallel {

namespace {

using namespace generations;

constexpr auto detail_rules = std::to_array<DetailRule>({
    {"PSYoungGen: ", read_young_generation},
    {"ParOldGen: ", read_old_generation},
    {"Marking Phase", read_full_gc_phase<&FullGcTimes::tracing>},
    {"Summary Phase", read_full_gc_phase<&FullGcTimes::moving>},
    {"Adjust Roots", read_full_gc_phase<&FullGcTimes::tracing>},
    {"Forward", read_full_gc_phase<&FullGcTimes::moving>},
    {"Adjust Pointers", read_full_gc_phase<&FullGcTimes::tracing>},
    {"Compaction Phase", read_full_gc_phase<&FullGcTimes::moving>},
});

// With their mean shares in the recorded runs.
constexpr auto phases_until_21 = std::to_array<LoggedPhase>({
    {"Marking Phase", 0.8},
    {"Summary Phase", 0, 0.002},
    {"Adjust Roots", 0.2},
    {"Compaction Phase", 0, 0.998},
    {"Post Compact", 0, 0, 1},
});
constexpr auto phases_of_25 = std::to_array<LoggedPhase>({
    {"Marking Phase", 0.65},
    {"Summary Phase", 0, 0.002},
    {"Forward", 0, 0.2},
    {"Adjust Pointers", 0.35},
    {"Compaction Phase", 0, 0.798},
    {"Post Compact", 0, 0, 1},
});

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  const std::optional<Bytes> young = used_at_exit(message, {"PSYoungGen"});
  return young ? std::optional(ExitHeap{*young}) : std::nullopt;
}

/// The line that ends a young pause is all that a plain log without its header shows, and Serial writes it
/// too.
bool owns_line(std::string_view message) {
  return has_prefix(message, "PSYoungGen: ") || has_prefix(message, "Marking Phase") ||
         has_prefix(message, "Pause Full (Ergonomics)") ||
         has_prefix(message, "Pause Young (Allocation Failure) ") ||
         has_prefix(message, "Pause Young (System.gc())");
}

/// What only Parallel does: it has a cause of its own, and resizes in young pauses, or before requested Full
/// GCs.
bool shows_itself(const GcLog& log) {
  const PauseRecord* last = nullptr;
  for (const PauseRecord& pause : log.pauses) {
    const bool young = pause.is(Role::collects_young);
    const bool shrinks =
        young && last != nullptr && last->heap && pause.heap && pause.heap->committed < last->heap->committed;
    if (pause.spaces || pause.cause == cause::ergonomics || shrinks ||
        (young && pause.cause == cause::system_gc))
      return true;
    last = &pause;
  }
  return false;
}

class ParallelReader final : public GenerationsReader {
 public:
  void finish(GcLog& log) override {
    const bool own = log.collector == collector_named("parallel").kind();
    if (!own || log.from_jvm_start || !log.phases.empty() || shows_itself(log)) return;
    log.collector = Jvm({.cpus = 1}).collector();
    log.collector_is_guessed = true;
    log.warnings.push_back(
        fmt::format("the log has no header, and its lines could also be Parallel's; {} is assumed, unless "
                    "the logged flags name a collector",
                    model_of(log.collector).title));
  }
};

constexpr jdk8::Format parallel_jdk8_format{
    .owns = [](const jdk8::Record& record) { return !record.part({"PSYoungGen"}).empty(); },
    .read =
        [](const jdk8::Record& record, PauseRecord pause, std::vector<PauseRecord>& pauses) {
          return read_jdk8_generations(record.part({"PSYoungGen"}), record.part({"ParOldGen", "PSOldGen"}),
                                       std::move(pause), pauses);
        },
    .finish = finish_jdk8_generations};

}  // namespace

LogFormat log_format() {
  return {.banner = "Using Parallel",
          .detail_rules = detail_rules,
          .read_remarks = read_cause,
          .read_exit_heap = read_heap_at_exit,
          .owns_line = owns_line,
          .make_reader = make_log_reader<ParallelReader>,
          .jdk8 = &parallel_jdk8_format};
}

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  using Phases = std::span<const LoggedPhase>;
  return generations::make_log_writer(
      out, launch, jvm,
      {.banner = log_format().banner,
       .young = "PSYoungGen",
       .old = "ParOldGen",
       .young_at_exit = "PSYoungGen     ",
       .old_at_exit = "ParOldGen      ",
       .old_space_at_exit = "object",
       .full_gc_phases = jvm.jdk() < 25 ? Phases(phases_until_21) : Phases(phases_of_25),
       .has_workers = true,
       .old_lies_first = true});
}

}  // namespace heapcast::parallel
