#include "tools/collectors/shenandoah/log_format.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>

#include "models/collectors/shenandoah/scope.hpp"
#include "tools/collectors/parts/logs/event_lines.hpp"
#include "tools/collectors/shenandoah/cycles.hpp"

namespace heapcast::shenandoah {

namespace {

std::string first_word_in_lower_case(std::string_view text) {
  std::string word;
  for (const unsigned char c : text) {
    if (std::isalpha(c) == 0) break;
    word += static_cast<char>(std::tolower(c));
  }
  return word;
}

void read_mode(Scanner& in, LogHeader& header) {
  const std::string word = first_word_in_lower_case(in.rest());
  header.shenandoah_mode = word == "snapshot" || word == "normal" ? "satb"
                           : word == "incremental"                ? "iu"
                                                                  : word;
}

void read_heuristics(Scanner& in, LogHeader& header) {
  header.shenandoah_heuristics = first_word_in_lower_case(in.rest());
}

constexpr auto own_header_rules = std::to_array<HeaderRule>({
    {"Mode: ", read_mode},
    {"Heuristics: ", read_heuristics},
    {"Humongous Object Threshold: ", read_header_size<&LogHeader::humongous_threshold>},
    {"Young Generation Max: ", read_header_size<&LogHeader::max_young>},
    {"TLAB Size Max: ", read_header_size<&LogHeader::largest_tlab>},

    // These come first in some JDK, and so mark where a run begins.
    {"Min heap equals to max heap", skip_header_line},
    {"Heuristics ergonomically sets ", skip_header_line},
    {"Consider -XX:+ClassUnloadingWithConcurrentMark",
     [](Scanner&, LogHeader& header) { header.concurrent_class_unloading = false; }},

    // JDK 14 and older.
    {"Regions: ", [](Scanner& in, LogHeader& header) { header.region_size = in.after(" x ").size(); }},
    {"Humongous object threshold: ", read_header_size<&LogHeader::humongous_threshold>},
    {"Max TLAB size: ", read_header_size<&LogHeader::largest_tlab>},
    {"Parallel GC threads: ", read_header_count<&LogHeader::parallel_workers>},
    {"Concurrent GC threads: ", read_header_count<&LogHeader::concurrent_workers>},
    {"GC threads: ",
     [](Scanner& in, LogHeader& header) {
       header.parallel_workers = in.count();
       header.concurrent_workers = in.after("parallel,").count();
     }},
    {"Shenandoah GC mode: ", read_mode},
    {"Shenandoah heuristics: ", read_heuristics},
    {"Initialize Shenandoah heap: ",
     [](Scanner& in, LogHeader& header) {
       note_newest_jdk(header, 14);
       if (!contains(in.rest(), " min, ")) return;
       header.initial_heap = in.size();
       header.min_heap = in.after("initial,").size();
       header.max_heap = in.after("min,").size();
     }},
});

void note_upgrade(Scanner& /*in*/, PauseRecord& pause) {
  pause.upgraded_to_full = true;
}

constexpr auto own_detail_rules = std::to_array<DetailRule>({
    {"Cannot finish degeneration", note_upgrade},
    {"Cancelling GC: Upgrade To Full GC", note_upgrade},
    {"Degenerated GC upgrading to Full GC", note_upgrade},
    {"Degenerate GC upgrading to Full GC", note_upgrade},

});

void read_remarks(std::string_view remarks, PauseRecord& pause, LogHeader& header) {
  const std::string_view first = take_remark(remarks);
  const bool names_generation = scope_titled(first) != Scope::whole_heap;
  if (names_generation) header.shenandoah_mode = "generational";
  if (names_generation || pause.is(Role::collects_all)) pause.cause = first;
  if (names_generation && pause.kind == PauseKind::degenerated) pause.cause = take_remark(remarks);
}

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  if (!message.ends_with(" used") || (!contains(message, " max, ") && !contains(message, " total, ")))
    return std::nullopt;
  Scanner in(message);
  const Bytes max = in.size();
  const Bytes used = in.after(contains(message, "committed,") ? "committed," : ",").size();
  return in.ok() ? std::optional(ExitHeap{used, max}) : std::nullopt;
}

bool owns_pause(const PauseRecord& pause) {
  return pause.kind >= PauseKind::init_mark && pause.kind <= PauseKind::degenerated;
}

bool owns_line(std::string_view message) {
  Scanner in(message);
  if (!in.take("Using ")) return has_prefix(message, "Concurrent reset");
  in.count();
  return in.expect(" of ").ok();  // the others write "Using 2 workers of 4"
}

class CycleReader final : public CollectorLogReader {
 public:
  Reading read(const LogLine& line, GcLog& log) override {
    // No header rule, because the line comes again whenever the running JVM is given another value.
    if (Scanner in(line.message); log.pauses.empty() && in.take("Soft Max Heap Size: ")) {
      const Bytes size = in.after("->").size();
      if (in.ok()) log.header.soft_max_heap = size;
      return reading_of(in);
    }
    return cycles_.read(line, log);
  }

  /// Only some phases name their generation, but the first of a cycle does.
  bool take_event(const EventLine& event, int /*id*/, Duration /*now*/, GcLog& /*log*/) override {
    std::string_view remarks = event.remarks;
    if (const Scope scope = scope_titled(take_remark(remarks)); scope != Scope::whole_heap) scope_ = scope;
    return false;
  }
  void add(PauseRecord& pause, GcLog& log) override { cycles_.add(pause, log); }

  void add(PhaseRecord& phase, AnnouncedWorkers workers, GcLog& log) override {
    phase.workers = std::exchange(workers.for_next_step, 0);
    phase.roles = with_generations(phase.roles, scope_);
    if (!phase.roles.has(Role::aside)) cycles_.add(phase, log);
  }

  void finish(GcLog& log) override {
    if (log.header.shenandoah_mode == "generational") log.header.jdk_at_least = 24;
    cycles_.finish(log);
    if (log.collector != CollectorKind::shenandoah) log.shenandoah.clear();
  }

 private:
  ShenandoahCycles cycles_;
  Scope scope_ = Scope::whole_heap;
};

void add_extras(const GcLog& log, LogExtras& extras) {
  extras.settings.push_back({"shenandoah_mode", "mode", log.header.shenandoah_mode});
  extras.settings.push_back({"shenandoah_heuristics", "heuristics", log.header.shenandoah_heuristics});
  const auto shows_garbage = [](const ShenandoahFigures& cycle) {
    return cycle.collectable_garbage.has_value();
  };
  if (std::ranges::any_of(log.shenandoah, shows_garbage)) extras.details.emplace_back("garbage per cycle");
}

}  // namespace

LogFormat log_format() {
  return {.banner = "Using Shenandoah",
          .header_rules = own_header_rules,
          .detail_rules = own_detail_rules,
          .read_remarks = read_remarks,
          .read_exit_heap = read_heap_at_exit,
          .owns_pause = owns_pause,
          .owns_line = owns_line,
          .metaspace_is_in_pauses = false,
          .make_reader = make_log_reader<CycleReader>,
          .append_own =
              [](GcLog& run, GcLog& piece) {
                std::ranges::move(piece.shenandoah, std::back_inserter(run.shenandoah));
              },
          .add_extras = add_extras};
}

}  // namespace heapcast::shenandoah
