#include "tools/formats/flags/setting_names.hpp"

#include <algorithm>
#include <vector>

#include "tools/formats/flags/traced_text.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

NameWords word_set(std::string_view words) {
  const std::vector<std::string> pieces = split(words, ' ');
  return {pieces.begin(), pieces.end()};
}

/// These say what kind of setting it is or where such settings are kept, and not whose it is.
const NameWords& everyday_words() {
  static const NameWords words = word_set(
      "additional all arg args argument arguments base cmd collector command common conf config "
      "configuration "
      "container containers custom data debug default deploy diag diagnostics dump entrypoint env "
      "environment exec "
      "extra flag flags garbage gc global heap heapsize init initial initmemory install java jdk jmx jre jvm "
      "jvmarg jvmargs "
      "jvmflags limit limits line log logging max maximum maxmemory mem memory metaspace min minimum misc ms "
      "mx oom "
      "opt option options opts other param parameters params perf performance properties property ram "
      "requests "
      "resources service services setting settings size spec start template tool tune tuning unit user value "
      "variables vars vm vmarg vmargs vmoptions xms xmx");
  return words;
}

bool has_any_word(const NameWords& words, const NameWords& wanted) {
  return std::ranges::any_of(words, [&](const std::string& word) { return wanted.contains(word); });
}

}  // namespace

NameWords words_of_name(std::string_view name) {
  const auto is_upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  NameWords words;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= name.size(); ++i) {
    const bool is_break = i == name.size() || !is_alphanumeric(name[i]);
    const bool is_hump = i > start && is_upper(i) && (is_lower(i - 1) || is_lower(i + 1));
    if (!is_break && !is_hump) continue;
    const std::string_view word = name.substr(start, i - start);
    // A number at the end only counts the lines of one list, as in wrapper.java.additional.2.
    if (!word.empty() && !(i == name.size() && is_digits(word))) words.insert(to_lower(word));
    start = is_break ? i + 1 : i;
  }
  return words;
}

NameWords subject_of(std::string_view name) {
  NameWords words = words_of_name(name);
  std::erase_if(words, [](const std::string& word) { return everyday_words().contains(word); });
  return words;
}

bool is_within(const NameWords& few, const NameWords& many) {
  return std::ranges::includes(many, few);
}

bool looks_like_size(std::string_view word) {
  const std::size_t unit = std::min(word.find_first_not_of("0123456789."), word.size());
  if (!is_digits(word.substr(0, 1)) || word.size() > 20) return false;
  if (unit == word.size()) return is_digits(word) && word.size() >= 3;
  const std::string rest = to_lower(word.substr(unit));
  return rest.find_first_of("kmgt") == 0 && is_one_of(rest.substr(1), "", "b", "i", "ib");
}

bool names_memory(std::string_view name) {
  static const NameWords memory =
      word_set("heap heapsize initmemory maxheap maxmem maxmemory mem memory mx ram xmn xms xmx");
  const NameWords words = words_of_name(name);
  return has_any_word(words, memory) || (words.contains("jvm") && words.contains("ms"));
}

Quantity quantity_named(std::string_view scope, std::string_view name) {
  static const NameWords limit = word_set("limit limits");
  static const NameWords first = word_set("init initial initmemory min minimum ms start xms");
  static const NameWords heap = word_set("heap heapsize initmemory maxheap maxmemory ms mx xms xmx");
  static const NameWords other = word_set(
      "buffer cache container direct dump meta metaspace native new newsize non off overhead perm pod region "
      "request "
      "requests reservation reservations reserved stack swap system threshold total xmn young");
  const NameWords words = words_of_name(name);
  const NameWords parent = words_of_name(scope.substr(scope.rfind('.') + 1));
  const bool limits = has_any_word(words, limit) || has_any_word(parent, limit);
  const bool reserves = has_any_word(parent, other) && !parent.contains("container");
  if (words.contains("cpu") || words.contains("cpus"))
    return !reserves && (limits || is_one_of(name, "cpus", "--cpus")) ? Quantity::cpu_limit : Quantity::none;
  if (parent.contains("heap") && is_one_of(name, "max", "size", "min", "initial"))
    return has_any_word(words, first) ? Quantity::first_heap : Quantity::largest_heap;
  if (!names_memory(name)) return Quantity::none;
  if (reserves || has_any_word(words, other)) return Quantity::other_memory;
  if (has_any_word(words, heap))
    return has_any_word(words, first) ? Quantity::first_heap : Quantity::largest_heap;
  if (limits || is_one_of(name, "--memory", "MemoryMax")) return Quantity::memory_limit;
  return has_any_word(words, first) ? Quantity::other_memory : Quantity::memory;
}

}  // namespace heapcast::flag_file
