#include "tools/analysis/profile/simulated_profile.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/random.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// How many of `trials` succeed, each with the same chance.
std::int64_t draw_binomial(Random& random, std::int64_t trials, double chance) {
  if (chance <= 0 || trials == 0) return 0;
  if (chance > 0.5) return trials - draw_binomial(random, trials, 1 - chance);
  const double mean = static_cast<double>(trials) * chance;
  constexpr double normal_from = 1000;
  if (mean > normal_from)
    return std::clamp<std::int64_t>(std::llround(mean + random.normal() * std::sqrt(mean * (1 - chance))), 0,
                                    trials);
  const auto gap = [&] { return 1 + std::floor(std::log1p(-random.uniform()) / std::log1p(-chance)); };
  std::int64_t successes = 0;
  auto left = static_cast<double>(trials);
  while ((left -= gap()) >= 0) ++successes;
  return successes;
}

Tally allocated_at(const SiteTotals& site) {
  Tally sum;
  for (const SizeCount& part : site.allocated) sum += {part.bytes, part.objects};
  return sum;
}

/// The JVM counts down an exponentially distributed number of bytes, and picks the object that ends it.
void add_samples(const SiteTotals& site, const ProfileSpec& spec, Random random, PerMeasure<Tally>& tallies) {
  const double interval = spec.interval.real();
  const double share_in_heap = site.uncollected.real() / std::max(1.0, allocated_at(site).bytes.real());
  for (const SizeCount& part : site.allocated) {
    if (!part.bytes.positive()) continue;
    const std::int64_t objects = std::max<std::int64_t>(part.objects, 1);
    const double size = part.bytes.real() / static_cast<double>(objects);
    const double chance = -std::expm1(-size / interval);
    const std::int64_t picked = draw_binomial(random, objects, chance);
    const std::int64_t kept = draw_binomial(random, picked, share_in_heap);
    const auto weigh = [&](std::int64_t samples, double bytes_each) {
      const auto n = static_cast<double>(samples);
      if (spec.weighting == SampleWeighting::async_profiler)
        return Tally{Bytes::rounded(n * bytes_each), samples};
      return Tally{Bytes::rounded(n * size / chance), std::llround(n / chance)};
    };
    tallies[Measure::allocated] += weigh(picked, std::max(size, interval));
    tallies[Measure::retained] += weigh(kept, size);
  }
}

/// Deals out totals by the shares of the recorded sites, so that the parts add up to the whole.
class SiteDealer {
 public:
  SiteDealer(const std::vector<RecordedSite>& sites, double RecordedSite::*share) {
    for (const RecordedSite& site : sites) bounds_.push_back(bounds_.back() + site.*share);
  }

  bool has_shares() const { return bounds_.back() > 0; }
  Bytes part(Bytes whole, std::size_t site) const {
    return whole * (bounds_[site + 1] / bounds_.back()) - whole * (bounds_[site] / bounds_.back());
  }
  SizeCount part(const SizeCount& whole, std::size_t site) const {
    return {part(whole.bytes, site), part(Bytes(whole.objects), site).count()};
  }

 private:
  std::vector<double> bounds_{0};
};

/// What no recorded share speaks of stays with the workload's own sites.
std::vector<SiteTotals> with_recorded_sites(std::vector<SiteTotals> own,
                                            const std::vector<RecordedSite>& recorded) {
  const SiteDealer allocation(recorded, &RecordedSite::share);
  const SiteDealer survival(recorded, &RecordedSite::surviving_share);
  if (!allocation.has_shares()) return own;
  SiteTotals all;
  const auto take = [](SizeCount& from, SizeCount& sum) {
    sum = {sum.bytes + from.bytes, sum.objects + from.objects};
    from = {};
  };
  all.allocated.emplace_back();
  for (SiteTotals& site : own) {
    for (SizeCount& part : site.allocated) take(part, all.allocated.front());
    all.uncollected += std::exchange(site.uncollected, {});
    if (!survival.has_shares()) continue;
    take(site.reachable, all.reachable);
    all.copied += std::exchange(site.copied, {});
    all.promoted += std::exchange(site.promoted, {});
  }
  for (std::size_t i = 0; i < recorded.size(); ++i) {
    SiteTotals& site = own.emplace_back(SiteTotals{.frames = split(recorded[i].stack, ';'),
                                                   .allocated = {allocation.part(all.allocated.front(), i)},
                                                   .uncollected = allocation.part(all.uncollected, i)});
    if (!survival.has_shares()) continue;
    site.reachable = survival.part(all.reachable, i);
    site.copied = survival.part(all.copied, i);
    site.promoted = survival.part(all.promoted, i);
  }
  return own;
}

bool is_unused(const SiteTotals& site) {
  return allocated_at(site).empty() &&
         !(site.uncollected + site.reachable.bytes + site.copied + site.promoted + site.humongous).positive();
}

}  // namespace

Profile simulated_profile(const std::vector<SiteTotals>& sites, const ProfileSpec& spec, std::uint64_t seed) {
  Profile profile;
  profile.has.values.fill(true);
  profile.sampling = {
      .interval = spec.interval,
      .counts_samples = spec.interval.positive() && spec.weighting == SampleWeighting::async_profiler,
      .simulated = true};
  const Random random(seed, "allocation sampler");
  std::uint64_t position = 0;
  for (const SiteTotals& site : with_recorded_sites(sites, spec.sites)) {
    ++position;
    if (is_unused(site)) continue;
    Profile::Stack stack;
    for (const std::string& frame : site.frames) stack.push_back(profile.function_of(frame));
    if (stack.empty()) stack.push_back(profile.function_of(""));
    PerMeasure<Tally>& tallies = profile.at(stack);
    if (profile.sampling.sampled()) {
      add_samples(site, spec, random.at(position), tallies);
    } else {
      tallies[Measure::allocated] += allocated_at(site);
      tallies[Measure::retained] += {site.reachable.bytes, site.reachable.objects};
    }
    tallies[Measure::copied].bytes += site.copied;
    tallies[Measure::promoted].bytes += site.promoted;
    tallies[Measure::humongous].bytes += site.humongous;
  }
  return profile;
}

}  // namespace heapcast
