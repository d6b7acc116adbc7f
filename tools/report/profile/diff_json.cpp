#include <nlohmann/json.hpp>

#include "tools/report/profile/profile_report.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast {
namespace {

nlohmann::ordered_json diff_row_json(const DiffRow& row) {
  return {{"name", row.name},
          {"base_bytes", row.base.bytes.count()},
          {"current_bytes", row.current.bytes.count()},
          {"delta_bytes", row.delta().count()},
          {"base_count", row.base.count},
          {"current_count", row.current.count},
          {"verdict", name_of(row.verdict)}};
}

nlohmann::ordered_json diff_rows_json(const std::vector<DiffRow>& rows) {
  auto list = nlohmann::ordered_json::array();
  for (const DiffRow& row : rows) list.push_back(diff_row_json(row));
  return list;
}

nlohmann::ordered_json diff_side_json(const ProfileDiff::Side& side) {
  return {{"name", side.name},
          {"interval_bytes", side.sampling.interval.count()},
          {"counts", side.sampling.counts_samples ? "samples" : "objects"}};
}

}  // namespace

std::string diff_json(const ProfileDiff& diff) {
  nlohmann::ordered_json json{{"base", diff_side_json(diff.base)},
                              {"current", diff_side_json(diff.current)},
                              {"significant_rows", diff.significant_rows()},
                              {"notes", diff.notes}};
  for (const MeasureDiff& part : diff.measures) {
    json[std::string(name_of(part.measure))] = {{"all", diff_row_json(part.whole)},
                                                {"categories", diff_rows_json(part.categories)},
                                                {"self", diff_rows_json(part.self)},
                                                {"total", diff_rows_json(part.total)}};
  }
  return json_text(json);
}

}  // namespace heapcast
