#include "tools/formats/profile/profile_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/core/input_error.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/profile/collapsed.hpp"
#include "tools/formats/profile/frames.hpp"
#include "tools/formats/profile/pprof.hpp"
#include "tools/formats/profile/recorded_profile.hpp"
#include "tools/support/input_files.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

/// The unpacked start of a file: all of it, or a little more than `enough`.
std::string unpacked_start(const std::string& path, Bytes enough, Bytes limit) {
  const InputFile file = open_input_file(path, limit);
  std::string data;
  while (std::ssize(data) <= enough.count()) {
    const std::string_view piece = file.bytes->next();
    if (piece.empty()) break;
    data += piece;
  }
  if (file.bytes->cut_short()) throw InputError(path + ": the data is cut short; copy the file again");
  return data;
}

/// A protocol buffer's tags and lengths are control characters that text lacks.
bool is_binary_profile(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return false;  // UTF-16
  return start.find_first_of("\x01\x02\x08\x10\x12") != std::string_view::npos;
}

std::string profile_file_at(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) throw InputError(fmt::format("{}: cannot be read: {}", path, error.message()));
  if (std::filesystem::is_regular_file(status)) return path;
  if (!std::filesystem::is_directory(status))
    throw InputError(path + ": is not a file; save the profile in one first");
  for (const char* name : {"alloc.pb.gz", "alloc.collapsed"}) {
    const std::filesystem::path file = std::filesystem::path(path) / name;
    if (std::filesystem::is_regular_file(file, error)) return file.string();
  }
  throw InputError(path + ": holds no alloc.pb.gz; write one with heapcast run --outputs profile");
}

Profile read_either_format(const std::string& file) {
  const std::string start = unpacked_start(file, kib(1), LogLimits().file_size);
  if (jfr::is_recording(start)) {
    const InputFile recording = open_input_file(file, LogLimits().file_size);
    return read_recorded_profile(file, [&] { return recording.bytes->next(); });
  }
  if (!is_binary_profile(start)) return read_collapsed(file);
  const std::string message = unpacked_start(file, largest_profile_file, largest_profile_file);
  try {
    return parse_pprof(message);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  }
}

/// async-profiler ends each stack with the class of the object, which is no function.
bool stacks_end_in_types(const Profile& profile) {
  const auto& stacks = profile.stacks();
  const auto typed = std::count_if(stacks.begin(), stacks.end(), [&](const auto& entry) {
    return entry.first.size() > 1 && names_a_type(profile.functions()[entry.first.back()]);
  });
  return typed * 2 > std::ssize(stacks);
}

/// Under async-profiler's weighting, most stacks hold a whole number of intervals. 0 if these do not.
Bytes interval_seen_in(const std::vector<std::int64_t>& values) {
  const auto divides_most = [&](std::int64_t step, std::ptrdiff_t at_least) {
    const auto multiples =
        std::count_if(values.begin(), values.end(), [&](std::int64_t value) { return value % step == 0; });
    return multiples >= at_least && multiples * 2 >= std::ssize(values);
  };
  if (divides_most(default_sampling_interval.count(), 1)) return default_sampling_interval;
  const Bytes least(*std::min_element(values.begin(), values.end()));
  return least >= kib(1) && divides_most(least.count(), 8) ? least : Bytes();
}

/// Works out whether the numbers are bytes or samples, and the interval.
bool settle_sampling(Profile& profile, const ProfileHints& hints) {
  const Measure measure = profile.has[Measure::allocated] ? Measure::allocated : Measure::retained;
  std::vector<std::int64_t> values;
  for (const auto& entry : profile.stacks()) {
    if (entry.second[measure].bytes.positive()) values.push_back(entry.second[measure].bytes.count());
  }
  constexpr std::int64_t smallest_object = 8;
  const bool too_small = values.empty() || *std::min_element(values.begin(), values.end()) < smallest_object;
  const bool samples =
      values.empty() || (hints.values ? hints.values == ProfileHints::Values::samples : too_small);
  const Bytes interval = hints.interval ? *hints.interval
                         : samples      ? default_sampling_interval
                                        : interval_seen_in(values);
  if (samples && !interval.positive())
    throw InputError(profile.name + ": holds samples, so --interval cannot be 0");
  profile.sampling = {.interval = interval, .counts_samples = interval.positive()};
  if (!hints.values || !hints.interval) {
    profile.notes.push_back(
        fmt::format("the file does not say how it was taken, and was read as {}. If that is wrong, give "
                    "--values and --interval.",
                    !interval.positive()
                        ? "exact bytes"
                        : fmt::format("{} at an interval of {} bytes", samples ? "samples" : "sampled bytes",
                                      human_count(interval.count()))));
  }
  return samples;
}

/// For a profile that does not describe itself: that of async-profiler or its converter, or collapsed stacks.
Profile interpret_profile(Profile raw, const ProfileHints& hints) {
  const bool values_are_samples = settle_sampling(raw, hints);
  const bool typed = raw.sampling.sampled() && stacks_end_in_types(raw);
  const double interval = raw.sampling.interval.real();
  Profile profile;
  profile.name = raw.name;
  profile.sampling = raw.sampling;
  profile.has = raw.has;
  profile.notes = raw.notes;
  for (const std::string& function : raw.functions()) profile.function_of(function);
  ProfileBudget budget;
  for (const auto& [stack, tallies] : raw.stacks()) {
    auto& sums = profile.at({stack.begin(), stack.end() - (typed && stack.size() > 1 ? 1 : 0)});
    for (const Measure measure : all_measures) {
      Tally tally = tallies[measure];
      if (values_are_samples) {
        tally.count = std::max(tally.count, tally.bytes.count());
        tally.bytes = Bytes::rounded(interval * static_cast<double>(tally.count));
      } else if (interval > 0 && tally.count == 0) {
        tally.count = Bytes::rounded(tally.bytes.real() / interval).count();
      }
      budget.spend_value(tally.bytes.count());
      sums[measure] += tally;
    }
  }
  return profile;
}

}  // namespace

void ProfileBudget::spend_frames(std::size_t frames) {
  if (frames > frames_left_) throw InputError("the stacks have more frames than the limit of 200 million");
  frames_left_ -= frames;
}

void ProfileBudget::spend_value(std::int64_t value) {
  if (value < 0) throw InputError("a value is negative, as in a diff; give the two profiles themselves");
  if (value > value_left_) throw InputError("the values add up to more than the limit of 2 EiB");
  value_left_ -= value;
}

Profile read_profile(const std::string& path, const ProfileHints& hints) {
  Profile profile = read_either_format(profile_file_at(path));
  profile.name = path;
  const bool describes_itself = profile.sampling.simulated || profile.sampling.sampled();
  return describes_itself ? profile : interpret_profile(std::move(profile), hints);
}

}  // namespace heapcast
