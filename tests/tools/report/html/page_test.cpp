#include "tools/report/html/page.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace heapcast::html {
namespace {

std::vector<Asset> assets_with_library(std::string_view library) {
  std::vector<Asset> assets = page_assets();
  assets.back().text = library;
  return assets;
}

TEST_CASE("base64 gives the vectors of RFC 4648, and takes any byte") {
  CHECK(base64("").empty());
  CHECK(base64("f") == "Zg==");
  CHECK(base64("fo") == "Zm8=");
  CHECK(base64("foobar") == "Zm9vYmFy");
  CHECK(base64({"\xff\0\xfe", 3}) == "/wD+");
}

TEST_CASE("users' text cannot leave the data of a page") {
  const std::string title = "</script><b><!-- styles -->";
  const std::string page =
      render_page({"run", title, "not UTF-8: \xff"}, Json::object(), assets_with_library("1"));
  const std::string_view opening = "id=\"data\">";
  const std::size_t start = page.find(opening) + opening.size();
  const Json data = Json::parse(page.substr(start, page.find('<', start) - start));
  CHECK(data["title"] == title);
  CHECK(data["subtitle"] == "not UTF-8: \ufffd");
}

TEST_CASE("without the chart library, a page says what to install") {
  const std::string page = render_page({"run"}, Json::object(), assets_with_library(""));
  CHECK(page.find("Install libjs-chart.js") != std::string::npos);
  CHECK(page.find("<script") == std::string::npos);
}

}  // namespace
}  // namespace heapcast::html
