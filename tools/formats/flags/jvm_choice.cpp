#include "tools/formats/flags/jvm_choice.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <map>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/formats/flags/launcher.hpp"
#include "tools/formats/flags/limits.hpp"
#include "tools/support/text.hpp"

// Lists belong to one JVM when the subject of one name lies within that of the other: JAVA_OPTS goes with
// any, and HBASE_OPTS with HBASE_MASTER_OPTS, but spark.driver.* not with spark.executor.*.
namespace heapcast::flag_file {
namespace {

using SourceKind = Source::Kind;

struct Claim {
  Source source;
  NameWords subject;
  std::map<std::string, std::string> settings;  ///< the last word for each modelled one
  bool picked = false;

  bool is_command() const { return source.kind == SourceKind::command; }
  bool is_size() const {
    return source.kind == SourceKind::heap_size || source.kind == SourceKind::memory_size;
  }
};

using Claims = std::vector<const Claim*>;

Claim claim_of(Source source) {
  Claim claim{.subject = subject_of(source.full_name())};
  for (const Traced& word : source.options) {
    const std::string_view name = flag_name_of(word.text);
    if (collector_selected_by(name) != nullptr) {
      if (word.text.starts_with("-XX:+")) claim.settings["the collector"] = word.text;
    } else if (is_flag_axis(name)) {
      claim.settings[std::string(name == "MaxHeapSize" ? "Xmx" : name)] = word.text;
    }
  }
  claim.source = std::move(source);
  return claim;
}

bool share_a_word(const NameWords& a, const NameWords& b) {
  return std::ranges::any_of(a, [&](const std::string& word) { return b.contains(word); });
}

NameWords everyday_part(const Claim& claim) {
  NameWords words = words_of_name(claim.source.full_name());
  std::erase_if(words, [&](const std::string& word) { return claim.subject.contains(word); });
  return words;
}

/// For two subjects of which neither lies within the other.
bool are_rivals(const Claim& a, const Claim& b) {
  return a.is_command() || b.is_command() || share_a_word(a.subject, b.subject) ||
         everyday_part(a) == everyday_part(b) || std::ranges::any_of(a.settings, [&](const auto& setting) {
           return b.settings.contains(setting.first);
         });
}

class JvmChooser {
 public:
  JvmChooser(std::vector<Source> sources, Ledger& ledger) : ledger_(ledger) {
    for (Source& source : sources) claims_.push_back(claim_of(std::move(source)));
  }

  std::vector<Source> choose(std::vector<Pick>& picks) && {
    drop_unlikely_sizes();
    std::size_t matched = 0;
    for (Pick& pick : picks) {
      if (pick.used) continue;
      if (!mark_picked(pick)) return {};  // which the caller refuses
      ++matched;
    }
    if (matched == 0) drop_lists_beside_commands();
    const Claims heads = heads_among(matched > 0);
    for (std::size_t i = 0; i < heads.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const bool lists_named =
            matched >= heads.size() && !heads[i]->is_command() && !heads[j]->is_command();
        if (!lists_named && (matched > 0 || are_rivals(*heads[i], *heads[j]))) refuse_as_several(heads);
      }
    }
    if (heads.size() > 1 && matched == 0)
      ledger_.note(heads[1]->source.origin,
                   fmt::format("{} are assumed to belong to one JVM", descriptions(heads)));

    Claims members = members_under(heads, matched > 0);
    drop_outdone_sizes(members);
    if (matched == 0) refuse_contradictions(members);
    std::ranges::stable_sort(members, {}, [](const Claim* claim) {
      return std::pair(rank_of_variable(claim->source.name), claim->picked);
    });
    std::vector<Source> chosen;
    chosen.reserve(members.size());
    for (const Claim* member : members) chosen.push_back(member->source);
    return chosen;
  }

 private:
  int line_of(const Claim& claim) const { return ledger_.line_of(claim.source.origin); }

  void pass_over(const Claim& claim, const std::string& reason) {
    for (const Traced& word : claim.source.options) ledger_.pass_over(word, reason);
  }

  /// One claim for each subject, so that what is done for every pair stays cheap.
  Claims one_per_subject(const std::function<bool(const Claim&)>& wanted) const {
    Claims found;
    std::set<std::pair<NameWords, std::vector<std::string>>> seen;
    for (const Claim& claim : claims_) {
      if (!wanted(claim)) continue;
      std::vector<std::string> command =
          claim.is_command() ? texts_of(claim.source.options) : std::vector<std::string>();
      std::erase_if(command, [](const std::string& word) { return flag_name_of(word).empty(); });
      if (claim.is_command()) command.emplace_back("java");
      if (!seen.emplace(claim.subject, command).second) continue;
      if (found.size() == most_jvms)
        ledger_.refuse(claim.source.origin, fmt::format("more than {} different lists of flags", most_jvms));
      found.push_back(&claim);
    }
    return found;
  }

  void drop_claims(const std::function<bool(const Claim&)>& unwanted) {
    std::vector<Claim> kept;
    for (const Claim& claim : claims_) {
      if (!unwanted(claim)) kept.push_back(claim);
    }
    claims_ = std::move(kept);
  }

  /// A size under a name of its own is the heap's only if that name goes with the flags.
  void drop_unlikely_sizes() {
    const Claims lists = one_per_subject([](const Claim& claim) { return !claim.is_size(); });
    drop_claims([&](const Claim& size) {
      if (!size.is_size()) return false;
      const auto is_for_a_part = [&](const Claim* list) {
        return !list->subject.empty() && list->subject != size.subject &&
               is_within(list->subject, size.subject);
      };
      const auto is_akin = [&](const Claim* list) { return share_a_word(list->subject, size.subject); };
      const auto is_its_own = [&](const Claim* list) { return list->subject == size.subject; };
      if (std::ranges::none_of(lists, is_its_own) && std::ranges::any_of(lists, is_for_a_part)) return true;
      return size.source.kind == SourceKind::memory_size &&
             (!size.source.scope.empty() || std::ranges::none_of(lists, is_akin));
    });
  }

  bool mark_picked(Pick& pick) {
    const NameWords words = words_of_name(pick.text);
    const auto is_on_line = [&](Origin origin) {
      return pick.is_line_within(ledger_.line_of(origin), ledger_.line_of(origin));
    };
    const std::array<std::function<bool(const Source&)>, 4> from_exact_to_loose{
        [&](const Source& source) { return is_on_line(source.origin) || source.name == pick.text; },
        [&](const Source& source) {
          return std::ranges::any_of(source.options, is_on_line, &Traced::origin);
        },
        [&](const Source& source) {
          return !words.empty() && is_within(words, words_of_name(source.full_name()));
        },
        [&](const Source& source) {
          return !words.empty() && !source.program.empty() &&
                 source.program[0].text.find(pick.text) != std::string::npos;
        }};
    for (const auto& matches : from_exact_to_loose) {
      for (Claim& claim : claims_) {
        if (matches(claim.source)) claim.picked = pick.used = true;
      }
      if (pick.used) return true;
    }
    return false;
  }

  /// Beside a java command, only what it is given counts. One without flags is taken for a helper.
  void drop_lists_beside_commands() {
    const auto is_tuned = [](const Claim& claim) { return claim.is_command() && !claim.settings.empty(); };
    if (std::ranges::any_of(claims_, is_tuned)) {
      drop_claims([&](const Claim& claim) {
        if (!claim.is_command() || is_tuned(claim)) return false;
        ledger_.note(
            claim.source.origin,
            "this java command has no GC flags, and is ignored; to choose it, give its line as FILE:LINE");
        return true;
      });
    }
    const Claims commands = one_per_subject([](const Claim& claim) { return claim.is_command(); });
    drop_claims([&](const Claim& claim) {
      const NameWords scope = subject_of(claim.source.scope);
      const auto beside = std::ranges::find_if(commands, [&](const Claim* command) {
        return is_within(scope, command->subject) || is_within(command->subject, scope);
      });
      if (claim.is_command() || beside == commands.end()) return false;
      const std::string& name = claim.source.name;
      pass_over(claim, fmt::format("the java command of line {} never passes {} to the JVM{}",
                                   line_of(**beside), name.empty() ? "it" : name,
                                   rank_of_variable(name) != command_line_rank
                                       ? ", as it is not exported before that"
                                       : ""));
      return true;
    });
  }

  /// Each command, and a list for each subject that lies within no other.
  Claims heads_among(bool only_picked) const {
    const Claims all = one_per_subject([&](const Claim& claim) {
      return only_picked ? claim.picked : claim.is_command() || !claim.settings.empty();
    });
    Claims heads;
    for (const Claim* claim : all) {
      const auto outdoes = [&](const Claim* other) {
        return other != claim && is_within(claim->subject, other->subject);
      };
      if (claim->is_command() || std::ranges::none_of(all, outdoes)) heads.push_back(claim);
    }
    return heads;
  }

  Claims members_under(const Claims& heads, bool picked) {
    const bool is_command = !heads.empty() && heads.front()->is_command();
    Claims members;
    for (const Claim& claim : claims_) {
      const auto is_under = [&](const Claim* head) { return is_within(claim.subject, head->subject); };
      const bool belongs = is_command ? &claim == heads.front()
                                      : !claim.is_command() && (std::ranges::any_of(heads, is_under) ||
                                                                (!picked && claim.settings.empty()));
      if (belongs) {
        members.push_back(&claim);
      } else {
        pass_over(claim, picked ? "it is not for the JVM that was chosen"
                                : "another java command with the same flags is used in its place");
      }
    }
    return members;
  }

  void drop_outdone_sizes(Claims& members) {
    std::set<std::string> by_flags;
    for (const Claim* claim : members) {
      for (const auto& [setting, word] : claim->settings) {
        if (!claim->is_size()) by_flags.insert(setting == "MaxRAMPercentage" ? "Xmx" : setting);
      }
    }
    std::erase_if(members, [&](const Claim* claim) {
      if (!claim->is_size() || !by_flags.contains(claim->settings.begin()->first)) return false;
      pass_over(*claim, "a flag gives that size");
      return true;
    });
  }

  /// Nothing in the file tells in which order two names reach the JVM, or whether both do.
  void refuse_contradictions(const Claims& members) const {
    std::map<std::string, const Claim*> setters;
    for (const Claim* claim : members) {
      if (rank_of_variable(claim->source.name) != command_line_rank) continue;
      for (const auto& [setting, word] : claim->settings) {
        const Claim* first = setters.emplace(setting, claim).first->second;
        if (to_lower(first->settings.at(setting)) != to_lower(word)) refuse_as_several({first, claim});
      }
    }
  }

  std::string descriptions(const Claims& claims) const {
    constexpr std::size_t most_described = 12;
    std::vector<std::string> texts;
    for (const Claim* claim : claims) {
      if (texts.size() == most_described) return join(texts, ", ") + " and more";
      std::string name = claim->source.full_name();
      if (name.empty()) name = claim->source.program.empty() ? "the flags" : claim->source.program[0].text;
      texts.push_back(fmt::format("{:.120} (line {})", name, line_of(*claim)));
    }
    return join(texts, claims.size() == 2 ? " and " : ", ");
  }

  [[noreturn]] void refuse_as_several(const Claims& claims) const {
    const Claim& second = *claims[1];
    ledger_.refuse(
        second.source.origin,
        fmt::format("{0}this file describes more than one JVM: {1}; choose one by its line or by a word of "
                    "its name, as in {2}:{3}{4}",
                    second.is_command() && claims[0]->is_command() ? "a second java command, so " : "",
                    descriptions(claims), ledger_.path_of(0), line_of(second),
                    second.is_command() ? "" : ", or join several with commas"));
  }

  Ledger& ledger_;
  std::vector<Claim> claims_;
};

}  // namespace

std::vector<Source> choose_jvm(std::vector<Source> sources, std::vector<Pick>& picks, Ledger& ledger) {
  return JvmChooser(std::move(sources), ledger).choose(picks);
}

}  // namespace heapcast::flag_file
