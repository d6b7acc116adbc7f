#include "tools/report/html/whatif_verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::html {
namespace {

constexpr double likely = 0.5;
constexpr double possible = 0.1;  // as in the findings
// Short pauses can hide a program that waits for the collector, or has lost CPUs to it. Both are guesses.
constexpr double notable_slowdown = 1.1;
constexpr double unsafe_slowdown = 1.5;

struct Risk {
  bool unsafe = false;
  std::string words;
};

struct Move {
  double before = 0;
  double after = 0;
  std::string words;  ///< such as "from 2 ms to 3 ms"
};

std::optional<Move> move_of(const WhatIf& answer, std::string_view name) {
  const Metric& metric = find_metric(name);
  const auto before = answer.reproduced.estimate(metric);
  const auto after = answer.changed.estimate(metric);
  if (!before || !after) return std::nullopt;
  return Move{before->value, after->value,
              fmt::format("from {} to {}", human_value(metric.unit, before->value),
                          human_value(metric.unit, after->value))};
}

/// A trouble that the run had before makes no change unsafe, but is still named.
void add_trouble(const WhatIf& answer, bool (*happens)(const Summary&), std::string_view name, bool grave,
                 std::vector<Risk>& risks) {
  const double chance = answer.changed.chance(happens);
  if (chance < possible) return;
  const bool had = happens(answer.logged ? answer.logged->summary : answer.reproduced.best.summary);
  const bool expected_before = had || answer.reproduced.chance(happens) > likely;
  risks.push_back({grave && !expected_before && chance > likely,
                   fmt::format("{} {}{}", name, chance > likely && (had || !expected_before) ? "" : "may ",
                               had ? "still occur" : "appear")});
}

/// The worst first.
std::vector<Risk> risks_of(const WhatIf& answer) {
  const double dying = answer.changed.chance(runs_out_of_memory);
  if (dying > likely) return {{true, "the program runs out of memory"}};
  std::vector<Risk> risks;
  if (dying >= possible) risks.push_back({true, "the program may run out of memory"});
  if (answer.leaks) risks.push_back({true, "the program leaks, or fills a cache that is not full yet"});
  if (const auto run = move_of(answer, "elapsed");
      run && run->before > 0 && run->after >= notable_slowdown * run->before) {
    risks.push_back({run->after >= unsafe_slowdown * run->before,
                     fmt::format("the run takes {:.1f} times as long", run->after / run->before)});
  }
  const bool degenerates =
      std::ranges::any_of(answer.changed.draws, [](const Summary& run) { return run.degenerated_gcs > 0; });
  add_trouble(answer, needs_full_gc, degenerates ? "degenerated or Full GCs" : "Full GCs", true, risks);
  add_trouble(answer, stalls_allocation, "allocation stalls", false, risks);
  add_trouble(answer, fails_evacuation, "evacuation failures", false, risks);
  std::stable_partition(risks.begin(), risks.end(), [](const Risk& risk) { return risk.unsafe; });
  return risks;
}

WhatIfVerdict headline_of(const WhatIf& answer) {
  const std::vector<Risk> risks = risks_of(answer);
  std::vector<std::string> words;
  words.reserve(risks.size());
  for (const Risk& risk : risks) words.push_back(risk.words);
  const std::string list = join(words, "; ");
  if (!risks.empty() && risks.front().unsafe) return {"trouble", {fmt::format("Not safe: {}.", list)}};
  if (answer.misfits)
    return {
        "warning",
        {"heapcast cannot tell whether this is safe, because the simulation does not reproduce the log."}};
  if (answer.change == "none")
    return {"note", {"Nothing was changed, so this shows how well the run is reproduced."}};
  if (!risks.empty()) return {"warning", {fmt::format("Take care: {}.", list)}};
  if (!answer.dangers.empty() || !answer.collector_switch.empty())
    return {"warning", {"The change looks safe for the heap, but read the cautions below."}};
  return {"fine", {"The change looks safe."}};
}

std::string moves_sentence(const WhatIf& answer) {
  const auto longest = move_of(answer, "pause_max");
  const auto total = move_of(answer, "pause_total");
  const auto run = move_of(answer, "elapsed");
  if (answer.change == "none" || !longest || !total || !run) return "";
  const auto stalls = move_of(answer, "stall_total");
  return fmt::format("The longest pause goes {}, the time in pauses {}, {}and the whole run {}.",
                     longest->words, total->words,
                     stalls && stalls->after > 0 ? "allocation stalls " + stalls->words + ", " : "",
                     run->words);
}

std::string reproduction_sentence(const WhatIf& answer) {
  if (answer.misfits) return "";
  return answer.logged
             ? "With the logged settings, the simulation reproduces the log."
             : "The question is about a scenario, so there is no log to check the simulation against.";
}

}  // namespace

WhatIfVerdict verdict_on(const WhatIf& answer) {
  WhatIfVerdict verdict = headline_of(answer);
  std::vector<std::string>& sentences = verdict.sentences;
  // The findings begin with the OutOfMemoryError, if there is one.
  const bool dies = answer.changed.chance(runs_out_of_memory) >= possible && !answer.findings.empty();
  const auto lesser_findings = answer.findings.begin() + (dies ? 1 : 0);
  sentences.insert(sentences.end(), answer.findings.begin(), lesser_findings);
  sentences.push_back(answer.collector_switch);
  for (const std::string& danger : answer.dangers) sentences.push_back("Caution: " + danger);
  sentences.insert(sentences.end(), lesser_findings, answer.findings.end());
  sentences.push_back(moves_sentence(answer));
  sentences.push_back(reproduction_sentence(answer));
  for (const std::string& caution : answer.cautions) sentences.push_back("Caution: " + caution);
  if (answer.further_run) sentences.push_back(answer.further_run->advice);
  std::erase(sentences, "");
  return verdict;
}

}  // namespace heapcast::html
