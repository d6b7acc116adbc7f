#include "tools/collectors/parts/jfr/recorded_program.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr std::size_t most_whole_stacks = 100;
constexpr std::size_t most_lone_methods = 100;
constexpr std::size_t most_frames_of_a_site = 32;
constexpr std::size_t longest_method_name = 200;
constexpr std::int64_t fewest_survivors = 10;  // that say where survivors come from (a guess)

std::string site_text(const Profile& profile, std::span<const int> stack) {
  std::vector<std::string> frames;
  for (const int function : stack.last(std::min(stack.size(), most_frames_of_a_site))) {
    const std::string& name = profile.functions()[function];
    frames.push_back(name.size() > longest_method_name ? "[long name]" : name);
  }
  return join(frames, ";");
}

/// Joins those of one stack, and puts the largest first.
std::vector<RecordedSite> ranked(const std::vector<RecordedSite>& sites) {
  std::map<std::string, RecordedSite> joined;
  for (const RecordedSite& site : sites) {
    RecordedSite& sum = joined[site.stack];
    sum = {site.stack, sum.share + site.share, sum.surviving_share + site.surviving_share};
  }
  std::vector<RecordedSite> all;
  all.reserve(joined.size());
  for (auto& entry : joined) all.push_back(std::move(entry.second));
  std::ranges::stable_sort(all, std::greater(), [](const RecordedSite& site) {
    return std::max(site.share, site.surviving_share);
  });
  return all;
}

double to_five_places(double share) {
  return std::min(1.0, std::round(share * 1e5) / 1e5);
}

}  // namespace

std::vector<RecordedSite> main_sites(const Profile& profile) {
  const Bytes allocated = profile.total(Measure::allocated).bytes;
  const std::int64_t survivors = profile.total(Measure::retained).count;
  if (!allocated.positive()) return {};
  const double per_survivor = survivors >= fewest_survivors ? 1 / static_cast<double>(survivors) : 0;
  std::vector<RecordedSite> sites;
  for (const auto& [stack, tallies] : profile.stacks()) {
    sites.push_back({site_text(profile, stack), tallies[Measure::allocated].bytes / allocated,
                     static_cast<double>(tallies[Measure::retained].count) * per_survivor});
  }
  sites = ranked(sites);
  for (std::size_t i = most_whole_stacks; i < sites.size(); ++i)
    sites[i].stack.erase(0, sites[i].stack.rfind(';') + 1);
  sites = ranked(sites);
  for (std::size_t i = most_whole_stacks + most_lone_methods; i < sites.size(); ++i)
    sites[i].stack = "[other]";
  sites = ranked(sites);
  for (RecordedSite& site : sites)
    site = {site.stack, to_five_places(site.share), to_five_places(site.surviving_share)};
  std::erase_if(sites, [](const RecordedSite& site) { return site.share == 0 && site.surviving_share == 0; });
  return sites;
}

}  // namespace heapcast
