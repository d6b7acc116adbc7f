#pragma once

#include <algorithm>

#include "models/collectors/parts/card_count.hpp"
#include "models/collectors/zgc/costs.hpp"
#include "models/collectors/zgc/pages.hpp"
#include "models/jvm/metaspace.hpp"
#include "models/scenario.hpp"

namespace heapcast::zgc {

/// What the allocator and the collections share.
struct Runtime {
  Runtime(Simulation& simulation, const Jvm& jvm, const Scenario& scenario)
      : sim(simulation),
        settings(jvm),
        costs(scenario.costs),
        own(scenario.plug_ins.get<ZgcCosts>()),
        pages(simulation, jvm, settings),
        metaspace(jvm),
        random(simulation.random("zgc")),
        most_threshold(
            static_cast<int>(std::min<std::int64_t>(jvm.integer("MaxTenuringThreshold"), old_age - 1))),
        fixed_threshold(settings.generational ? static_cast<int>(jvm.integer("ZTenuringThreshold")) : -1) {}

  Simulation& sim;
  const Settings settings;
  const Costs& costs;
  const ZgcCosts own;
  Pages pages;
  Metaspace metaspace;
  CardCount cards;
  Random random;
  int most_threshold;
  int fixed_threshold;  ///< negative if it is computed

  // The pages that the program fills.
  int open_small = no_region;
  int open_medium = no_region;
  Bytes handed_out;  ///< to the program, in whole pages
  Bytes last_young_garbage;
  Bytes promoted;
};

}  // namespace heapcast::zgc
