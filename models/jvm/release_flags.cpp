#include "models/jvm/release_flags.hpp"

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"

namespace heapcast {
namespace {

template <class Visit>
void for_each_flag_in(int jdk, Visit visit) {
  for (const CollectorModel* model : all_collectors()) {
    for (const FlagInReleases& row : model->flags.in_other_releases) {
      if (jdk < row.first_jdk || jdk > row.last_jdk) continue;
      const auto value = parse_flag_value(find_flag(row.name)->domain.type, row.value);
      visit(row, Jvm::Setting{value.value()});
    }
  }
}

}  // namespace

void set_defaults_of_release(FlagSet& flags, int jdk) {
  for_each_flag_in(jdk, [&](const FlagInReleases& row, const Jvm::Setting& setting) {
    flags.settings.insert_or_assign(std::string(row.name), setting);
  });
}

void pass_over_later_flags(FlagSet& flags, int jdk) {
  for_each_flag_in(jdk, [&](const FlagInReleases& row, const Jvm::Setting& setting) {
    if (row.exists || !flags.given(row.name)) return;
    flags.warn("JDK {} would not start with {}, which was added in JDK {}; heapcast ignores it", jdk,
               row.name, row.last_jdk + 1);
    flags.at(row.name) = setting;
  });
}

}  // namespace heapcast
