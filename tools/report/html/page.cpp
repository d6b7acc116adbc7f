#include "tools/report/html/page.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace heapcast::html {
namespace {

std::string_view asset_text(const std::vector<Asset>& assets, std::string_view name) {
  const auto found =
      std::find_if(assets.begin(), assets.end(), [&](const Asset& a) { return a.name == name; });
  return found == assets.end() ? std::string_view() : found->text;
}

/// Without any "<", nothing in it can end the script element that holds it.
void append_inert(std::string& page, std::string_view json) {
  std::size_t done = 0;
  for (std::size_t at = 0; (at = json.find('<', done)) != std::string::npos; done = at + 1)
    page.append(json, done, at - done).append("\\u003c");
  page.append(json, done);
}

/// An import map gives each module its own text as its address, so they need no bundler.
void append_import_map(std::string& page, const std::vector<Asset>& assets) {
  page += R"({"imports": {)";
  std::string_view comma;
  for (const auto& [name, text] : assets) {
    if (!name.ends_with(".js")) continue;
    page += fmt::format(R"({}"page/{}": "data:text/javascript;base64,)", std::exchange(comma, ", "), name);
    page.append(base64(std::string(text).append("//# sourceURL=").append(name))).append("\"");
  }
  page += "}}";
}

/// Moves the frame's text before a slot into the page, and drops the slot.
void advance_to(std::string_view slot, std::string_view& frame, std::string& page) {
  const std::size_t at = frame.find(slot);
  page += frame.substr(0, at);
  frame.remove_prefix(at + slot.size());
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
  const std::string json = data.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::size_t room = json.size();
  for (const Asset& asset : assets) room += 2 * asset.text.size();
  std::string page;
  page.reserve(room);

  std::string_view frame = asset_text(assets, "page.html");
  advance_to("<!-- styles -->", frame, page);
  page += "<style>\n";
  for (const auto& [name, text] : assets) {
    if (name.ends_with(".css")) page += text;
  }
  page += "</style>";
  advance_to("<!-- scripts -->", frame, page);
  append_inert(page.append(R"(<script type="application/json" id="data">)"), json);
  page.append("</script>\n<script>").append(library).append("</script>\n<script type=\"importmap\">");
  append_import_map(page, assets);
  page.append("</script>").append(frame);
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
