#include "tools/analysis/profile/simulated_profile.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/random.hpp"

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
  for (const SiteTotals& site : sites) {
    ++position;
    if (allocated_at(site).empty() && !site.uncollected.positive()) continue;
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
