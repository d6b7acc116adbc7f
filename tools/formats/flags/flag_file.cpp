#include "tools/formats/flags/flag_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/formats/flags/flag_dump.hpp"
#include "tools/formats/flags/jvm_choice.hpp"
#include "tools/formats/flags/limits.hpp"
#include "tools/formats/flags/outline_reader.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast {
namespace flag_file {
namespace {

/// Whether the text holds options alone, so that the launcher's rules apply and not a shell's.
bool is_argument_file(std::string_view text) {
  bool begun = false;
  for (const std::string& whole : split(text, '\n')) {
    const std::string_view line = trim(whole);
    if (line.starts_with("#!") || line.ends_with(" \\") || line.ends_with(" ^")) return false;
    if (begun || line.empty() || line.starts_with('#')) continue;
    const std::string_view start =
        line.substr(std::min(line.find_first_not_of("\"'0123456789"), line.size()));
    begun = (start.starts_with('-') && !start.starts_with("- ") && !start.starts_with("---")) ||
            start.starts_with(":-");
    if (!begun) return false;
  }
  return begun;
}

/// Blanks the lines of backticks that come with text pasted from Markdown.
std::string without_fences(std::string text) {
  for (std::size_t place = 0; (place = text.find("```", place)) != std::string::npos; ++place) {
    if (place > 0 && text[place - 1] != '\n') continue;
    for (; place < text.size() && (text[place] == '`' || is_alphanumeric(text[place])); ++place)
      text[place] = ' ';
  }
  return text;
}

/// A limit as Kubernetes, Docker and systemd write it: 4Gi, 4g, 1.5 or 500m.
std::optional<double> amount_of(const MachineLimit& limit) {
  const std::string& text = limit.value.text;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string unit = to_lower(std::string_view(end, text.data() + text.size()));
  if (error != std::errc() || number <= 0) return std::nullopt;
  if (limit.quantity == Quantity::cpu_limit) {
    const double cpus = unit == "m" ? number / 1000 : number;
    return is_one_of(unit, "", "m") && cpus >= 0.01 && cpus <= max_workers ? std::optional(cpus)
                                                                           : std::nullopt;
  }
  const bool decimal = unit.size() == 1 && limit.scope.ends_with("resources.limits") &&
                       limit.scope.find("deploy.") == std::string::npos;
  const double bytes =
      unit.empty() ? number
                   : number * std::pow(decimal ? 1000 : 1024, std::string_view("kmgt").find(unit[0]) + 1);
  return bytes >= mib(8).real() && bytes <= max_heap_size.real() ? std::optional(bytes) : std::nullopt;
}

class FlagFileReader {
 public:
  FlagFileReader(std::string path, const FlagFileContext& context)
      : path_(std::move(path)), context_(context), launcher_(ledger_, context.machine.jdk) {
    for (const std::string& pick : context.picks) picks_.push_back({pick});
  }

  FlagFile read(std::string_view content) && {
    const Traced text = ledger_.add_file(path_, without_fences(with_plain_spaces(content)));
    const std::vector<FlagDump> dumps = dumps_in(text, ledger_);
    const TracedWords words = dumps.empty() ? words_of_settings(text) : words_of_dumps(dumps);
    for (const Pick& pick : picks_) {
      if (!pick.used)
        throw InputError(
            fmt::format("{}: no JVM or branch in it has the line or name {}", path_, quote(pick.text)));
    }
    if (words.size() > most_words) throw InputError(fmt::format("{}: more than {} flags", path_, most_words));
    for (const Traced& word : words) ledger_.use(word);
    check_each(words);
    note_overridden(words);
    result_.flags = texts_of(words);
    result_.warnings = ledger_.report();
    if (words.empty() && !understood_) {
      throw InputError(
          fmt::format("{}: found no JVM flags{}; expected words such as -Xmx4g or a java command{}{}", path_,
                      result_.warnings.empty() ? "" : " to use", result_.warnings.empty() ? "" : "\n",
                      join(result_.warnings, "\n")));
    }
    return std::move(result_);
  }

 private:
  TracedWords words_of_dumps(const std::vector<FlagDump>& dumps) {
    const FlagDump* chosen = dumps.size() == 1 ? &dumps.front() : nullptr;
    for (const FlagDump& dump : dumps) {
      for (const DumpedFlag& flag : dump.flags)
        ledger_.pass_over(flag.word, "it is not for the JVM that was chosen");
      for (Pick& pick : picks_) {
        if (!pick.is_line_within(ledger_.line_of(dump.origin),
                                 ledger_.line_of(dump.flags.back().word.origin())))
          continue;
        pick.used = true;
        chosen = &dump;
      }
    }
    if (chosen == nullptr) {
      const int first = ledger_.line_of(dumps[0].origin);
      ledger_.refuse(dumps[1].origin, fmt::format("a second JVM's flags begin here, after those of line {0}; "
                                                  "choose one by its line, as in {1}:{0}",
                                                  first, path_));
    }
    if (chosen->flags.size() + chosen->arguments.size() > most_words)
      throw InputError(fmt::format("{}: more than {} flags", path_, most_words));
    JvmLaunch machine = context_.machine;
    TracedWords words = flags_behind(*chosen, machine, context_.memory_is_known, ledger_);
    if (machine.memory != context_.machine.memory) result_.memory = machine.memory;
    understood_ = true;
    return words;
  }

  Findings findings_in(const Traced& text) {
    Variables variables(ledger_, launcher_);
    ScriptReader scripts(ledger_, launcher_, variables, picks_);
    if (const bool is_settings = is_settings_file(text.text); is_settings || is_argument_file(text.text)) {
      TracedWords words =
          is_settings ? launcher_.settings_file_words(text) : launcher_.argument_file_words(text);
      for (Traced& word : words) word = expanded(word, variables.inspection());
      understood_ = words.empty();
      const Origin origin = words.empty() ? 0 : words.front().origin();
      return {.sources = {{.origin = origin, .options = launcher_.read_list(words)}}};
    }
    if (const auto outline = outline_of(text, ledger_)) {
      read_outline(*outline, scripts, variables);
    } else {
      understood_ = statements_of(text, ledger_).empty();
      scripts.read(text);
    }
    return std::move(variables).finish();
  }

  TracedWords words_of_settings(const Traced& text) {
    Findings findings = findings_in(text);
    TracedWords words;
    NameWords subject;
    for (const Source& source : choose_jvm(std::move(findings.sources), picks_, ledger_)) {
      words.insert(words.end(), source.options.begin(), source.options.end());
      subject.merge(subject_of(source.full_name()));
      understood_ = understood_ || source.kind == Source::Kind::command;
      if (holds_flags(joined(source.program).text)) result_.program = texts_of(source.program);
      if (source.kind == Source::Kind::heap_size || source.kind == Source::Kind::memory_size) {
        ledger_.note(
            source.origin,
            fmt::format("{} is assumed to mean {}; add -Xmx or -Xms if its program reads it differently",
                        source.name, source.options[0].text));
      }
    }
    if (const auto memory =
            limit_on(subject, findings.limits, Quantity::memory_limit, context_.memory_is_known))
      result_.memory = Bytes::rounded(*memory);
    result_.cpu_limit = limit_on(subject, findings.limits, Quantity::cpu_limit, context_.cpus_are_known);
    return words;
  }

  /// The innermost limit around the JVM, if there is only one.
  std::optional<double> limit_on(const NameWords& subject, const std::vector<MachineLimit>& limits,
                                 Quantity quantity, bool is_known) {
    std::multimap<std::size_t, const MachineLimit*, std::greater<>> around;
    for (const MachineLimit& limit : limits) {
      if (limit.quantity != quantity) continue;
      ledger_.pass_over(
          limit.value, is_known
                           ? "the machine's memory is known already"
                           : "heapcast cannot tell that it limits this JVM; if it does, pass it as --memory");
      const NameWords whose =
          subject_of(limit.scope + '.' + (quantity == Quantity::cpu_limit ? "" : limit.name));
      if (is_within(whose, subject) && amount_of(limit)) around.emplace(whose.size(), &limit);
    }
    if (is_known || around.empty() || around.count(around.begin()->first) > 1) return std::nullopt;
    const MachineLimit& limit = *around.begin()->second;
    ledger_.use(limit.value);
    ledger_.note(limit.value.origin(),
                 fmt::format("the limit of {} is taken as the machine's {}", limit.value.text,
                             quantity == Quantity::cpu_limit ? "CPUs; --cpus overrides it"
                                                             : "memory; --memory overrides it"));
    return amount_of(limit);
  }

  /// What is wrong with a word by itself, whatever flags may be added later.
  void check_each(const TracedWords& words) const {
    const bool lenient =
        std::ranges::count(words, std::string_view("-XX:+IgnoreUnrecognizedVMOptions"), &Traced::text) > 0;
    for (const Traced& word : words) {
      const bool replaceable = !other_collector(flag_name_of(word.text)).empty();
      if (replaceable || (!resembles_jvm_flag(word.text) && flag_name_of(word.text).empty())) continue;
      try {
        read_flags(context_.machine.jdk, {std::string(unlock_word(FlagKind::experimental)),
                                          std::string(unlock_word(FlagKind::diagnostic)),
                                          lenient ? "-XX:+IgnoreUnrecognizedVMOptions" : "", word.text});
      } catch (const InputError& error) {
        ledger_.refuse(word.origin(), error.what());
      }
    }
  }

  void note_overridden(const TracedWords& words) {
    std::map<std::string_view, const Traced*> last;
    for (std::size_t place = words.size(); place-- > 0;) {
      const Traced* word = &words[place];
      const std::string_view name = flag_name_of(word->text);
      if (!is_flag_axis(name)) continue;
      const Traced& winner = *last.emplace(name == "MaxHeapSize" ? "Xmx" : name, word).first->second;
      if (winner.text == word->text) continue;
      ledger_.note(word->origin(), fmt::format("{:.80} has no effect: {:.80} of line {} overrides it",
                                               word->text, winner.text, ledger_.line_of(winner.origin())));
    }
  }

  std::string path_;
  const FlagFileContext& context_;
  Ledger ledger_;
  Launcher launcher_;
  std::vector<Pick> picks_;
  bool understood_ = false;  ///< that the file gives no flags, if it gives none
  FlagFile result_;
};

std::vector<std::string> flags_and_program(FlagFile file) {
  file.flags.insert(file.flags.end(), file.program.begin(), file.program.end());
  return std::move(file.flags);
}

}  // namespace
}  // namespace flag_file

FlagFile interpret_flag_file(const std::string& path, FlagFileContext context) {
  std::string file = path;
  for (std::size_t colon = 0;
       !file_exists(file) && (colon = path.find(':', colon + 1)) != std::string::npos;) {
    if (!file_exists(path.substr(0, colon)) && path.substr(0, colon) != "-") continue;
    file = path.substr(0, colon);
    context.picks = split(path.substr(colon + 1), ',');
    std::erase(context.picks, "");
    break;
  }
  return interpret_flag_text(read_text_file(file, flag_file::largest_file), file, context);
}

FlagFile interpret_flag_text(std::string_view text, const std::string& path, const FlagFileContext& context) {
  if (trim(text).empty()) throw InputError(path + ": the file is empty; for no flags, pass --jvm-flags=\"\"");
  return flag_file::FlagFileReader(path, context).read(text);
}

std::vector<std::string> read_flag_file(const std::string& path, int jdk) {
  return flag_file::flags_and_program(interpret_flag_file(path, {.machine = {.jdk = jdk}}));
}

std::vector<std::string> read_flag_text(std::string_view text, const std::string& path, int jdk) {
  return flag_file::flags_and_program(interpret_flag_text(text, path, {.machine = {.jdk = jdk}}));
}

}  // namespace heapcast
