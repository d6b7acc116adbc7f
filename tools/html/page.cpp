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
  std::string text;
  for (const char c : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

/// An import map gives each module its own text as its address, so they need no bundler.
std::string import_map(const std::vector<Asset>& assets) {
  Json imports;
  for (const auto& [name, text] : assets) {
    if (!name.ends_with(".js")) continue;
    imports[fmt::format("page/{}", name)] =
        "data:text/javascript;base64," + base64(fmt::format("{}//# sourceURL={}\n", text, name));
  }
  return Json{{"imports", imports}}.dump();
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
  fill_slot(page, "<!-- scripts -->",
            fmt::format("<script type=\"application/json\" id=\"data\">{}</script>\n"
                        "<script>{}</script>\n<script type=\"importmap\">{}</script>",
                        inert_json(data), library, import_map(assets)));
  fill_slot(page, "<!-- styles -->", fmt::format("<style>\n{}</style>", styles));
  return page;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t present = std::min<std::size_t>(bytes.size() - at, 3);
    unsigned group = 0;
    for (std::size_t i = 0; i < 3; ++i)
      group = group << 8 | (i < present ? static_cast<unsigned char>(bytes[at + i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) text += i <= present ? digits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace heapcast::html
