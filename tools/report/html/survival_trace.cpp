#include "tools/report/html/survival_trace.hpp"

namespace heapcast::html {

void SurvivalTrace::on_survival(const SurvivalRecord& survival) {
  if (ages_.size() < survival.eden.size()) ages_.resize(survival.eden.size());
  for (std::size_t age = 0; age < survival.eden.size(); ++age) {
    ages_[age].rates.predicted += survival.eden[age].predicted;
    ages_[age].rates.simulated += survival.eden[age].simulated;
    ++ages_[age].pauses;
  }
}

void SurvivalTrace::on_pause(const PauseRecord& pause) {
  if (!pause.insight || !pause.insight->predicted_survivors) return;
  const Survivors survivors{*pause.insight->predicted_survivors, pause.insight->survivors};
  over_time_.offer({pause.start}, [&] { return survivors; });
}

std::vector<SurvivalRecord::Rate> SurvivalTrace::by_age() const {
  std::vector<SurvivalRecord::Rate> means;
  means.reserve(ages_.size());
  for (const auto& [rates, pauses] : ages_)
    means.push_back({rates.predicted / pauses, rates.simulated / pauses});
  return means;
}

}  // namespace heapcast::html
