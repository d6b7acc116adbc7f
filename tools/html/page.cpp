#include "tools/html/page.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace heapcast::html {
namespace {

std::string_view asset_text(const std::vector<Asset>& assets, std::string_view name) {
  const auto found =
      std::find_if(assets.begin(), assets.end(), [&](const Asset& a) { return a.name == name; });
  return found == assets.end() ? std::string_view() : found->text;
}

/// Without any "<", nothing in it can end the script element that holds it.
std::string inert_json(const Json& data) {
  const std::string plain = data.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = plain.find('<', done)) != std::string::npos; done = at + 1)
    text.append(plain, done, at - done).append("\\u003c");
  return text.append(plain, done);
}

/// An import map gives each module its own text as its address, so they need no bundler.
std::string import_map(const std::vector<Asset>& assets) {
  std::string imports;
  for (const auto& [name, text] : assets) {
    if (!name.ends_with(".js")) continue;
    imports +=
        fmt::format(R"({}"page/{}": "data:text/javascript;base64,)", imports.empty() ? "" : ", ", name);
    imports += base64(std::string(text).append("//# sourceURL=").append(name)) + '"';
  }
  return R"({"imports": {)" + imports + "}}";
}

void fill_slot(std::string& page, std::string_view slot, const std::string& text) {
  page.replace(page.find(slot), slot.size(), text);
}

}  // namespace

bool can_draw_pages() {
  return !asset_text(page_assets(), "chart library").empty();
}

std::string render_page(const Heading& heading, Json data, const std::vector<Asset>& assets) {
  const std::string_view library = asset_text(assets, "chart library");
  if (library.empty())
    return fmt::format("<!doctype html>\n<title>heapcast</title>\n<p>{}</p>\n", install_advice);

  data.update({{"kind", heading.kind},
               {"title", heading.title},
               {"subtitle", heading.subtitle},
               {"notes", heading.notes},
               {"version", HEAPCAST_VERSION}});
  std::string styles;
  for (const auto& [name, text] : assets) {
    if (name.ends_with(".css")) styles += text;
  }
  std::string page(asset_text(assets, "page.html"));
  fill_slot(page, "<!-- styles -->", "<style>\n" + styles + "</style>");
  fill_slot(page, "<!-- scripts -->",
            R"(<script type="application/json" id="data">)" + inert_json(data) + "</script>\n<script>" +
                std::string(library) + "</script>\n<script type=\"importmap\">" + import_map(assets) +
                "</script>");
  return page;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  const auto byte = [&](std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
  };
  for (std::size_t at = 0; at < bytes.size(); at += 3, out += 4) {
    const int group = byte(at) << 16 | byte(at + 1) << 8 | byte(at + 2);
    out[0] = digits[group >> 18];
    out[1] = digits[group >> 12 & 63];
    if (at + 1 < bytes.size()) out[2] = digits[group >> 6 & 63];
    if (at + 2 < bytes.size()) out[3] = digits[group & 63];
  }
  return text;
}

}  // namespace heapcast::html
