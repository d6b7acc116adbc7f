#include "tools/analysis/diagnosis/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/diagnosis/findings.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/collectors/parts/diagnosis/rules.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

using html::Finding;
using html::Flags;

// These are guesses.
constexpr std::size_t most_advice_trials = 10;
constexpr double helpful_share_left = 0.6;
constexpr double negligible_share_left = 0.05;
constexpr double heap_share_that_fits = 0.85;  // of the machine's memory

/// The figure that shows whether a finding's trouble has eased.
const Metric& measure_of(const Finding& finding) {
  static const std::map<std::string_view, std::string_view> by_id{{"out_of_memory", "elapsed"},
                                                                  {"full_gcs", "forced_full_gcs"},
                                                                  {"late_cycles", "degenerated_gcs"},
                                                                  {"failed_copies", "evacuation_failures"},
                                                                  {"stalls", "stall_total"},
                                                                  {"pause_goal", "pauses_over_goal"},
                                                                  {"large_objects", "heap_after_gc"},
                                                                  {"explicit_collections", "full_gcs"},
                                                                  {"concurrent_cpu", "concurrent_cpu"},
                                                                  {"survivor_overflow", "promoted"},
                                                                  {"metadata", "collections"},
                                                                  {"spare_heap", "gc_cpu_share"},
                                                                  {"wide_references", "collections"}};
  const auto found = by_id.find(finding.id);
  return find_metric(found == by_id.end() ? "pause_total" : found->second);
}

bool has_finding(const Diagnosis& run, const std::string& id) {
  return std::ranges::count(run.findings, id, &Finding::id) > 0;
}

/// Its own flags, its alternatives, and where it asks for more heap, twice that.
std::vector<Flags> remedies_of(const Finding& finding, const Jvm& jvm) {
  std::vector<Flags> remedies{finding.flags};
  remedies.insert(remedies.end(), finding.alternatives.begin(), finding.alternatives.end());
  Flags doubled;
  for (const std::string& word : finding.flags) {
    const std::string_view name = flag_name_of(word);
    const Bytes size(name == "Xms" || name == "Xmx" ? parse_flag_number(word.substr(4)).value_or(0) : 0);
    if (size > jvm.size("MaxHeapSize")) doubled.push_back(word.substr(0, 4) + html::typed_size(size * 2));
  }
  if (!doubled.empty()) remedies.push_back(doubled);
  return remedies;
}

class AdviceTrials {
 public:
  AdviceTrials(const Scenario& scenario, const Diagnosis& untouched)
      : scenario_(scenario), jvm_(scenario.jvm), untouched_(untouched) {}

  void judge(Finding& finding) {
    const std::vector<Flags> remedies = remedies_of(finding, jvm_);
    finding.flags.clear();
    finding.alternatives.clear();
    if (!has_finding(untouched_, finding.id)) {
      finding.effect =
          "This problem does not occur in the simulation of the run, so no flag could be tested against it.";
      return;
    }
    const Metric& measure = measure_of(finding);
    const double before = measure.value(untouched_.summary).value_or(0);
    double least = before * helpful_share_left;
    std::vector<std::string> tried;
    for (const Flags& flags : remedies) {
      const Diagnosis* run = run_with(flags);
      if (run == nullptr) continue;
      tried.push_back(flags.back());
      const bool cured = !has_finding(*run, finding.id) || finding.id == "spare_heap";
      const double left = measure.value(run->summary).value_or(0);
      // A finding may also vanish because the run has become worse in another way.
      const bool backfires = left > before && finding.id != "spare_heap" && finding.id != "out_of_memory";
      if (harms(*run, finding) || backfires || (!cured && left >= least)) continue;
      least = left;
      finding.flags = flags;
      finding.effect = effect_of(run->summary, measure);
      // The last few are chance, and no reason for a bolder remedy.
      if (cured || left <= before * negligible_share_left) return;
    }
    if (finding.flags.empty() && !tried.empty())
      finding.effect = fmt::format("In the simulation, {} did not help, or made something else worse.",
                                   join(tried, " and "));
  }

 private:
  /// Null if the JVM would refuse the flags, the heap would not fit the machine, or enough has been tried.
  const Diagnosis* run_with(const Flags& flags) {
    if (const auto known = runs_.find(flags); known != runs_.end()) return &known->second;
    if (runs_.size() >= most_advice_trials) return nullptr;
    Scenario changed = scenario_;
    changed.jvm.flags = add_flags(changed.jvm.flags, flags);
    try {
      const Bytes heap = Jvm(changed.jvm).size("MaxHeapSize");
      if (heap > std::max(jvm_.size("MaxHeapSize"), changed.jvm.memory * heap_share_that_fits))
        return nullptr;
      return &runs_.emplace(flags, diagnose_run(changed)).first->second;
    } catch (const InputError&) {
      return nullptr;
    }
  }

  bool harms(const Diagnosis& run, const Finding& finding) const {
    const auto failures = [](const Summary& each) {
      return each.forced_full_gcs + each.degenerated_gcs + each.stalled_cycles;
    };
    if (run.summary.outcome != Outcome::completed) return true;
    if (untouched_.summary.outcome != Outcome::completed) return false;
    const auto is_new_and_graver = [&](const Finding& other) {
      return other.severity < finding.severity && !has_finding(untouched_, other.id);
    };
    return failures(run.summary) > failures(untouched_.summary) ||
           std::ranges::any_of(run.findings, is_new_and_graver);
  }

  std::string effect_of(const Summary& after, const Metric& measure) const {
    const Summary& before = untouched_.summary;
    if (before.outcome != Outcome::completed) return "With these flags, the simulated run completes.";
    std::vector<std::string> moves;
    for (const Metric* metric : {&measure, &find_metric("pause_total"), &find_metric("pause_max")}) {
      if (metric == &measure && !moves.empty()) continue;
      moves.push_back(fmt::format("{} from {} to {}", metric->label,
                                  human_value(metric->unit, metric->value(before)),
                                  human_value(metric->unit, metric->value(after))));
    }
    return fmt::format("In a simulated run of {}, these flags change: {}.",
                       human_value(MetricUnit::seconds, to_seconds(before.elapsed)), join(moves, "; "));
  }

  const Scenario& scenario_;
  Jvm jvm_;
  const Diagnosis& untouched_;
  std::map<Flags, Diagnosis> runs_;
};

}  // namespace

Diagnosis diagnose_run(const Scenario& scenario) {
  const Jvm jvm(scenario.jvm);
  html::EvidenceObserver evidence(jvm);
  const Summary summary = summarize_run(scenario, {&evidence});
  return {summary, html::make_findings(jvm, summary, evidence.evidence())};
}

void try_advice(const Scenario& scenario, const Diagnosis& untouched, std::vector<Finding>& findings) {
  AdviceTrials trials(scenario, untouched);
  for (Finding& finding : findings) {
    if (!finding.flags.empty()) trials.judge(finding);
  }
}

}  // namespace heapcast
