#include "models/collectors/g1/jdk_traits.hpp"
#include "tools/collectors/g1/diagnoses.hpp"
#include "tools/collectors/g1/fit/fit.hpp"
#include "tools/collectors/g1/fit/flag_clues.hpp"
#include "tools/collectors/g1/log_format.hpp"
#include "tools/collectors/g1/log_writer.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::g1 {

const CollectorTools& tools() {
  static const CollectorTools g1{
      .model = collector_named("g1"),
      .log = log_format(),
      .make_log_writer = make_g1_log_writer,
      .follow_log = fit::follow_g1_log,
      .fit = fit::fit_g1,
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
