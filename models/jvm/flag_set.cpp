#include "models/jvm/flag_set.hpp"

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/known_flags.hpp"
#include "models/jvm/release_flags.hpp"

namespace heapcast {
namespace {

const FlagSet& default_flags(int jdk) {
  static const auto by_jdk = [] {
    std::map<int, FlagSet> sets;
    for (const int release : modelled_jdks) {
      FlagSet& set = sets[release] = {.jdk = release};
      for (const auto& flag : flag_table()) {
        if (auto value = flag.default_for(release)) set.settings.emplace(flag.name, Jvm::Setting{*value});
      }
    }
    return sets;
  }();
  return by_jdk.at(jdk);
}

/// Reads a command line word by word, in order, as the JVM does.
class FlagWordReader {
 public:
  FlagWordReader(int jdk, bool lenient)
      : flags_(default_flags(jdk_of_flag_table(jdk))), lenient_(lenient), jdk_(jdk) {
    flags_.release = std::min(jdk, flags_.jdk);
    set_defaults_of_release(flags_, jdk);
  }

  void read_option(std::string_view word) {
    const auto name = flag_name_of(word);
    if (word.starts_with("-XX:")) {
      read_xx(word, name);
    } else if (!name.empty()) {
      read_size_shorthand(word, name);
    } else if (word.starts_with("-Xminf") || word.starts_with("-Xmaxf")) {
      read_free_ratio(word);
    } else if (word == "-Xnoclassgc" || word == "-noclassgc") {
      flags_.give("ClassUnloading", false);
    } else if (is_unexpanded_variable(word)) {
      flags_.warn("{:.80} is a variable whose value is not known; any flags in it are left out", word);
    } else if (resembles_jvm_flag(word)) {
      refuse_malformed(word);
    } else if (word.starts_with('-') && !warn_if_jvm_stops(word) && word.starts_with("-X") &&
               word.ends_with("cgc")) {
      flags_.warn("{:.80} affects GC but is not modelled", word);
    }
  }

  /// The main class and its arguments, which the JVM does not read.
  void read_program(const std::vector<std::string>& words, std::size_t start) {
    if (start == words.size()) return;
    const std::string& program = words[start];
    if (program.starts_with('@')) {
      throw InputError(fmt::format("{} is an argument file: pass it with --jvm-flags-file", program));
    }
    if (resembles_jvm_flag(program)) refuse_malformed(program);
    if (start == 0 && !program.starts_with('-')) {
      throw InputError(
          fmt::format("the JVM flags begin with '{:.80}', which is not a flag; remove it", program));
    }
    for (std::size_t i = start + 1; i < words.size(); ++i) {
      if (flag_name_of(words[i]).empty()) continue;
      flags_.warn("{} has no effect: it comes after '{}', so it goes to the program and not to the JVM",
                  words[i], program);
    }
  }

  FlagSet finish() && {
    for (const auto& [name, chosen] : other_collectors_) {
      if (!chosen) continue;
      throw InputError(fmt::format("the {} collector (-XX:+{}) is not modelled; use {}",
                                   other_collector(name), name, collector_switches()));
    }
    for (const CollectorModel* model : all_collectors()) {
      if (flags_.enabled(model->flags.selector.name)) refuse_locked_choices(*model);
    }
    refuse_tiny_metaspace();
    return std::move(flags_);
  }

 private:
  void refuse_locked_choices(const CollectorModel& model) {
    for (const FlagSpec& flag : model.flags.own) {
      if (flag.domain.type != FlagType::choice || !flags_.given(flag.name)) continue;
      const std::string& choice = flags_.text(flag.name);
      if (!unlocked(kind_of_choice(choice)))
        flags_.refuse("-XX:{}={} needs {}", flag.name, choice, unlock_word(kind_of_choice(choice)));
    }
  }

  /// With these sizes, real JVMs could not load their own classes.
  void refuse_tiny_metaspace() {
    const Bytes size = flags_.size("MaxMetaspaceSize");
    if (size >= (jdk_ <= 11 ? mib(2) + Bytes(1) : kib(128))) return;
    flags_.refuse(
        "MaxMetaspaceSize is {} bytes, too little for the JVM's own classes; is a unit missing, as in 256m?",
        size.count());
  }

  /// No reason to withhold an answer, since the simulation does not depend on the word.
  bool warn_if_jvm_stops(std::string_view word) {
    if (lenient_ && word.starts_with("-X")) return false;
    const auto reason = why_jvm_stops_at(word, jdk_, {experimental_, diagnostic_});
    if (reason)
      flags_.warn("JDK {} would not start with {:.80}: {}; heapcast ignores it", jdk_, word, *reason);
    return reason.has_value();
  }

  [[noreturn]] void refuse_malformed(std::string_view word) const {
    flags_.refuse("'{:.80}' is not a JVM flag; flags look like -Xmx4g, -XX:+{} or -XX:MaxGCPauseMillis=50",
                  word, default_collector().flags.selector.name);
  }

  bool unlocked(FlagKind kind) const {
    return kind == FlagKind::product || (kind == FlagKind::experimental ? experimental_ : diagnostic_);
  }

  Jvm::Value checked_value(std::string_view word, const FlagSpec& flag, std::string_view text) const {
    const auto value = parse_flag_value(flag.domain.type, text);
    if (!value && text.find_first_of("$%") != std::string_view::npos && !text.ends_with('%')) {
      throw InputError(fmt::format("{:.80} holds a variable; write its value in its place", word));
    }
    if (!value && flag.domain.type == FlagType::size) {
      flags_.refuse("{:.80} needs a whole number of bytes, or of k, m or g, such as 1536m", word);
    }
    if (!value)
      flags_.refuse("{:.80} needs a {}number", word, flag.domain.type == FlagType::real ? "" : "whole ");
    if (!in_domain(flag.domain, *value)) {
      throw InputError(
          fmt::format("{:.80} is out of range: {} takes {}", word, flag.name, domain_text(flag.domain)));
    }
    return *value;
  }

  void read_size_shorthand(std::string_view word, std::string_view name) {
    const auto size = checked_value(word, *find_flag("MaxHeapSize"), word.substr(word[1] == 'X' ? 4 : 3));
    if (name != "Xms" && std::get<std::int64_t>(size) == 0) flags_.refuse("{} must be above 0", word);
    if (name == "Xmx") return flags_.give("MaxHeapSize", size);
    flags_.give(name == "Xms" ? "InitialHeapSize" : "NewSize", size);
    flags_.give(name == "Xms" ? "MinHeapSize" : "MaxNewSize", size);
  }

  void read_free_ratio(std::string_view word) {
    const auto share = parse_flag_value(FlagType::real, word.substr(6));
    if (!share || !in_domain({FlagType::real, 0, 1}, *share))
      flags_.refuse("{:.80} needs a number in 0..1", word);
    flags_.give(word.starts_with("-Xminf") ? "MinHeapFreeRatio" : "MaxHeapFreeRatio",
                static_cast<std::int64_t>(std::get<double>(*share) * 100));
  }

  void read_xx(std::string_view word, std::string_view name) {
    const bool on = word.starts_with("-XX:+");
    if (const FlagSpec* flag = find_flag(name)) {
      read_modelled(word, *flag);
    } else if (name == "UnlockExperimentalVMOptions") {
      experimental_ = on;
    } else if (name == "UnlockDiagnosticVMOptions") {
      diagnostic_ = on;
    } else if (!other_collector(name).empty()) {
      other_collectors_[name] = !word.starts_with("-XX:-");
    } else if (name == "Flags" || name == "VMOptionsFile") {
      flags_.warn("the flags in {} are not read; pass that file with --jvm-flags-file", word);
    } else if (name != "IgnoreUnrecognizedVMOptions") {
      read_other(word, name);
    }
  }

  void read_modelled(std::string_view word, const FlagSpec& flag) {
    if (!flags_.settings.contains(flag.name)) return read_absent(word, flag.obsolete_in(flags_.jdk));
    if (!unlocked(flag.kind)) {
      flags_.refuse("{:.80} is {}: put {} before it", word, flag_kind_name(flag.kind),
                    unlock_word(flag.kind));
    }
    const bool has_sign = word[4] == '+' || word[4] == '-';
    const auto equals = word.find('=');
    const bool has_value = equals != std::string_view::npos;
    if (flag.domain.type == FlagType::boolean) {
      if (!has_sign || has_value) flags_.refuse("write {0:.80} as -XX:+{1} or -XX:-{1}", word, flag.name);
      flags_.give(flag.name, word[4] == '+');
    } else {
      if (has_sign || !has_value) flags_.refuse("write {:.80} as -XX:{}=VALUE", word, flag.name);
      flags_.give(flag.name, checked_value(word, flag, word.substr(equals + 1)));
    }
    follow_tenuring(flag.name);
  }

  /// The three tenuring flags set each other as they are read, so the last one wins.
  void follow_tenuring(std::string_view name) {
    if (name == "MaxTenuringThreshold") {
      flags_.set("AlwaysTenure", flags_.integer(name) == 0);
      flags_.set("NeverTenure", false);
    } else if ((name == "AlwaysTenure" || name == "NeverTenure") && flags_.enabled(name)) {
      const bool always = name == "AlwaysTenure";
      flags_.set(always ? "NeverTenure" : "AlwaysTenure", false);
      flags_.give("MaxTenuringThreshold", std::int64_t{always ? 0 : 16});
    }
  }

  void read_absent(std::string_view word, bool obsolete) {
    if (!obsolete && !lenient_) {
      flags_.refuse("it has no flag {:.80}; remove it, or choose a JDK that has it", word);
    }
    flags_.warn("{:.80} has no effect: JDK {} has no such flag, and ignores it", word, flags_.jdk);
  }

  void read_other(std::string_view word, std::string_view name) {
    if (name.empty()) refuse_malformed(word);
    const OtherFlag flag = other_flag(name);
    if (flag.refused_from != 0 && flags_.release >= flag.refused_from) {
      if (flag.effect != OtherFlag::Effect::none) return read_absent(word, false);
      // No reason to withhold an answer: the flag never touched these collectors.
      if (!lenient_)
        flags_.warn("JDK {} would not start with {:.80}, which was removed; heapcast ignores it",
                    flags_.release, word);
    } else if (flag.effect == OtherFlag::Effect::unmodelled) {
      warn_if_jvm_stops(word);
      flags_.warn("{:.80} affects GC but is not modelled", word);
    } else if (flag.effect == OtherFlag::Effect::none) {
      warn_if_jvm_stops(word);
    } else {
      const auto meant = is_flag_of_some_jdk(name) ? std::nullopt : misspelt_gc_flag(name);
      if (meant && !lenient_) flags_.refuse("it has no flag {:.80}; did you mean {}?", word, *meant);
      warn_if_jvm_stops(word);
      flags_.warn("{:.80} is not a flag that heapcast knows, and is ignored{}", word,
                  meant ? "; did you mean " + *meant + "?" : "");
    }
  }

  FlagSet flags_;
  bool lenient_;  ///< IgnoreUnrecognizedVMOptions
  int jdk_;       ///< as asked for
  bool experimental_ = false;
  bool diagnostic_ = false;
  std::map<std::string_view, bool> other_collectors_;
};

}  // namespace

FlagSet read_flags(int jdk, const std::vector<std::string>& words) {
  const std::size_t end = end_of_jvm_options(words);
  bool lenient = false;  // holds wherever it stands
  for (std::size_t i = 0; i < end; ++i) {
    if (flag_name_of(words[i]) == "IgnoreUnrecognizedVMOptions") lenient = words[i].starts_with("-XX:+");
  }
  FlagWordReader reader(jdk, lenient);
  for (std::size_t i = 0; i < end; i += takes_next_word(words[i]) ? 2 : 1) reader.read_option(words[i]);
  reader.read_program(words, end);
  return std::move(reader).finish();
}

}  // namespace heapcast
