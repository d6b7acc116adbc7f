#include <algorithm>
#include <utility>

#include "tools/collectors/parts/jfr/recordings.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/dev/fuzz/targets.hpp"
#include "tools/formats/profile/recorded_profile.hpp"
#include "tools/report/profile/profile_report.hpp"
#include "tools/report/text/inspection.hpp"

namespace heapcast::fuzz {

void try_recording(const std::string& input) {
  const auto pieces = [rest = std::string_view(input)]() mutable { return std::exchange(rest, {}); };
  accepts([&] {
    const Profile profile = read_recorded_profile("input", pieces);
    diff_markdown(diff_profiles(profile, profile));
  });
  Recordings recordings{LogLimits()};
  recordings.read("input", pieces);
  const std::vector<GcLog> runs = recordings.finish();
  for (const GcLog& run : runs) {
    require(run.elapsed() >= Duration(), "a run does not end before it begins");
    require(std::ranges::is_sorted(run.pauses, {}, &PauseRecord::end),
            "pauses are in the order of their ends");
  }
  inspection_text(runs, longest_run(runs));
  inspection_json(runs, longest_run(runs));
}

}  // namespace heapcast::fuzz
