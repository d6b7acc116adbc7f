#include "tools/formats/profile/recorded_profile.hpp"

#include <fmt/core.h>

#include <optional>

#include "sim/core/input_error.hpp"
#include "tools/formats/jfr/allocation_samples.hpp"
#include "tools/formats/jfr/jvm_identity.hpp"
#include "tools/formats/jfr/limits.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

Profile read_recorded_profile(const std::string& name, const jfr::Pieces& pieces) {
  jfr::AllocationSamples samples;
  jfr::Listeners listeners;
  samples.listen(listeners);
  jfr::SeenChunks seen;
  std::optional<jfr::JvmIdentity> jvm;
  Duration covered;
  const std::vector<std::string> warnings = jfr::read_chunks(name, pieces, [&](const jfr::Chunk& chunk) {
    const jfr::JvmIdentity writer(chunk);
    if (jvm && !jvm->same_as(writer))
      throw InputError(name + ": holds recordings of several JVMs; take them apart with `jfr disassemble`");
    jvm = writer;
    const std::size_t from = seen.note(chunk);
    if (from == 0) covered = std::min(covered + chunk.header().duration, jfr::longest_time);
    samples.begin_chunk();
    chunk.read_events(listeners, from);
  });
  samples.finish();
  Profile profile = samples.profile();
  if (profile.stacks().empty()) {
    throw InputError(name +
                     ": the recording has no allocation samples; record with settings=profile, which "
                     "turns on jdk.ObjectAllocationSample");
  }
  for (const std::string& warning : warnings) profile.notes.push_back(warning.substr(name.size() + 2) + ".");
  const Bytes total = profile.total(Measure::allocated).bytes;
  if (covered.positive()) {
    profile.notes.push_back(fmt::format(
        "the recording covers {}, at {}. Totals compare only with those of the same amount of work.",
        human_duration(covered), human_rate(total / covered)));
  }
  return profile;
}

}  // namespace heapcast
