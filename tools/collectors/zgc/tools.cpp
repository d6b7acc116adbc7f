#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "models/collectors/zgc/settings.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/busy_cpus_note.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/collectors/zgc/fit/costs.hpp"
#include "tools/collectors/zgc/fit/program.hpp"
#include "tools/collectors/zgc/log_format.hpp"
#include "tools/collectors/zgc/log_writer.hpp"
#include "tools/collectors/zgc/logged_collection.hpp"
#include "tools/collectors/zgc/recording.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::zgc {

namespace {

/// Its two sizes per cycle leave out all that is allocated and freed meanwhile, which can be nearly all.
void refuse_plain_log(const GcLog& log) {
  if (log.collector != collector_named("zgc").kind() || log.cycles.empty() ||
      std::ranges::any_of(log.plug_ins.get<ZgcLog>().collections, &LoggedCollection::has_tables))
    return;
  throw InputError(join(log.files, ", ") +
                   ": a plain log of ZGC shows neither the allocation nor the live data; record one with "
                   "-Xlog:gc*");
}

void follow_log(const GcLog& log, fit::LoggedFlags& flags) {
  if (Jvm(flags.launch()).has("ZGenerational"))
    flags.follow("ZGenerational", log.plug_ins.get<ZgcLog>().generational);
  if (log.header.soft_max_heap > Bytes() && log.header.soft_max_heap != log.header.max_heap)
    flags.follow_size("SoftMaxHeapSize", "SoftMaxHeapSize", *log.header.soft_max_heap);
}

// The sigmas are guesses. The fit starts from them where they are wider than its priors.
void state_doubts(const CalibrationOptions& options, const LoggedProgram& program, Calibration& calibration) {
  FitSpread& spread = calibration.scenario.fit;
  spread.survival = 0.7;
  spread.live = 0.05;
  spread.cost = 0.5;
  spread.notes.emplace_back(
      "A ZGC log shows neither how much its barriers slow the program, nor how fast young objects die "
      "between its cycles. Predictions for another collector use typical values for these.");
  if (!options.busy_cpus) {
    spread.notes.push_back(fit::busy_cpus_note(program.busy_cpus));
  }
}

void fit_log(const CalibrationOptions& options, Calibration& calibration) {
  Scenario& scenario = calibration.scenario;
  const GcLog& log = calibration.log;
  const LoggedProgram program = read_program(log, scenario, options.busy_cpus);
  if (program.stretches.empty())
    throw InputError(join(log.files, ", ") +
                     ": too short to fit: it shows no whole collection; log a longer run");
  fit_costs(log, scenario);
  scenario.workload = describe(program, fit::best_pattern([&](const fit::DeathPattern& pattern) {
                                 scenario.workload = describe(program, pattern);
                                 return fit::misfit(scenario, log);
                               }));
  state_doubts(options, program, calibration);
}

/// More room always helps. A higher tolerance only starts cycles earlier, which needs time between them.
html::MaybeFinding stalls(const html::Facts& facts) {
  const Summary& summary = facts.summary;
  if (summary.stalled_cycles == 0 || !facts.completed()) return {};
  const bool rests = summary.cycle_time < summary.elapsed / 2;
  const double tolerance = facts.jvm.real("ZAllocationSpikeTolerance");
  return html::Finding{
      html::Severity::trouble, "Allocation stalls",
      fmt::format("In {} of {}, the heap was full before the cycle had freed memory, and the program waited. "
                  "That time is not counted in the pauses. Cycles ran for {} of the time, so {}.",
                  human_count(summary.stalled_cycles), counted(summary.cycles, "cycle"),
                  human_share(std::min(1.0, summary.cycle_time / summary.elapsed)),
                  rests ? "they can start earlier" : "they need a larger heap"),
      rests ? html::number_flag("ZAllocationSpikeTolerance", 2 * tolerance + 1) : html::larger_heap(facts)};
}

constexpr std::array own_rules{html::DiagnosisRule{html::Concern::stalls, stalls}};

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools zgc{
      .model = collector_named("zgc"),
      .log = log_format(),
      .make_log_writer = make_log_writer,
      .make_recording_reader = make_recording_reader,
      .refuse_unfit_log = refuse_plain_log,
      .cpus_for_workers = [](int workers) { return (workers - 1) * 5 / 3 + 1; },
      .follow_log = follow_log,
      .fit = fit_log,
      .priors =
          {
#include "tools/collectors/zgc/fit/priors.inc"
          },
      .diagnoses = own_rules,
      .headline = "stalled_cycles stall_total cycle_time",
      .heap_words = {"Pages",
                     {{"tlab", "Small page, new objects"},
                      {"gclab", "Small page, relocated"},
                      {"plab", "Small page, relocated to old"},
                      {"shared", "Medium or large page"},
                      {"collection_set", "Relocation set"},
                      {"empty_committed", "Free, committed"},
                      {"empty_uncommitted", "Uncommitted"}}},
  };
  return zgc;
}

}  // namespace heapcast::zgc
