#include "tools/collectors/serial/log.hpp"

#include <array>

#include "tools/collectors/parts/generations/jdk8_records.hpp"
#include "tools/collectors/parts/generations/log_lines.hpp"
#include "tools/collectors/parts/generations/log_writer.hpp"

namespace heapcast::serial {

namespace {

using namespace generations;

// The other two phases have the names that they have under G1.
constexpr auto detail_rules = std::to_array<DetailRule>({
    {"DefNew: ", read_young_generation},
    {"Tenured: ", read_old_generation},
    {"Phase 2: Compute new object addresses", read_full_gc_phase<&FullGcTimes::moving>},
    {"Phase 4: Move objects", read_full_gc_phase<&FullGcTimes::moving>},
});

// With their mean shares in the recorded runs.
constexpr auto full_gc_phases = std::to_array<LoggedPhase>({
    {"Phase 1: Mark live objects", 0.63},
    {"Phase 2: Compute new object addresses", 0, 0.94},
    {"Phase 3: Adjust pointers", 0.37},
    {"Phase 4: Move objects", 0, 0.06},
});

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  const std::optional<Bytes> young = used_at_exit(message, {"def new generation", "DefNew"});
  return young ? std::optional(ExitHeap{*young}) : std::nullopt;
}

constexpr jdk8::Format serial_jdk8_format{
    .owns =
        [](const jdk8::Record& record) {
          return !record.part({"DefNew", "Tenured"}).empty();
        },
    .read =
        [](const jdk8::Record& record, PauseRecord pause, std::vector<PauseRecord>& pauses) {
          return read_jdk8_generations(record.part({"DefNew"}), record.part({"Tenured"}), std::move(pause),
                                       pauses);
        },
    .finish = finish_jdk8_generations};

}  // namespace

LogFormat log_format() {
  return {.banner = "Using Serial",
          .detail_rules = detail_rules,
          .read_remarks = read_cause,
          .read_exit_heap = read_heap_at_exit,
          .owns_line =
              [](std::string_view message) {
                return has_prefix(message, "DefNew: ") || has_prefix(message, "Phase 2: Compute new object");
              },
          .make_reader = make_log_reader<GenerationsReader>,
          .jdk8 = &serial_jdk8_format};
}

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  const int jdk = jvm.release().feature;
  return generations::make_log_writer(out, launch, jvm,
                                      {.banner = log_format().banner,
                                       .young = "DefNew",
                                       .old = "Tenured",
                                       .young_at_exit = jdk < 25 ? "def new generation  " : "DefNew    ",
                                       .old_at_exit = jdk < 25 ? "tenured generation  " : "Tenured   ",
                                       .old_space_at_exit = jdk < 25 ? " the" : "the ",
                                       .full_gc_phases = full_gc_phases,
                                       .pairing = jdk < 17   ? Pairing::nested
                                                  : jdk < 25 ? Pairing::one_set_of_figures
                                                             : Pairing::apart});
}

}  // namespace heapcast::serial
