#include "tools/report/text/flag_listing.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

bool is_read_by(const Jvm& jvm, const FlagSpec& flag) {
  return jvm.has(flag.name) && model_of(jvm).reads(flag);
}

const Jvm::Value& effective_value(const Jvm& jvm, const FlagSpec& flag) {
  return jvm.settings().find(flag.name)->second.value;
}

std::vector<std::string> setting_row(const Jvm& jvm, const FlagSpec& flag) {
  const auto& value = effective_value(jvm, flag);
  const char* origin = value == flag.default_for(jvm.jdk()) ? "default" : "chosen";
  return {std::string(flag.name), flag_value_text(flag.domain.type, value),
          jvm.given(flag.name) ? "given" : origin};
}

std::string settings_heading(const Jvm& jvm) {
  const Bytes region = model_of(jvm).region_size(jvm);
  const Bytes heap = jvm.size("MaxHeapSize");
  const std::string parts =
      model_of(jvm).spare_regions > 0
          ? fmt::format(", of which {} are young", human_size(jvm.size("MaxNewSize")))
          : fmt::format(" in {} regions of {}", human_count(floor_div(heap, region)), human_size(region));
  return fmt::format("JDK {}, {}, {}: a heap of up to {}{}\n\n", jvm.release().feature,
                     collector_title(jvm.collector()), counted(jvm.active_cpus(), "CPU"), human_size(heap),
                     parts);
}

}  // namespace

std::string describe_settings(const Jvm& jvm) {
  constexpr std::string_view always_shown =
      "MaxHeapSize InitialHeapSize MinHeapSize ParallelGCThreads ConcGCThreads UseCompressedOops";
  TextTable table({Align::left, Align::right, Align::left});
  for (const auto& flag : flag_table()) {
    const bool wanted = jvm.given(flag.name) || lists_name(always_shown, flag.name) ||
                        lists_name(model_of(jvm).flags.headline, flag.name);
    if (!wanted || !is_read_by(jvm, flag)) continue;
    auto row = setting_row(jvm, flag);
    row.emplace_back(flag.help);
    table.add_row(std::move(row));
  }
  return settings_heading(jvm) + table.render("  ") + "\n--all lists every modelled flag.\n";
}

std::string describe_all_flags(const Jvm& jvm) {
  TextTable table({Align::left, Align::right, Align::left});
  for (const auto& flag : flag_table()) {
    if (!is_read_by(jvm, flag)) continue;
    auto row = setting_row(jvm, flag);
    std::string notes = flag.domain.type == FlagType::boolean ? "" : domain_text(flag.domain);
    if (flag.kind != FlagKind::product)
      notes += (notes.empty() ? "" : ", ") + std::string(flag_kind_name(flag.kind));
    row.push_back(notes.empty() ? std::string(flag.help) : fmt::format("{} [{}]", flag.help, notes));
    table.add_row(std::move(row));
  }
  return settings_heading(jvm) + table.render("  ");
}

std::string settings_json(const Jvm& jvm, bool with_table) {
  using Json = nlohmann::ordered_json;
  Json json{{"jdk", jvm.release().feature},     {"collector", model_of(jvm).name},
            {"active_cpus", jvm.active_cpus()}, {"flags", Json::object()},
            {"given", Json::array()},           {"warnings", jvm.warnings()}};
  for (const auto& flag : flag_table()) {
    if (!jvm.has(flag.name)) continue;
    const std::string name(flag.name);
    json["flags"][name] =
        std::visit([](const auto& value) { return Json(value); }, effective_value(jvm, flag));
    if (jvm.given(name)) json["given"].push_back(name);
    if (!with_table) continue;
    json["table"][name] = {{"kind", flag_kind_name(flag.kind)},
                           {"range", domain_text(flag.domain)},
                           {"collector", flag.collector ? collector_title(*flag.collector) : "both"},
                           {"help", flag.help},
                           {"read", is_read_by(jvm, flag)}};
  }
  return json_text(json);
}

}  // namespace heapcast
