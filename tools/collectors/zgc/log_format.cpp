#include "tools/collectors/zgc/log_format.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "models/collectors/registry.hpp"
#include "models/collectors/zgc/events.hpp"
#include "models/jvm/causes.hpp"
#include "tools/collectors/zgc/logged_collection.hpp"

namespace heapcast::zgc {

namespace {

constexpr auto header_rules = std::to_array<HeaderRule>({
    {"Initializing The Z Garbage Collector", skip_header_line},
    {"Min Capacity: ", read_header_size<&LogHeader::min_heap>},
    {"Initial Capacity: ", read_header_size<&LogHeader::initial_heap>},
    {"Max Capacity: ", read_header_size<&LogHeader::max_heap>},
    {"Soft Max Capacity: ", read_header_size<&LogHeader::soft_max_heap>},
    {"GC Workers: ", read_header_count<&LogHeader::concurrent_workers>},
    {"GC Workers Max: ", read_header_count<&LogHeader::concurrent_workers>},
    {"Runtime Workers: ", read_header_count<&LogHeader::parallel_workers>},
});

constexpr std::array<std::string_view, 3> titles{"Garbage Collection (", "Major Collection (",
                                                 "Minor Collection ("};

bool is_title(std::string_view message) {
  return std::ranges::any_of(titles, [&](std::string_view title) { return has_prefix(message, title); });
}

bool has_generation_prefix(std::string_view message) {
  return has_prefix(message, "y: ") || has_prefix(message, "Y: ") || has_prefix(message, "O: ");
}

/// As in "84M (11%)", or a dash.
Bytes read_cell(Scanner& in) {
  if (in.spaces().take("-")) return {};
  const Bytes size = in.size();
  in.after("%)");
  return size;
}

void read_course(Scanner& in, Figures::Course& course) {
  for (Bytes& cell : course) cell = read_cell(in);
}

void read_pages(Scanner& in, Figures::OfKind& kind) {
  kind.pages = in.count();
  const bool in_words = in.take(" / ");
  for (int column = 0; !in_words && column < 2; ++column) in.count();
  kind.size = in.size();
  kind.empty = (in_words ? in.after("Empty:") : in).size();
  kind.relocated = (in_words ? in.after("Relocated:") : in).size();
}

/// Threads stall side by side, and each logs its wait when that ends.
void add_stall(StallCause cause, Duration start, Duration end, std::vector<StallRecord>& stalls) {
  for (; !stalls.empty() && stalls.back().end() > start && stalls.back().wait.cause == cause;
       stalls.pop_back())
    start = std::min(start, stalls.back().start);
  if (!stalls.empty()) start = std::clamp(stalls.back().end(), start, end);
  stalls.push_back({start, end - start, {cause, start}});
}

class ZgcReader final : public CollectorLogReader {
 public:
  Reading preview(LogLine& line, Duration now, GcLog& log) override {
    if (line.level == LogLine::Level::detail) return Reading::not_mine;
    if (!line.id) return read_wait(line.message, now, log);
    auto& own = log.plug_ins.get<ZgcLog>();
    prefix_ = has_generation_prefix(line.message) ? line.message.front() : ' ';
    if (prefix_ != ' ') line.message.remove_prefix(3);
    own.generational |= prefix_ != ' ' || (is_title(line.message) && !has_prefix(line.message, titles[0]));
    if (is_title(line.message)) return read_title(line.message, *line.id, now, log);
    if (has_prefix(line.message, "Pause ") || has_prefix(line.message, "Concurrent "))
      return Reading::not_mine;
    Scanner in(line.message);
    if (in.spaces().take("Using ") && !in.take("tenuring")) return read_workers(in, *line.id);
    LoggedCollection* collection = current(*line.id, own);
    return collection != nullptr && read_table_row(in, *collection) ? reading_of(in) : Reading::understood;
  }

  void add(PauseRecord& pause, GcLog& log) override {
    pause.workers = 1;
    if (prefix_ != ' ') pause.cause = prefix_ == 'O' ? event::of_old : event::of_young;
    if (pause.kind == event::mark_start.kind) begin(pause.id, pause.start, log.plug_ins.get<ZgcLog>());
  }

  void add(PhaseRecord& phase, AnnouncedWorkers /*workers*/, GcLog& log) override {
    if (phase.name == event::mark.name) phase.roles = event::mark.roles;
    if (prefix_ != ' ')
      phase.roles = phase.roles.with(prefix_ == 'O' ? Role::collects_old : Role::collects_young);
    auto& own = log.plug_ins.get<ZgcLog>();
    if (prefix_ == 'O' && current(phase.id, own) == nullptr) begin(phase.id, phase.start, own);
    LoggedCollection* collection = current(phase.id, own);
    if (collection == nullptr) return;
    phase.workers = collection->figures.workers;
    collection->end = phase.end();
    if (phase.name == event::mark.name || phase.name == "Concurrent Mark Continue")
      collection->marking += phase.duration;
    if (phase.roles.has(Role::unloads_classes)) collection->unloading = phase.duration;
    if (phase.name == event::select.name) collection->selecting = phase.duration;
    if (phase.name == event::relocate.name) collection->relocating = phase.duration;
    if (phase.name == event::select.name || phase.name == event::relocate.name)
      freeing_phases_.emplace_back(log.phases.size() - 1, collection - own.collections.data());
  }

  /// The tables follow the phases that they tell of.
  void finish(GcLog& log) override {
    for (const auto& [phase, index] : freeing_phases_) {
      const LoggedCollection& collection = log.plug_ins.get<ZgcLog>().collections[index];
      if (!collection.has_tables || !ended_.contains(collection.id)) continue;
      const Figures& figures = collection.figures;
      const bool last = log.phases[phase].name == event::relocate.name;
      const Bytes freed = last ? figures.reclaimed[3] - figures.reclaimed[2] : figures.reclaimed[2];
      const Bytes used = figures.heap_used.at(last ? 3 : 2);
      log.phases[phase].heap = {{used + std::max(freed, Bytes()), used}, figures.committed.at(last ? 3 : 2)};
    }
  }

 private:
  struct OpenCycle {
    std::optional<Duration> start;
    std::string cause;
    int young_workers = 0;
    int old_workers = 0;
  };

  static Reading read_wait(std::string_view message, Duration now, GcLog& log) {
    if (has_prefix(message, "Out Of Memory (") || has_prefix(message, "Relocation Stall ("))
      return Reading::understood;
    if (!has_prefix(message, "Allocation Stall (")) return Reading::not_mine;
    Scanner in(message.substr(message.rfind(')') + 1));
    const Duration waited = in.duration();
    if (in.ok()) add_stall(StallCause::failed_allocation, now - waited, now, log.stalls);
    return reading_of(in);
  }

  Reading read_workers(Scanner& in, int id) {
    const int workers = in.count();
    if (in.ok() && prefix_ == ' ')
      (contains(in.rest(), "Old") ? open_[id].old_workers : open_[id].young_workers) = workers;
    return Reading::understood;
  }

  void begin(int id, Duration start, ZgcLog& own) {
    const bool old = prefix_ == 'O';
    const OpenCycle& cycle = open_[id];
    latest_.at(old ? 1 : 0) = own.collections.size();
    own.collections.push_back({.id = id, .old = old, .cause = cycle.cause, .start = start, .end = start});
    own.collections.back().figures.workers = old ? cycle.old_workers : cycle.young_workers;
  }

  LoggedCollection* current(int id, ZgcLog& own) const {
    const std::optional<std::size_t> index = latest_.at(prefix_ == 'O' ? 1 : 0);
    return index && own.collections[*index].id == id ? &own.collections[*index] : nullptr;
  }

  bool read_table_row(Scanner& in, LoggedCollection& collection) {
    Figures& figures = collection.figures;
    if (in.take("Capacity:")) {
      read_course(in, figures.committed);
      in_heap_table_ = true;
    } else if (in.take("Used:")) {
      read_course(in, figures.used);
      if (std::exchange(in_heap_table_, false)) figures.heap_used = figures.used;
    } else if (in.take("Live:")) {
      read_cell(in);
      figures.live = read_cell(in);
    } else if (in.take("Allocated:")) {
      read_course(in, figures.allocated);
    } else if (in.take("Reclaimed:")) {
      read_course(in, figures.reclaimed);
      collection.has_tables = in.ok();
    } else if (in.take("Promoted:")) {
      read_course(in, figures.promoted);
    } else if (in.take("Eden ")) {
      figures.live_by_age[0] = read_cell(in);
    } else if (in.take("Metaspace: ")) {
      figures.metaspace_used = in.size();
      figures.metaspace_committed = in.after("used,").size();
    } else {
      return read_pages_row(in, figures);
    }
    return true;
  }

  static bool read_pages_row(Scanner& in, Figures& figures) {
    const std::array<std::string_view, 3> names{"Small Pages:", "Medium Pages:", "Large Pages:"};
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
      if (!in.take(names.at(kind))) continue;
      read_pages(in, figures.kinds.at(kind));
      return true;
    }
    return false;
  }

  Reading read_title(std::string_view message, int id, Duration now, GcLog& log) {
    const std::string cause(take_remark(message));
    Scanner in(message);
    if (in.spaces().done()) {
      open_[id] = {now, cause};
      return Reading::understood;
    }
    const OpenCycle open = open_[id];
    open_.erase(id);
    if (in.take("Aborted")) return Reading::understood;
    const Change<Bytes> used{in.size(), in.after("->").size()};
    const std::int64_t percent = in.expect("(").integer();
    const Duration logged = in.expect("%)").spaces().done() ? Duration() : in.duration();
    if (!in.ok()) return Reading::malformed;
    if (!ended_.insert(id).second) return Reading::understood;
    const Duration start = open.start.value_or(now - logged);
    CycleRecord& cycle = log.cycles.emplace_back(
        CycleRecord{.id = id, .start = start, .duration = now - start, .trigger = cause});
    if (cause::request_for(cause) == cause::Request::by_user)
      add_stall(StallCause::requested_collection, start, now, log.stalls);
    note_live_data(cycle, log.plug_ins.get<ZgcLog>());
    if (!cycle.live) add_plain_sizes(cycle, used, percent, log);
    return Reading::understood;
  }

  static void note_live_data(CycleRecord& cycle, const ZgcLog& own) {
    // An earlier major collection's old part may have come in between.
    for (auto each = own.collections.rbegin();
         each != own.collections.rend() && (each->id >= cycle.id || each->old); ++each) {
      if (each->id != cycle.id || !each->has_tables) continue;
      cycle.live = cycle.live.value_or(Bytes()) + each->figures.live;
      if (!each->old) return;
    }
  }

  /// Plain -Xlog:gc has only this line. Its percentages tell the heap's size, roughly.
  void add_plain_sizes(const CycleRecord& cycle, Change<Bytes> used, std::int64_t percent, GcLog& log) {
    const Bytes at_least = align_up(used.after * 100 / (percent + 1), small_page);
    plain_capacity_ = std::max({plain_capacity_, at_least, used.before, used.after});
    const Bytes capacity = log.header.max_heap.value_or(plain_capacity_);
    log.phases.push_back(
        {.id = cycle.id, .name = "Collection", .start = cycle.end(), .heap = HeapUsage{used, capacity}});
  }

  char prefix_ = ' ';  ///< of the line in hand
  bool in_heap_table_ = false;
  std::map<int, OpenCycle> open_;
  std::set<int> ended_;                               ///< which one that the JVM's exit cuts short has not
  std::array<std::optional<std::size_t>, 2> latest_;  ///< young and old, among the collections
  std::vector<std::pair<std::size_t, std::size_t>> freeing_phases_;  ///< each with its collection
  Bytes plain_capacity_;
};

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  Scanner in(message);
  if (!in.spaces().take("ZHeap")) return std::nullopt;
  const ExitHeap heap{in.after("used ").size(), in.after("max capacity ").size()};
  return in.ok() ? std::optional(heap) : std::nullopt;
}

void add_extras(const GcLog& log, LogExtras& extras) {
  const auto& own = log.plug_ins.get<ZgcLog>();
  std::optional<std::string> mode;
  if (log.collector == collector_named("zgc").kind())
    mode = own.generational ? "generational" : "single-generation";
  extras.settings.push_back({"zgc_mode", "mode", mode});
  if (std::ranges::any_of(own.collections, &LoggedCollection::has_tables))
    extras.details.emplace_back("live data and pages per cycle");
}

void append_own(GcLog& run, GcLog& piece) {
  auto& own = run.plug_ins.get<ZgcLog>();
  own.generational |= piece.plug_ins.get<ZgcLog>().generational;
  for (LoggedCollection collection : piece.plug_ins.get<ZgcLog>().collections) {
    collection.start += piece.wall_origin - run.wall_origin;
    collection.end += piece.wall_origin - run.wall_origin;
    own.collections.push_back(std::move(collection));
  }
}

}  // namespace

LogFormat log_format() {
  return {.banner = "Using The Z Garbage Collector",
          .header_rules = header_rules,
          .read_remarks = [](std::string_view, PauseRecord&, LogHeader&) {},
          .read_exit_heap = read_heap_at_exit,
          .owns_line =
              [](std::string_view message) {
                return is_title(message) || has_generation_prefix(message) ||
                       has_prefix(message, event::mark_start.name) ||
                       has_prefix(message, event::relocate_start.name);
              },
          .metaspace_is_in_pauses = false,
          .make_reader = make_log_reader<ZgcReader>,
          .append_own = append_own,
          .add_extras = add_extras};
}

}  // namespace heapcast::zgc
