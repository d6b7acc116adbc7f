#include <exception>
#include <iostream>

#include "models/simulate.hpp"
#include "tools/report/summary.hpp"
#include "tools/scenario/scenario_file.hpp"

int main(int argc, char** argv) try {
  heapcast::Scenario scenario = heapcast::read_scenario(argc > 1 ? argv[1] : "kmeans.yaml");
  heapcast::set_key(scenario, "workload.loops", "1");
  heapcast::SummaryObserver observer;
  heapcast::simulate(scenario, {&observer});
  std::cout << observer.summary().pauses << " pauses\n";
  return observer.summary().pauses > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
