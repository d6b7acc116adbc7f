#include "tools/formats/flags/flag_dump.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_table.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/known_flags.hpp"
#include "sim/core/input_error.hpp"
#include "tools/formats/flags/script_text.hpp"
#include "tools/formats/flags/shell_words.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

using From = DumpedFlag::From;

/// "size_t MaxHeapSize = 1024 {product} {command line}". JDK 8 has no origin, and ":=" for all that were set.
std::optional<DumpedFlag> flag_in_table_row(const Traced& line) {
  const std::string_view text = line.text;
  const std::size_t blank = text.find(' ');
  const std::size_t equals = text.find('=');
  const std::size_t kind = text.find(" {");
  if (!text.ends_with('}') || kind == std::string_view::npos || blank > equals || equals > kind ||
      !is_one_of(text.substr(0, blank), "bool", "int", "uint", "intx", "uintx", "uint64_t", "size_t",
                 "double", "ccstr", "ccstrlist"))
    return std::nullopt;
  const bool was_set = text[equals - 1] == ':';
  const Traced name = line.substr(blank, equals - blank - (was_set ? 1 : 0)).trimmed();
  if (name.empty() || variable_name_length(name.text) != name.size()) return std::nullopt;
  const std::string_view value = trim(text.substr(equals + 1, kind - equals - 1));
  const std::string word = text.starts_with("bool")
                               ? fmt::format("-XX:{}{}", value == "true" ? '+' : '-', name.text)
                               : fmt::format("-XX:{}={}", name.text, value);
  const std::string_view origin = text.substr(text.rfind('{'));
  const bool has_origin = text.find("} {") != std::string_view::npos || text.rfind('{') > kind + 1;
  const From from = !has_origin               ? (was_set ? From::either : From::default_value)
                    : origin == "{default}"   ? From::default_value
                    : origin == "{ergonomic}" ? From::ergonomics
                                              : From::user;
  return DumpedFlag{Traced::made(word, name.origin()), from};
}

/// A JVM lists its flags in the order of their names, with the heap in plain bytes; people do neither.
TracedWords flags_in_dumped_line(const Traced& line) {
  if (line.text.find("-XX:InitialHeapSize=") == std::string::npos) return {};
  TracedWords words = shell_words(line.substr(line.text.find("-XX:")));
  std::erase_if(words, [](const Traced& word) {
    return !word.text.starts_with('-');
  });  // the rest of a value with blanks
  const auto name_of = [](const Traced& word) { return flag_name_of(word.text); };
  const auto heap = std::ranges::find(words, std::string_view("MaxHeapSize"), name_of);
  std::vector<std::string_view> names;
  for (const Traced& word : words) {
    if (word.text.starts_with("-X")) names.push_back(name_of(word));
  }
  const bool is_dump = heap != words.end() && is_digits(heap->text.substr(heap->text.find('=') + 1)) &&
                       names.size() > 2 && std::ranges::is_sorted(names);
  std::erase_if(words, [](const Traced& word) { return !word.text.starts_with("-XX:"); });
  const std::string label = line.text.substr(0, line.text.find("-XX:"));
  return is_dump && (label.empty() || to_lower(label).ends_with("flags: ")) ? words : TracedWords();
}

TracedWords arguments_in_line(const Traced& line) {
  const std::string start = to_lower(line.text.substr(0, 13));
  if (!start.starts_with("jvm_args:") && start != "command line:") return {};
  TracedWords words = shell_words(line.substr(line.text.find(':') + 1));
  words.resize(end_of_jvm_options(texts_of(words)));
  return words;
}

std::optional<Jvm> jvm_with(JvmLaunch launch, const TracedWords& words) {
  launch.flags = texts_of(words);
  try {
    return Jvm(launch);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool arrives_at(const Jvm& jvm, const Traced& word) {
  const std::string_view name = flag_name_of(word.text);
  if (!jvm.has(name)) return true;
  const FlagType type = find_flag(name)->domain.type;
  const auto value = type == FlagType::boolean
                         ? Jvm::Value(word.text[4] == '+')
                         : parse_flag_value(type, word.text.substr(word.text.find('=') + 1));
  if (value && type == FlagType::size && std::get<std::int64_t>(*value) % kib(64).count() != 0) {
    // -XX:+PrintCommandLineFlags prints sizes before they are rounded up to whole regions.
    const Bytes rounding = jvm.size(name) - Bytes(std::get<std::int64_t>(*value));
    return rounding >= Bytes() && rounding < mib(32);
  }
  return value == jvm.settings().find(name)->second.value;
}

/// Sorts a dump's flags into those that stay, and those that ergonomics may arrive at again.
class DumpSorter {
 public:
  explicit DumpSorter(const FlagDump& dump) : given_(dump.arguments) {
    for (const Traced& word : dump.arguments) named_.emplace(flag_name_of(word.text));
    for (const DumpedFlag& flag : dump.flags) {
      const std::string name(flag_name_of(flag.word.text));
      by_name_[name] = &flag;
      has_share_ = has_share_ || (name.starts_with("MaxRAM") && flag.from != From::default_value &&
                                  flag.from != From::ergonomics);
    }
    for (const auto& [name, flag] : by_name_) {
      if (!named_.contains(name)) sort(name, *flag, !dump.arguments.empty());
    }
    std::stable_partition(given_.begin(), given_.end(),
                          [](const Traced& word) { return word.text.starts_with("-XX:+Unlock"); });
    // All else follows from the collector and the heap.
    std::stable_partition(chosen_.begin(), chosen_.end(), [](const Traced& word) {
      return word.text.find("HeapSize=") != std::string::npos || word.text.ends_with("GC");
    });
  }

  const TracedWords& given() const { return given_; }
  const TracedWords& chosen() const { return chosen_; }
  const TracedWords& unmodelled() const { return unmodelled_; }

  /// The memories from which the JVM's default shares would give the heap sizes that it chose.
  std::vector<Bytes> likely_memories() const {
    const bool chose_first =
        from("InitialHeapSize") == From::ergonomics ||
        (size("MinHeapSize").positive() && size("MinHeapSize") < size("InitialHeapSize"));
    std::vector<Bytes> memories;
    if (from("MaxRAM") != From::default_value) memories.push_back(size("MaxRAM"));
    if (from("MaxHeapSize") == From::ergonomics) memories.push_back(size("MaxHeapSize") * 4);
    if (chose_first) memories.push_back(size("InitialHeapSize") * 64);
    std::erase_if(memories, [](Bytes memory) { return memory < mib(8) || memory > max_heap_size; });
    return memories;
  }

  /// The fewest of the chosen flags that must be given for the JVM to arrive at all of them.
  TracedWords needed_on(const JvmLaunch& machine) const {
    TracedWords needed;
    std::optional<Jvm> jvm = start(machine, needed);
    for (const Traced& word : chosen_) {
      if (jvm ? arrives_at(*jvm, word) : word.text.find("HeapSize=") == std::string::npos) continue;
      needed.push_back(word);
      if (auto next = start(machine, needed); next || !jvm) {
        jvm = std::move(next);
      } else {
        needed.pop_back();
      }
    }
    for (std::size_t i = needed.size(); i-- > 0;) {
      TracedWords fewer = needed;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      const auto without = start(machine, fewer);
      if (without &&
          std::ranges::all_of(needed, [&](const Traced& word) { return arrives_at(*without, word); }))
        needed = fewer;
    }
    return needed;
  }

 private:
  void sort(const std::string& name, const DumpedFlag& flag, bool has_arguments) {
    const bool modelled = find_flag(name) != nullptr;
    if (flag.from == From::default_value) {
      // HotSpot sets these from the CPUs, and still calls them defaults.
      if (modelled && name.ends_with("GCThreads") && flag.word.text[4] != '-' && flag.word.text[4] != '+' &&
          !flag.word.text.ends_with("=0"))
        chosen_.push_back(flag.word);
      return;
    }
    // Without the command line, nothing shows that the largest heap was not given.
    const bool may_be_given = name == "MaxHeapSize" && !has_arguments && !has_share_;
    const bool switched_on =
        flag.word.text[4] == '+' && other_flag(name).effect == OtherFlag::Effect::unmodelled;
    const bool may_be_chosen = (is_set_by_ergonomics(name) && !may_be_given && !switched_on) ||
                               (has_arguments && collector_selected_by(name) != nullptr);
    const bool by_shorthand = has_arguments && is_set_by_ergonomics(name);  // such as -Xmx
    if (!by_shorthand && (flag.from == From::user || (flag.from == From::either && !may_be_chosen))) {
      given_.push_back(flag.word);
    } else {
      (modelled ? chosen_ : unmodelled_).push_back(flag.word);
    }
  }

  std::optional<Jvm> start(const JvmLaunch& machine, const TracedWords& more) const {
    TracedWords words = given_;
    words.insert(words.end(), more.begin(), more.end());
    return jvm_with(machine, words);
  }

  From from(const std::string& name) const {
    return by_name_.contains(name) ? by_name_.at(name)->from : From::default_value;
  }
  Bytes size(const std::string& name) const {
    const std::string word = by_name_.contains(name) ? by_name_.at(name)->word.text : "";
    return std::min(Bytes(parse_flag_number(word.substr(word.find('=') + 1)).value_or(0)), max_heap_size * 2);
  }

  TracedWords given_;
  TracedWords chosen_;
  TracedWords unmodelled_;
  std::set<std::string> named_;
  std::map<std::string, const DumpedFlag*> by_name_;
  bool has_share_ = false;
};

}  // namespace

std::vector<FlagDump> dumps_in(const Traced& text, Ledger& ledger) {
  std::vector<FlagDump> dumps;
  std::vector<TracedWords> arguments;
  std::set<std::string> in_table;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.text.find('\n', start), text.size());
    const Traced line = text.substr(start, end - start).trimmed();
    if (line.text.starts_with('#')) {
      ledger.ignore(line);
    } else if (const auto flag = flag_in_table_row(line)) {
      const std::string name(flag_name_of(flag->word.text));
      if (in_table.contains(name)) in_table.clear();
      if (in_table.empty()) dumps.push_back({.origin = line.origin()});
      in_table.insert(name);
      dumps.back().flags.push_back(*flag);
      ledger.ignore(line);
    } else if (TracedWords words = arguments_in_line(line); !words.empty()) {
      // A crash report prints them twice.
      const bool again = arguments.size() > dumps.size() && texts_of(arguments.back()) == texts_of(words);
      if (!again) arguments.push_back(std::move(words));
      if (again) ledger.ignore(line);
    } else if (const TracedWords listed = flags_in_dumped_line(line); !listed.empty()) {
      in_table.clear();
      dumps.push_back({.origin = line.origin()});
      for (const Traced& word : listed) dumps.back().flags.push_back({word});
    }
  }
  for (std::size_t i = 0; arguments.size() == dumps.size() && i < dumps.size(); ++i)
    dumps[i].arguments = arguments[i];
  return dumps;
}

TracedWords flags_behind(const FlagDump& dump, JvmLaunch& machine, bool memory_is_known, Ledger& ledger) {
  const DumpSorter sorter(dump);
  TracedWords needed = sorter.needed_on(machine);
  const Bytes assumed = machine.memory;
  for (const Bytes memory : memory_is_known ? std::vector<Bytes>() : sorter.likely_memories()) {
    JvmLaunch other = machine;
    other.memory = memory;
    if (TracedWords fewer = sorter.needed_on(other); fewer.size() < needed.size()) {
      needed = std::move(fewer);
      machine = other;
    }
  }
  if (machine.memory != assumed)
    ledger.note(
        dump.origin,
        fmt::format(
            "the machine is assumed to have {} of memory, from which the JVM would choose these heap sizes",
            flag_size_text(machine.memory)));

  std::vector<std::string> left;
  for (const TracedWords* words : {&sorter.chosen(), &sorter.unmodelled()}) {
    for (const Traced& word : *words) {
      if (std::ranges::count(needed, word.text, &Traced::text) == 0)
        left.emplace_back(flag_name_of(word.text));
    }
  }
  for (const DumpedFlag& flag : dump.flags) ledger.ignore(flag.word);
  if (!left.empty())
    ledger.note(dump.origin, fmt::format("this is a JVM's own list of its flags; the JVM chose these by "
                                         "ergonomics, so they are not treated as set by you: {:.2000}",
                                         join(left, ", ")));
  for (const Traced& word : needed) {
    ledger.note(
        word.origin(),
        fmt::format(
            "{} is treated as set by you, since ergonomics would not choose it with {} CPUs and {} of memory",
            word.text, machine.cpus, flag_size_text(machine.memory)));
  }
  TracedWords words = sorter.given();
  words.insert(words.end(), needed.begin(), needed.end());
  return words;
}

}  // namespace heapcast::flag_file
