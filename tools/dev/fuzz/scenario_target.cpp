#include "tools/analysis/sweep/journal.hpp"
#include "tools/analysis/sweep/plan_file.hpp"
#include "tools/analysis/sweep/requirement.hpp"
#include "tools/dev/fuzz/targets.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::fuzz {
namespace {

template <class Parse, class Format>
void try_quantity(const std::string& text, Parse parse, Format format) {
  decltype(parse(text)) value{};
  if (!accepts([&] { value = parse(text); })) return;
  bool same = false;
  accepts([&] { same = parse(format(value)) == value; });
  require(same, "a formatted quantity parses to the same value");
}

void try_option_value(const std::string& text) {
  try_quantity(text, parse_number, format_number);
  try_quantity(text, parse_size, format_size);
  try_quantity(text, parse_duration, format_duration);
  try_quantity(text, parse_rate, format_rate);
  accepts([&] { parse_integer(text); });
  accepts([&] { parse_share(text); });
  accepts([&] { parse_requirement(text); });
  accepts([&] { parse_shard(text); });

  static const Scenario base = parse_scenario(
      "workload: {kind: statistical, populations: [{name: a, mean: 1s, share: 0.1}], phases: [{duration: 1s, "
      "allocation_rate: 1m/s}]}");
  accepts([&] { parse_axis(text, base); });
  if (const std::size_t equals = text.find('='); equals != std::string::npos) {
    Scenario scenario = base;
    set_key(scenario, text.substr(0, equals), text.substr(equals + 1));
    check_scenario(scenario);
  }
}

void try_journal(const std::string& path) {
  constexpr int runs = 2;
  const Journal journal(path, runs, Journal::Access::read);
  for (std::int64_t position = 0; position < journal.size(); ++position) {
    const std::int64_t run = journal.shard().run_at(position);
    if (journal.has(run)) journal.read(run);
  }
}

}  // namespace

void try_scenario(const std::string& input) {
  if (input.find('\n') == std::string::npos) accepts([&] { try_option_value(input); });
  accepts([&] { try_journal(file_holding(input)); });
  const std::string written = write_plan(plan_from_file(read_scenario_file(file_holding(input))));
  std::string again;
  accepts([&] { again = write_plan(plan_from_file(read_scenario_file(file_holding(written)))); });
  require(again == written, "a written scenario reads back the same");
}

}  // namespace heapcast::fuzz
