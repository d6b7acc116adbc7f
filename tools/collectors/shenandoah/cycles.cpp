#include "tools/collectors/shenandoah/cycles.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/registry.hpp"
#include "models/collectors/shenandoah/scope.hpp"
#include "tools/collectors/parts/logs/event_lines.hpp"

namespace heapcast {
namespace {

/// "Explicit GC request (System.gc())" and its like hold the cause in parentheses.
std::string_view cause_in_trigger(std::string_view trigger) {
  if (contains(trigger, "Allocation Failure")) return "Allocation Failure";
  Scanner in(trigger);
  if (!in.after("equest (").ok() || !trigger.ends_with(')')) return trigger;
  return in.rest().substr(0, in.rest().size() - 1);
}

}  // namespace

Reading ShenandoahCycles::read(const LogLine& line, GcLog& log) {
  Scanner in(line.message);
  if (in.take("Trigger: ") || (in.take("Trigger (") && in.after("): ").ok())) {
    next_.trigger = in.rest();
    next_cancelled_ = false;
    if (in.take("Old has overgrown")) next_.last_old_live = in.after("marking: ").size();
    // A plain log, or one that begins in mid-run, has no line that names the mode.
    if (has_prefix(line.message, "Trigger (Young)") || has_prefix(line.message, "Trigger (Old)"))
      log.header.shenandoah_mode = "generational";
  } else if (in.take("Cancelling GC: Concurrent GC")) {
    // Old marking gives way to a young cycle, and goes on later.
  } else if (in.take("Cancelling GC: ") || in.take("Cancelling concurrent GC: ")) {
    // A cycle opens with the end of its first phase, and may be cancelled before that.
    (open_ && next_.trigger.empty() ? open_->cancelled : next_cancelled_) = true;
  } else if (in.take("Free: ")) {
    read_free(in, line, log);
  } else if (!log.shenandoah.empty() && in.take("Metaspace: ")) {
    log.shenandoah.back().metaspace = read_metaspace_change(in);
  } else if (!log.shenandoah.empty() && line.message.ends_with("): <total>")) {
    const Duration stalls = milliseconds(in.count());
    if (in.expect(" of ").ok())
      log.shenandoah.back().pacing_stalls = log.shenandoah.back().pacing_stalls.value_or(Duration()) + stalls;
  } else if (!log.shenandoah.empty() && contains(line.message, "%): ") && !line.message.ends_with('>')) {
    const Duration stalls = milliseconds(in.count());
    if (!in.expect(" of ").ok()) return Reading::not_mine;
    Duration& longest = log.shenandoah.back().longest_pacing_stalls;
    longest = std::max(longest, stalls);
  } else if (!line.id || !read_figures(in, *line.id, log)) {
    return Reading::not_mine;
  }
  return reading_of(in);
}

void ShenandoahCycles::read_free(Scanner& in, const LogLine& line, GcLog& log) {
  const Bytes free = in.size();
  if (!in.ok()) return;
  if (!next_.trigger.empty()) {
    next_.free_at_start = free;
    Scanner rest(in.rest());
    const Bytes reserve = rest.after("Reserve: ").size();
    if (rest.ok()) next_.reserve = reserve;
  } else if (!log.shenandoah.empty()) {
    ShenandoahFigures& figures = log.shenandoah.back();
    const bool in_cycle = line.id && open_ && !open_->finished && !open_->cancelled && !open_->evacuated;
    (in_cycle ? figures.free_after_marking : figures.free_at_end) = free;
  }
}

bool ShenandoahCycles::read_figures(Scanner& in, int id, GcLog& log) {
  if (in.take("Collectable Garbage: ")) {
    ShenandoahFigures& figures = figures_of(id, log);
    figures.collectable_garbage = in.size();
    figures.collectable_percent = in.after("(").count();  // a mixed collection may show over 100
    figures.immediate_garbage = in.after("Immediate: ").size();
    figures.collection_set_garbage = in.after("CSet: ").size();
  } else if (in.take("Pacer for Mark. Expected Live: ")) {
    figures_of(id, log).expected_live = in.size();
  } else if (in.take("Pacer for Evacuation. Used CSet: ")) {
    figures_of(id, log).collection_set_used = in.size();
  } else if (in.take("Pacer for Update Refs. Used: ") || in.take("Pacer for Update-Refs. Used: ")) {
    figures_of(id, log).used_at_update_refs = in.size();
  } else {
    return read_old_figures(in, id, log);
  }
  return true;
}

bool ShenandoahCycles::read_old_figures(Scanner& in, int id, GcLog& log) {
  if (in.take("Old-Gen Collectable Garbage: ") || in.take("Old-Gen Immediate Garbage: ")) {
    std::optional<Bytes>& garbage = figures_of(id, log).old_garbage;
    garbage = garbage.value_or(Bytes()) + in.size();
  } else if (in.take("Old-gen piggyback evac ")) {
    figures_of(id, log).mixed_live = in.after("evacuating ").size();
    figures_of(id, log).mixed_garbage = in.after("reclaiming: ").size();
  } else if (in.take("At end of ") && contains(in.rest(), " GC: Old generation used: ")) {
    const Bytes used = in.after("used: ").size();
    figures_of(id, log).old_used = used;
    if (open_ && open_->record.id == id) open_->record.old_used = used;
  } else {
    return false;
  }
  return true;
}

void ShenandoahCycles::add(const PhaseRecord& phase, GcLog& log) {
  // Old marking shares its GC(n) with the young cycle that began it.
  const shenandoah::Scope scope = shenandoah::scope_of(phase.roles);
  if (open_ && shenandoah::scope_of(open_->record.roles) != scope) close(log);
  OpenCycle& cycle = extend(phase.id, phase.start, phase.end(), log);
  cycle.record.roles = shenandoah::with_generations({}, scope);
  if (scope == shenandoah::Scope::old && phase.heap) cycle.finished = true;
  if (roles_of(phase).has(Role::relocates)) cycle.evacuated = true;
  if (roles_of(phase).has(Role::closes_collection)) cycle.finished = true;
  log.phases.back().aborted = cycle.cancelled && !cycle.finished;
}

void ShenandoahCycles::add(PauseRecord& pause, GcLog& log) {
  if (pause.kind == PauseKind::full || pause.kind == PauseKind::degenerated) {
    if (open_ && pause.kind == PauseKind::degenerated && pause.cause != "Outside of Cycle")
      open_->cancelled = true;
    close(log);
    next_cancelled_ = false;
    const ShenandoahFigures& figures = figures_of(pause.id, log);
    if (pause.cause.empty()) pause.cause = cause_in_trigger(figures.trigger);
    return;
  }
  if (pause.kind == PauseKind::other && !(open_ && open_->record.id == pause.id)) return;
  OpenCycle& cycle = extend(pause.id, pause.start, pause.end(), log);
  if (pause.kind == PauseKind::final_update_refs) cycle.evacuated = true;
  if (pause.kind == PauseKind::final_update_refs || pause.kind == PauseKind::final_roots)
    cycle.finished = true;
}

void ShenandoahCycles::finish(GcLog& log) {
  if (open_ && open_->finished) close(log);
}

ShenandoahFigures& ShenandoahCycles::figures_of(int id, GcLog& log) {
  if (log.shenandoah.empty() || log.shenandoah.back().id != id) {
    next_.id = id;
    log.shenandoah.push_back(std::exchange(next_, {}));
  }
  return log.shenandoah.back();
}

ShenandoahCycles::OpenCycle& ShenandoahCycles::extend(int id, Duration start, Duration end, GcLog& log) {
  if (open_ && open_->record.id != id) close(log);
  if (!open_) {
    open_ = OpenCycle{.record = {.id = id, .start = start, .trigger = figures_of(id, log).trigger},
                      .cancelled = std::exchange(next_cancelled_, false)};
  }
  open_->record.duration = end - open_->record.start;
  return *open_;
}

void ShenandoahCycles::close(GcLog& log) {
  if (!open_) return;
  CycleRecord& cycle = log.cycles.emplace_back(std::move(open_->record));
  cycle.outcome = open_->cancelled && !open_->finished ? CycleOutcome::cancelled
                  : open_->evacuated                   ? CycleOutcome::completed
                                                       : CycleOutcome::abbreviated;
  open_.reset();
}

}  // namespace heapcast
