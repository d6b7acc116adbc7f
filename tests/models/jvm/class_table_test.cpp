#include "models/jvm/class_table.hpp"

#include <doctest/doctest.h>

#include "models/class_loading.hpp"
#include "support/messages.hpp"

namespace heapcast::class_table_test {
namespace {

using testing::check_holds;
using testing::input_error_of;

std::map<std::string, int> vtable_lengths(const std::vector<LoadedClass>& classes) {
  std::map<std::string, int> lengths;
  for (const LoadedClass& loaded : classes) lengths[loaded.name] = loaded.vtable_length;
  return lengths;
}

TEST_CASE("vtable lengths are those of the same classes in running JDKs 17, 21 and 25") {
  const auto lengths = vtable_lengths(ClassTable(25).define({
      {.name = "Shape",
       .kind = ClassKind::interface,
       .methods = {"area()", "default label()", "static of()"}},
      {.name = "Solid", .kind = ClassKind::interface, .implements = {"Shape"}, .methods = {"volume()"}},
      {.name = "Base",
       .implements = {"Shape"},
       .methods = {"<init>()", "public draw()", "local()", "private p()", "static s()", "public final f()",
                   "public toString()"}},
      {.name = "Square",
       .extends = "Base",
       .methods = {"public area()", "local()", "public final draw()", "protected more(int)"}},
      {.name = "Tile",
       .is_final = true,
       .extends = "Square",
       .methods = {"public extra()", "local()"},
       .array_dimensions = 1},
      {.name = "Cube", .extends = "Square", .implements = {"Solid"}},
      {.name = "Hides", .implements = {"Shape"}, .methods = {"public final area()"}},
  }));
  CHECK(lengths == std::map<std::string, int>{{"Shape", 5},
                                              {"Solid", 5},
                                              {"Base", 9},
                                              {"Square", 11},
                                              {"Tile", 11},
                                              {"Tile[]", 5},
                                              {"Cube", 12},
                                              {"Hides", 6}});
}

TEST_CASE("K-means' library classes have JDK 25's vtables") {
  auto lengths = vtable_lengths(class_loaders_of(Scenario()).front().classes);
  CHECK(lengths["java.lang.Double"] == 11);
  CHECK(lengths["java.util.ArrayList"] == 55);
  CHECK(lengths["java.util.HashMap"] == 39);
  CHECK(lengths["java.util.concurrent.RecursiveTask"] == 18);
}

TEST_CASE("every class is counted once: hidden ones, arrays of named classes and primitive arrays") {
  // With Object and Object[]: 3 named classes, 1 hidden, 2 arrays of named classes and 8 primitive arrays.
  Scenario scenario{.workload = StatisticalSpec()};
  scenario.class_loaders = {{"app",
                             {{.name = "A", .more_methods = 2, .array_dimensions = 1},
                              {.name = "B", .extends = "A"},
                              {.name = "A$$Lambda", .kind = ClassKind::hidden}}}};
  scenario.jvm.jdk = 21;
  const VtableStats stats = vtable_stats(scenario, {});
  CHECK(stats.instance_classes == 4);
  CHECK(stats.array_classes == 10);  // a walk that also descends into each class's arrays finds 12
  CHECK(stats.fixed.count() == 8 * 14);
  CHECK(stats.array_entries.count() == 8 * 5 * 10);
  CHECK(stats.entries.count() == 8 * (5 + 7 + 7 + 5 + 5 * 10));
  CHECK(stats.filler.count() == 2 * 224 + 8 * 232);
  CHECK(stats.filler_by_hotspot_formula.count() == 10 * 1912);
  CHECK(stats.total().count() == 112 + 2304 + 592);
  CHECK(class_loaders_of(scenario).front().classes.back().metadata.count() == 504);

  scenario.jvm.jdk = 25;
  CHECK(vtable_stats(scenario, {}).filler_by_hotspot_formula.count() == 10 * 1976);
}

TEST_CASE("copies of a loader come and go by the program's time") {
  const ClassLoader loader{.start = seconds(1), .every = seconds(2), .lifetime = seconds(5)};
  CHECK(loader.copies_alive(seconds(0.5)) == 0);
  CHECK(loader.copies_alive(seconds(1)) == 1);
  CHECK(loader.copies_loaded(seconds(10)) == 5);
  CHECK(loader.copies_dropped(seconds(10)) == 3);
}

TEST_CASE("classes that the JVM could not link are refused") {
  const auto error = [](const ClassSpec& spec) {
    return input_error_of([&] {
      ClassTable(25).define(
          {{.name = "F", .is_final = true}, {.name = "I", .kind = ClassKind::interface}, spec});
    });
  };
  check_holds(error({.name = "A", .extends = "A"}), "declare it earlier");
  check_holds(error({.name = "A", .extends = "F"}), "is final");
  check_holds(error({.name = "A", .extends = "I"}), "under `implements`");
  check_holds(error({.name = "F"}), "already");
  check_holds(error({.name = "A", .methods = {"public void run()"}}), "leave out the return type");
  check_holds(error({.name = "A", .methods = {"public getClass()"}}), "overrides a final method");
}

}  // namespace
}  // namespace heapcast::class_table_test
