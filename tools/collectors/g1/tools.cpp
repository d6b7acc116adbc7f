#include "models/collectors/g1/jdk_traits.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/collectors/g1/diagnoses.hpp"
#include "tools/collectors/g1/fit/fit.hpp"
#include "tools/collectors/g1/fit/flag_clues.hpp"
#include "tools/collectors/g1/log_format.hpp"
#include "tools/collectors/g1/log_writer.hpp"
#include "tools/collectors/g1/recording.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::g1 {

namespace {

/// Early marking shows the live set, and a small young generation how soon objects die.
std::vector<std::vector<std::string>> telling_changes(const Jvm& jvm) {
  std::vector<std::string> early{"-XX:InitiatingHeapOccupancyPercent=5"};
  if (jvm.enabled("G1UseAdaptiveIHOP")) early.insert(early.begin(), "-XX:-G1UseAdaptiveIHOP");
  return {early, flag_word("Xmn", format_size(align_up(jvm.size("MaxHeapSize") / 10, mib(2))))};
}

}  // namespace

const CollectorTools& tools() {
  static const CollectorTools g1{
      .model = collector_named("g1"),
      .log = log_format(),
      .make_log_writer = make_g1_log_writer,
      .make_recording_reader = make_recording_reader,
      .follow_log = fit::follow_g1_log,
      .fit = fit::fit_g1,
      .priors =
          {
#include "tools/collectors/g1/fit/priors.inc"
          },
      .telling_changes = telling_changes,
      .collects_in_pauses = true,
      .diagnoses = diagnoses(),
      .smallest_young_share = [](const Jvm& jvm) { return jvm.real("G1NewSizePercent") / 100; },
      .headline = "evacuation_failures collection_pause_p90",
      .rival_predictor =
          [](int jdk) { return std::string(traits_of(jdk).seeds_new_ages ? "jdk21" : "jdk25"); },
  };
  return g1;
}

}  // namespace heapcast::g1
