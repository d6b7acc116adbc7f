#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// What a profile counts. The last three are the collector's work, which only a simulation knows.
enum class Measure : std::uint8_t { allocated, retained, copied, promoted, humongous };
constexpr std::array all_measures{Measure::allocated, Measure::retained, Measure::copied, Measure::promoted,
                                  Measure::humongous};
std::string_view name_of(Measure measure);

template <class T>
struct PerMeasure {
  std::array<T, all_measures.size()> values{};

  T& operator[](Measure measure) { return values[static_cast<std::size_t>(measure)]; }
  const T& operator[](Measure measure) const { return values[static_cast<std::size_t>(measure)]; }
};

struct Tally {
  Bytes bytes;
  std::int64_t count = 0;  ///< of objects or samples; 0 if the source does not tell

  bool empty() const { return !bytes.positive() && count == 0; }
  bool operator==(const Tally&) const = default;
  Tally& operator+=(const Tally& other) { return *this = {bytes + other.bytes, count + other.count}; }
};

/// How a profile was taken.
struct Sampling {
  Bytes interval;  ///< 0 for exact figures
  /// As async-profiler reports: counts are of samples, and retained bytes are those objects' own.
  /// Otherwise every figure is an estimate of the whole.
  bool counts_samples = false;
  bool simulated = false;
  bool by_flight_recorder = false;  ///< whose samples have uneven weights, for which the interval stands

  bool sampled() const { return interval.positive(); }
};

/// Bytes and objects per call stack.
class Profile {
 public:
  /// Indices into `functions`, outermost first.
  using Stack = std::vector<int>;

  std::string name;
  Sampling sampling;
  PerMeasure<bool> has;
  std::vector<std::string> notes;  ///< what its reader had to assume

  /// The index of a frame's function. Frames that differ only as `function_name` ignores share one.
  int function_of(std::string_view frame);
  /// The tallies of a stack, which start at zero.
  PerMeasure<Tally>& at(const Stack& stack) { return stacks_[stack]; }

  /// Such as `java.util.Arrays.copyOf`.
  const std::vector<std::string>& functions() const { return functions_; }
  const std::map<Stack, PerMeasure<Tally>>& stacks() const { return stacks_; }
  Tally total(Measure measure) const;

 private:
  std::vector<std::string> functions_;
  std::unordered_map<std::string, int> index_;
  std::map<Stack, PerMeasure<Tally>> stacks_;
};

/// Self counts a stack for its innermost frame, and total once for each distinct function on it.
struct FunctionTally {
  Tally self;
  Tally total;
};
/// Indexed like `Profile::functions`.
std::vector<FunctionTally> function_tallies(const Profile& profile, Measure measure);

/// One sentence, such as "Sampled every 512 KiB with async-profiler's weighting."
std::string describe(const Sampling& sampling);

}  // namespace heapcast
