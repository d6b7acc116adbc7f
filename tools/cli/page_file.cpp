#include "tools/cli/page_file.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "sim/core/input_error.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/html/page.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {

void announce_page(const Arguments& arguments, const std::string& folder, const std::string& name) {
  if (!html::can_draw_pages()) {
    warn(html::install_advice);
  } else if (!arguments.has("json")) {
    const std::filesystem::path path = std::filesystem::absolute(folder) / name;
    print(fmt::format("\nReport: {}\n", printable(path.lexically_normal().string())));
  }
}

void check_page_place(const Arguments& arguments, const std::string& name) {
  if (arguments.has("out")) check_writable(out_folder(arguments), {name}, replacing_of(arguments));
}

void write_page(const Arguments& arguments, const std::string& name, const std::string& page) {
  const auto give_up = [&](const std::exception& error) {
    warn(fmt::format("{} was not written: {}", name, error.what()));
  };
  try {
    StagedOutput files(out_folder(arguments), replacing_of(arguments));
    files.write(name, page);
    files.commit();
    announce_page(arguments, out_folder(arguments), name);
  } catch (const InputError& error) {
    if (arguments.has("out")) throw;
    give_up(error);
  } catch (const std::system_error& error) {
    if (arguments.has("out")) throw;
    give_up(error);
  }
}

}  // namespace heapcast::cli
