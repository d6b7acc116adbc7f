#include "tools/analysis/sweep/analysis.hpp"

#include <cmath>
#include <functional>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"
#include "tools/analysis/sweep/folder.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::testing {
namespace {

/// A sweep whose figures a test makes up.
struct MadeUpSweep {
  Sandbox box;
  SweepPlan plan{.scenario = parse_scenario("workload: {kind: kmeans}")};

  explicit MadeUpSweep(const std::vector<std::string>& axes) {
    for (const std::string& text : axes) plan.axes.push_back(parse_axis(text, plan.scenario));
  }
  std::unique_ptr<Journal> open() const {
    return open_sweep_folder(box.path("out"), plan, {}, OtherSweep::refuse);
  }

  SweepResult analyse(const Goal& goal, const std::function<RunFigures(double, double)>& figures_at) const {
    const auto journal = open();
    for (std::int64_t run = 0; run < plan.runs(); ++run) {
      const auto at = plan.positions(run / plan.seeds);
      journal->append(run, figures_at(static_cast<double>(at.at(0)), static_cast<double>(at.at(1))));
    }
    return analyse_sweep(plan, *journal, goal).result;
  }
};

RunFigures made_up_run(double heap, double pause, double gc_cpu) {
  RunFigures run;
  run.values[find_figure("heap")] = heap;
  run.values[find_figure("pause_p99")] = pause;
  run.values[find_figure("pause_total")] = pause;
  run.values[find_figure("gc_cpu")] = gc_cpu;
  run.values[find_figure("elapsed")] = 1;
  return run;
}

std::vector<std::int64_t> point_numbers(const SweepResult& result,
                                        const std::vector<std::size_t>& positions) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(positions.size());
  for (const std::size_t position : positions) numbers.push_back(result.points[position].number);
  return numbers;
}

}  // namespace

TEST_CASE("intervals are Student's") {
  CHECK(!estimate_mean({3}).margin);
  CHECK(estimate_mean({1, 2, 3}).mean == 2);
  CHECK(*estimate_mean({1, 2, 3}).margin == near(4.302653 / std::sqrt(3), 1e-6));
  // The standard deviation is the root of 11, and t with ten degrees of freedom is 2.228139.
  CHECK(*estimate_mean({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).margin == near(2.228139, 1e-6));
  // At 80%, t is 1.885618 with two degrees of freedom, and 1.372184 with ten.
  CHECK(!estimate_mean({3}).shown_margin);
  CHECK(*estimate_mean({1, 2, 3}).shown_margin == near(1.885618 / std::sqrt(3), 1e-6));
  CHECK(*estimate_mean({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).shown_margin == near(1.372184, 1e-6));
}

TEST_CASE("requirements are read in the figure's unit") {
  CHECK(parse_requirement("pause_p99 < 1.5s").limit == 1500);
  CHECK(parse_requirement("pause_p99_ms<50").limit == 50);
  CHECK(parse_requirement("heap<=2g").limit == gib(2).real());
  CHECK(parse_requirement("gc_cpu<5%").limit == 0.05);
  CHECK(!parse_requirement("full_gcs<1").met_by(1));
  CHECK(parse_requirement("full_gcs<=1").met_by(1));
  CHECK(parse_requirement("full_gcs=0").met_by(0));
  CHECK(!parse_requirement("full_gcs=0").met_by(0.5));
  CHECK(parse_requirement("cycles>2").met_by(3));
  CHECK(!parse_requirement("cycles>=2").met_by(std::nullopt));
  check_holds(input_error_of([] { parse_requirement("pause_p99<50"); }), "needs a unit");
  check_holds(input_error_of([] { parse_requirement("pause_p99"); }), "in quotes");
  check_holds(input_error_of([] { parse_requirement("ful_gcs=0"); }), "did you mean 'full_gcs'?");
}

TEST_CASE("the front holds the points that nothing beats, and the best meet the requirements") {
  const MadeUpSweep sweep({"heap=1g,2g,3g", "MaxGCPauseMillis=1,2,3"});
  const Goal goal{{parse_requirement("pause_p99<15ms")}, find_figure("gc_cpu")};
  const SweepResult result = sweep.analyse(goal, [](double heap, double pause) {
    if (heap == 0) return RunFigures{.status = RunStatus::out_of_memory};
    // The third pause goal costs more than the second in every way.
    return made_up_run(heap, 10 * (pause + 1), (pause == 1 ? 0.1 : 0.3) / heap);
  });
  CHECK(result.points_by_status == std::array<std::int64_t, 4>{6, 3, 0, 0});
  CHECK(point_numbers(result, result.front) == std::vector<std::int64_t>{4, 5, 7, 8});
  CHECK(point_numbers(result, result.best) == std::vector<std::int64_t>{7, 4});
  CHECK(result.points[6].flags == "-Xms3g -Xmx3g -XX:MaxGCPauseMillis=1");
}

TEST_CASE("the regression shares out the variance") {
  const MadeUpSweep sweep({"heap=1g,2g", "MaxGCPauseMillis=1,2", "jdk=17,21,25"});
  const SweepResult result = sweep.analyse({}, [](double a, double b) {
    // Variances of 9/4 and 1/4; GC CPU depends on both axes together, and on neither alone.
    return made_up_run(1, 1e6 * std::exp(3 * a + b), a == b ? 0.5 : 0.1);
  });
  REQUIRE(result.effects.size() == 3);  // elapsed does not vary
  CHECK(result.effects[0].by_axis[0] == near(0.9));
  CHECK(result.effects[0].by_axis[1] == near(0.1));
  CHECK(result.effects[0].by_axis[2] < 1e-9);  // the regression's ridge leaves a trace
  CHECK(result.effects[2].unexplained == near(1));
}

TEST_CASE("a journal keeps whole lines, and forgets cut or damaged ones") {
  const MadeUpSweep sweep({"workload.loops=1..4"});
  {
    const auto journal = sweep.open();
    journal->append(2, made_up_run(1, 0.1 + 0.2, 0));
    journal->append(0, {.status = RunStatus::refused, .note = "two\nlines\tand a tab"});
    journal->append(1, made_up_run(77777, 1, 1));
    journal->append(3, made_up_run(1, 1, 1));
    check_holds(input_error_of([&] { sweep.open(); }), "another heapcast is writing");
  }
  std::string text = sweep.box.read("out/journal.tsv");
  text.replace(text.find("\t77777\t"), 7, "\t" + std::string(9000, '\0'));
  text.pop_back();
  sweep.box.write("out/journal.tsv", text);

  sweep.open()->append(3, {.status = RunStatus::failed});
  const auto journal = sweep.open();
  CHECK(journal->finished() == 3);
  CHECK(!journal->has(1));
  CHECK(journal->read(2).values[find_figure("pause_p99")] == 0.1 + 0.2);
  CHECK(!journal->read(2).values[find_figure("cycles")]);
  CHECK(journal->read(0).note == "two lines and a tab");
  CHECK(journal->read(3).status == RunStatus::failed);
}

TEST_CASE("a folder of another format, model or plan is refused") {
  MadeUpSweep sweep({"workload.loops=1..4"});
  sweep.open();
  const std::string text = sweep.box.read("out/journal.tsv");
  const auto opened_with = [&](const std::string& old, const std::string& replacement) {
    sweep.box.write("out/journal.tsv", std::string(text).replace(text.find(old), old.size(), replacement));
    return input_error_of([&] { sweep.open(); });
  };
  check_holds(opened_with("format 1", "format 2"), "stored in format '2'");
  check_holds(opened_with(model_version(), "0.0.1+abc"), "another version of the model");
  check_holds(opened_with("shard 1/1", "shard 2/3"), "holds shard 2/3");
  check_holds(opened_with("# heapcast", "my notes"), "not the journal");
  CHECK(opened_with("#", "#") == "accepted");
  sweep.plan.seeds = 2;
  check_holds(opened_with("#", "#"), "other axes or seeds");
  CHECK(open_sweep_folder(sweep.box.path("out"), sweep.plan, {}, OtherSweep::replace)->size() == 8);
}

}  // namespace heapcast::testing
