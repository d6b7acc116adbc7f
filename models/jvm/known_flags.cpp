#include "models/jvm/known_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "models/jvm/flag_table.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/spelling.hpp"

namespace heapcast {
namespace known_flags {

constexpr std::array probed_jdks{8, 11, 17, 21, 25};

struct Group {
  /// For each probed JDK: p(roduct), e(xperimental), d(iagnostic), o(bsolete and ignored), or '-' if refused.
  std::string_view kinds;
  char type;  ///< b(oolean), n(umber) or t(ext)
  bool ergonomic;
  std::string_view names;  ///< each followed by a space
};

constexpr auto groups = std::to_array<Group>({
#include "models/jvm/known_flags.inc"
});

const Group* group_of(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string_view, const Group*> all;
    for (const Group& group : groups) {
      for (std::size_t start = 0, end = 0; start < group.names.size(); start = end + 1) {
        end = group.names.find(' ', start);
        all[group.names.substr(start, end - start)] = &group;
      }
    }
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

/// Between two probed releases, '?' unless they agree.
char kind_in(const Group& group, int jdk) {
  const auto later =
      static_cast<std::size_t>(std::ranges::lower_bound(probed_jdks, jdk) - probed_jdks.begin());
  if (later == probed_jdks.size()) return group.kinds.back() == '-' ? '-' : '?';
  return later == 0 || probed_jdks[later] == jdk || group.kinds[later - 1] == group.kinds[later]
             ? group.kinds[later]
             : '?';
}

/// Options other than -XX. A star at the end stands for any text.
struct Spelling {
  std::string_view patterns;
  int first_jdk = 8;
  int refused_from = 1000;  ///< the first probed JDK that no longer takes them
};

// The first row that matches decides.
constexpr auto spellings = std::to_array<Spelling>({
    {"-d32", 0, 8},
    {"-d64 -Xincgc -Xnoincgc -Xoss* -oss* -Xbootclasspath/p:* -Xbootclasspath:* -Xrunhprof* "
     "-Djava.ext.dirs=* -Djava.endorsed.dirs=* "
     "-Xsqnopause -Xoptimize -Xusealtsigs",
     8, 11},
    {"-Xconcgc -Xnoconcgc", 8, 17},
    {"-Xnoagent", 8, 25},
    {"-Xloggc:*"},
    {"-Xlog -Xlog:* --add-* --class-path* --module* --upgrade-module-path* --limit-modules* --patch-module* "
     "--illegal-access=* "
     "--enable-preview --source --show-version --version --dry-run --disable-@files -p -m",
     9},
    {"--enable-native-access*", 17},
    {"--finalization=*", 18},
    {"--sun-misc-unsafe-memory-access=* --illegal-native-access=*", 23},
    {"-D* -XX:* -Xmx* -Xms* -Xmn* -Xss* -Xminf* -Xmaxf* -Xmaxjitcodesize* -Xint -Xcomp -Xmixed -Xbatch "
     "-Xdebug -Xdiag -Xrs -Xprof "
     "-Xfuture -Xnoclassgc -Xshare:* -Xverify* -Xcheck:* -Xbootclasspath/a:* -Xrun* -XshowSettings* "
     "-Xinternalversion -Xdock:* "
     "-XstartOnFirstThread -agentlib:* -agentpath:* -javaagent:* -splash:* -server -client -cp -classpath "
     "-jar -version "
     "-showversion -verbose* -verify* -noverify -noclassgc -ea -ea:* -da -da:* -esa -dsa -enableassertions* "
     "-disableassertions* "
     "-enablesystemassertions -disablesystemassertions -debug"},
});

bool is_spelt_as(std::string_view word, std::string_view patterns) {
  for (std::size_t start = 0, end = 0; start < patterns.size(); start = end + 1) {
    end = std::min(patterns.find(' ', start), patterns.size());
    const std::string_view pattern = patterns.substr(start, end - start);
    if (pattern.ends_with('*') ? word.starts_with(pattern.substr(0, pattern.size() - 1)) : word == pattern)
      return true;
  }
  return false;
}

const Spelling* spelling_of(std::string_view word) {
  const bool is_old_size =
      word.size() > 3 && is_spelt_as(word, "-mx* -ms* -ss*") && word[3] >= '0' && word[3] <= '9';
  const auto found =
      std::ranges::find_if(spellings, [&](const Spelling& row) { return is_spelt_as(word, row.patterns); });
  return is_old_size ? &spellings.back() : found == spellings.end() ? nullptr : &*found;
}

std::optional<std::string> fault_of_size(std::string_view text, Bytes least) {
  if (text.find_first_of("$%") != std::string_view::npos) return std::nullopt;
  const auto size = parse_flag_number(text);
  if (!size) return "it needs a whole number, with at most one letter of k, m or g behind it";
  if (*size <= 0 || *size >= least.count()) return std::nullopt;
  return fmt::format("that is {} bytes, and the JVM needs at least {}; is a unit missing?", *size,
                     flag_size_text(least));
}

std::optional<std::string> fault_of_name(std::string_view name) {
  constexpr std::size_t longest_compared = 60;
  const auto nearest = name.size() > longest_compared ? std::nullopt : nearest_name(name, flag_names());
  return "no OpenJDK 8, 11, 17, 21 or 25 for Linux on x64 has such a flag" +
         (nearest ? " (did you mean " + *nearest + "?)" : "");
}

std::optional<std::string> fault_of_flag(std::string_view word, int jdk, Unlocked unlocked) {
  const std::string_view name = flag_name_of(word);
  if (name.find('$') != std::string_view::npos) return std::nullopt;
  const Group* group = group_of(name);
  if (group == nullptr) return fault_of_name(name);
  const char kind = kind_in(*group, jdk);
  if (kind == '-') return "this release has no such flag";
  if (kind == 'o' || kind == '?') return std::nullopt;
  if ((kind == 'e' && !unlocked.experimental) || (kind == 'd' && !unlocked.diagnostic))
    return fmt::format("it needs {} before it",
                       unlock_word(kind == 'e' ? FlagKind::experimental : FlagKind::diagnostic));
  const bool has_sign = word[4] == '+' || word[4] == '-';
  const std::size_t equals = word.find('=');
  const bool has_value = equals != std::string_view::npos;
  if (group->type == 'b')
    return has_sign && !has_value ? std::nullopt
                                  : std::optional(fmt::format("write it as -XX:+{0} or -XX:-{0}", name));
  if (has_sign || !has_value) return fmt::format("write it as -XX:{}=VALUE", name);
  const std::string_view value = word.substr(equals + 1);
  if (group->type != 'n' || value.starts_with('-')) return std::nullopt;
  return fault_of_size(
      value, name == "ReservedCodeCacheSize" || name == "CompressedClassSpaceSize" ? mib(1) : Bytes());
}

}  // namespace known_flags

bool is_flag_of_some_jdk(std::string_view name) {
  return known_flags::group_of(name) != nullptr || find_flag(name) != nullptr;
}

bool is_set_by_ergonomics(std::string_view name) {
  const known_flags::Group* group = known_flags::group_of(name);
  return group != nullptr && group->ergonomic;
}

bool is_java_option(std::string_view word) {
  return known_flags::spelling_of(word) != nullptr;
}

std::optional<std::string> why_jvm_stops_at(std::string_view word, int jdk, Unlocked unlocked) {
  if (word.starts_with("-XX:StartFlightRecording") || word.starts_with("-XX:FlightRecorderOptions") ||
      word.find("+=") != std::string_view::npos)
    return std::nullopt;  // these have a syntax of their own
  if (word.starts_with("-XX:")) return known_flags::fault_of_flag(word, jdk, unlocked);
  const known_flags::Spelling* spelling = known_flags::spelling_of(word);
  if (spelling == nullptr) return "java does not recognize that option";
  if (jdk < spelling->first_jdk || jdk >= spelling->refused_from)
    return "this release does not take that option";
  constexpr Bytes least_stack = kib(136);  // as JDK 17 and 25 state it; JDK 8 needs more
  return word.starts_with("-Xss") ? known_flags::fault_of_size(word.substr(4), least_stack) : std::nullopt;
}

}  // namespace heapcast
