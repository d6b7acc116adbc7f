#include "tools/dev/fuzz/targets.hpp"
#include "tools/formats/profile/collapsed.hpp"
#include "tools/formats/profile/profile_file.hpp"
#include "tools/report/profile/profile_report.hpp"

namespace heapcast::fuzz {

void try_profile(const std::string& input) {
  const Profile profile = read_profile(file_holding(input));
  write_collapsed(profile);
  const Profile other = read_profile(file_holding("main;a 1048574\nmain;b;byte[] 524287\n"));
  for (const ProfileDiff& diff : {diff_profiles(profile, profile), diff_profiles(other, profile)}) {
    diff_markdown(diff);
    diff_json(diff);
  }
}

}  // namespace heapcast::fuzz
