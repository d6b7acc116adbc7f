#include "tools/report/run/classes_output.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>

#include "models/class_loading.hpp"
#include "tools/support/csv_writer.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

class ClassesCsv : public Observer {
 public:
  explicit ClassesCsv(const OutputContext& context)
      : scenario_(context.scenario),
        csv_(context.files.open("classes.csv"),
             {"loader", "class", "kind", "superclass", "methods", "vtable_length", "instance_classes",
              "array_classes", "fixed_bytes", "filler_bytes", "entry_bytes", "array_entry_bytes",
              "total_bytes", "filler_by_hotspot_formula_bytes", "metadata_bytes"}) {}

  void on_end(const RunEnd& end) override {
    constexpr auto kinds =
        std::to_array({"instance", "interface", "hidden", "object_array", "primitive_array"});
    Bytes metadata;
    for (const ClassLoader& loader : class_loaders_of(scenario_)) {
      const std::int64_t copies = loader.copies_alive(end.program_time);
      if (copies == 0) continue;
      for (const LoadedClass& loaded : loader.classes) {
        VtableStats stats;
        stats.add(loaded, copies, scenario_.jvm.jdk);
        csv_.text(loader.name).text(loaded.name).text(kinds.at(static_cast<std::size_t>(loaded.kind)));
        csv_.text(loaded.superclass).integer(loaded.methods).integer(loaded.vtable_length);
        end_row(stats, loaded.metadata * loaded.count * copies);
      }
      metadata += loader.metadata() * copies;
    }
    csv_.text("").text("").text("total").text("").integer({}).integer({});
    end_row(vtable_stats(scenario_, end.program_time), metadata);
  }

 private:
  void end_row(const VtableStats& stats, Bytes metadata) {
    csv_.integer(stats.instance_classes).integer(stats.array_classes);
    for (const Bytes size : {stats.fixed, stats.filler, stats.entries, stats.array_entries, stats.total(),
                             stats.filler_by_hotspot_formula, metadata}) {
      csv_.integer(size.count());
    }
    csv_.end_row();
  }

  const Scenario& scenario_;
  CsvWriter csv_;
};

}  // namespace

std::unique_ptr<Observer> make_classes_output(const OutputContext& context) {
  return std::make_unique<ClassesCsv>(context);
}

nlohmann::ordered_json vtable_stats_json(const VtableStats& stats) {
  return {{"classes", stats.classes()},
          {"instance_classes", stats.instance_classes},
          {"array_classes", stats.array_classes},
          {"fixed_bytes", stats.fixed.count()},
          {"filler_bytes", stats.filler.count()},
          {"entry_bytes", stats.entries.count()},
          {"array_entry_bytes", stats.array_entries.count()},
          {"total_bytes", stats.total().count()},
          {"filler_by_hotspot_formula_bytes", stats.filler_by_hotspot_formula.count()},
          {"total_by_hotspot_formula_bytes", stats.total_by_hotspot_formula().count()}};
}

std::string vtable_stats_text(const VtableStats& stats) {
  return fmt::format(
      "Class table: {} instance and {} array classes, with {} of vtables:\n"
      "  {} fixed, {} filler ({} by HotSpot's formula), {} entries ({} of arrays)\n",
      human_count(stats.instance_classes), human_count(stats.array_classes), human_size(stats.total()),
      human_size(stats.fixed), human_size(stats.filler), human_size(stats.filler_by_hotspot_formula),
      human_size(stats.entries), human_size(stats.array_entries));
}

}  // namespace heapcast
