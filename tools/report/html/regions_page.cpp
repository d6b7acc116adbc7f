#include <nlohmann/json.hpp>

#include "tools/formats/regions/region_trace.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {

std::string regions_page(const std::string& name, const RegionTrace& trace) {
  const auto curve = [&](Bytes FrameTotals::*size) {
    Thinner<Bytes> sizes(6000);
    for (const FrameTotals& totals : trace.totals)
      sizes.offer_extremes(totals.time, (totals.*size).real(), totals.*size);
    return sizes_json(sizes);
  };
  Json data{{"chosen_time", seconds_json(trace.chosen.time)}};
  data["film"] = film_json(trace.frames, trace.totals.size(), false);
  data["used"] = curve(&FrameTotals::used);
  data["live"] = curve(&FrameTotals::live);
  data["committed"] = curve(&FrameTotals::committed);
  const std::string subtitle = "A region log of " + counted(std::ssize(trace.totals), "snapshot");
  return render_page(
      {"regions", name == "-" ? "Standard input" : file_name_of(name), subtitle, trace.warnings},
      std::move(data));
}

}  // namespace heapcast::html
