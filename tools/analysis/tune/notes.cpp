#include "tools/analysis/tune/notes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

void note_side_effects(TuneResult& result) {
  const auto median = [](const TuneForecast& forecast, const char* name) {
    return forecast.figures[find_figure(name)].value_or(FigureRange()).median;
  };
  const double before = median(result.present, "elapsed");
  const double after = median(result.advised, "elapsed");
  if (before > 0 && after > before * 1.1) {
    result.notes.push_back(
        fmt::format("With these flags, the program takes {} longer. To limit that, add --require 'gc_cpu<5%' "
                    "or a requirement on elapsed.",
                    human_share(after / before - 1)));
  }
  if (median(result.advised, "forced_full_gcs") > median(result.present, "forced_full_gcs")) {
    result.notes.emplace_back(
        "These flags give more Full GCs than your present ones. To rule them out, add --require "
        "'full_gcs=0'.");
  }
  if (const double stalled = median(result.advised, "stall_total") / 1000; stalled > after * 0.01) {
    result.notes.push_back(
        fmt::format("With these flags, allocation stalls take {} in all, which is not counted in the pauses. "
                    "To limit them, add a requirement such as --require 'stall_total<1s'.",
                    human_duration(seconds(stalled))));
  }
}

void note_container_limit(const TuneRequest& request, TuneResult& result) {
  const FigureId resident = find_figure("peak_rss");
  const auto& peak = result.advised_with_margin.figures[resident];
  const bool asked = request.goal.minimize == resident ||
                     std::ranges::count(request.goal.requirements, resident, &Requirement::figure) > 0;
  if (asked && peak && result.verdict != TuneResult::Verdict::unmet)
    result.notes.push_back(container_limit_advice(request.scenario, Bytes::rounded(peak->high)));
}

void note_causes(const TuneRequest& request, const Summary& present, TuneResult& result) {
  if (present.out_of_metaspace)
    result.notes.emplace_back(
        "The program runs out of metaspace, not of heap: its classes outgrow MaxMetaspaceSize.");
  const auto bounds_full_gcs = [](const Requirement& each) { return each.figure == find_figure("full_gcs"); };
  if (const std::int64_t asked = present.full_gcs - present.forced_full_gcs;
      asked > 0 && std::ranges::any_of(request.goal.requirements, bounds_full_gcs)) {
    result.notes.push_back(
        fmt::format("System.gc() causes {}, whatever the heap size. Remove the calls from the program, or "
                    "put your requirement on forced_full_gcs, which does not count them.",
                    counted(asked, "Full GC")));
  }
}

}  // namespace heapcast
