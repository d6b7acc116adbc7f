#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/html/assets.hpp"

namespace heapcast::html {

using Json = nlohmann::json;

/// False if the build did not find the chart library. Every page then holds `install_advice` and nothing
/// else.
bool can_draw_pages();
constexpr std::string_view install_advice =
    "This heapcast was built without Chart.js, so it cannot draw reports. Install libjs-chart.js "
    "(tools/setup build does), then run cmake and build again.";

struct Heading {
  std::string_view kind;  ///< of web/data.d.ts, which describes the data of each
  std::string title;
  std::string subtitle;
  std::vector<std::string> notes;
};

/// One HTML file that holds its data, styles and scripts.
std::string render_page(const Heading& heading, Json data, const std::vector<Asset>& assets = page_assets());

std::string base64(std::string_view bytes);

}  // namespace heapcast::html
