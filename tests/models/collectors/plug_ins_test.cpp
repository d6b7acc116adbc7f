#include "models/collectors/plug_ins.hpp"

#include <doctest/doctest.h>

#include <utility>

#include "models/scenario.hpp"

namespace heapcast::plug_ins_test {

struct OwnCosts {
  double factor = 2;
};

TEST_CASE("a collector's own data starts from its defaults, and is copied with the scenario") {
  Scenario scenario;
  CHECK(std::as_const(scenario).plug_ins.get<OwnCosts>().factor == 2);
  scenario.plug_ins.get<OwnCosts>().factor = 3;
  Scenario copy = scenario;
  CHECK(copy.plug_ins.get<OwnCosts>().factor == 3);
  copy.plug_ins.get<OwnCosts>().factor = 4;
  CHECK(std::as_const(scenario).plug_ins.get<OwnCosts>().factor == 3);
}

}  // namespace heapcast::plug_ins_test
