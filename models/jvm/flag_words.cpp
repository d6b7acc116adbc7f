#include "models/jvm/flag_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_value.hpp"
#include "sim/core/input_error.hpp"
#include "sim/core/spelling.hpp"

namespace heapcast {
namespace {

using FlagWords = std::vector<std::string>;

bool is_size_shorthand(std::string_view name) {
  return name == "Xmx" || name == "Xms" || name == "Xmn";
}

bool names_collector(std::string_view name) {
  return collector_selected_by(name) != nullptr || !other_collector(name).empty();
}

bool sets_largest_heap(std::string_view name) {
  return name == "Xmx" || name == "MaxHeapSize";
}

bool sets_first_heap(std::string_view name) {
  return name == "Xms" || name == "InitialHeapSize" || name == "MinHeapSize";
}

std::size_t flag_value_start(std::string_view word) {
  return word.starts_with("-XX:") ? word.find('=') + 1
                                  : std::min<std::size_t>(word.starts_with("-m") ? 3 : 4, word.size());
}

/// Zero, which the JVM reads as "choose", if the word holds no size.
std::int64_t size_in_word(std::string_view word) {
  return parse_flag_number(word.substr(flag_value_start(word))).value_or(0);
}

/// JDK 8 has switches for one generation, and does not start with them beside another collector's.
bool picks_half_a_collector(std::string_view word) {
  return word == "-XX:+UseParNewGC" || word == "-XX:+UseParallelOldGC";
}

/// Makes way in `options` for one added word.
void yield_to_word(FlagWords& options, const std::string& added) {
  const auto name = flag_name_of(added);
  if (name.empty() || name.starts_with("Unlock"))
    return;  // an unlock flag must stay ahead of what it unlocks
  const bool new_collector = added.starts_with("-XX:+") && names_collector(name);
  std::erase_if(options, [&](const std::string& word) {
    const auto old = flag_name_of(word);
    return old == name || (new_collector && (names_collector(old) || picks_half_a_collector(word))) ||
           (sets_largest_heap(name) && sets_largest_heap(old));
  });

  const std::int64_t size = size_in_word(added);
  for (auto& word : options) {
    const auto old = flag_name_of(word);
    const std::int64_t old_size = size_in_word(word);
    const bool too_high =
        sets_largest_heap(name) && (sets_first_heap(old) || old == "SoftMaxHeapSize") && old_size > size;
    const bool too_low = sets_first_heap(name) && sets_largest_heap(old) && old_size < size;
    if (size > 0 && old_size > 0 && (too_high || too_low)) {
      word = word.substr(0, flag_value_start(word)) + added.substr(flag_value_start(added));
    }
  }
}

}  // namespace

std::vector<std::string> split_flags(std::string_view text) {
  FlagWords words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : '\n';
    if (letter == '\\' && quote != '\'' && (next == '\n' || next == '\r')) {
      i += text.substr(i + 1).starts_with("\r\n") ? 2 : 1;
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
    } else {
      if (!in_word) words.emplace_back();
      in_word = true;
      // Other backslashes stay, for the sake of Windows paths.
      const std::string_view escapable = quote == 0 ? "\"'\\$ " : "\"\\$";
      if (letter == '\\' && quote != '\'' && escapable.find(next) != std::string_view::npos) {
        words.back() += text[++i];
      } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
        quote = quote == 0 ? letter : '\0';
      } else {
        words.back() += letter;
      }
    }
  }
  if (quote != 0)
    throw InputError(fmt::format("a {} is never closed in the JVM flag {:.60}", quote, words.back()));
  return words;
}

std::string join_flags(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-+:=.,/_%@").find(char(letter)) != std::string_view::npos;
  };
  std::string line;
  for (const auto& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char letter : word) line += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    line += '\'';
  }
  return line;
}

std::vector<std::string> add_flags(const std::vector<std::string>& base,
                                   const std::vector<std::string>& added) {
  const auto program = base.begin() + static_cast<std::ptrdiff_t>(end_of_jvm_options(base));
  FlagWords words(base.begin(), program);
  for (const auto& word : added) yield_to_word(words, word);
  for (const auto& word : added) {
    const bool unlocked = word.starts_with("-XX:+Unlock") && std::count(words.begin(), words.end(), word) > 0;
    if (!unlocked) words.push_back(word);
  }
  words.insert(words.end(), program, base.end());
  return words;
}

bool is_flag_axis(std::string_view name) {
  return is_size_shorthand(name) || find_flag(name) != nullptr;
}

std::vector<std::string> flag_word(std::string_view name, std::string_view value) {
  const FlagSpec* flag = find_flag(is_size_shorthand(name) ? "MaxHeapSize" : name);
  if (flag == nullptr) {
    auto names = flag_names();
    names.insert(names.end(), {"Xmx", "Xms", "Xmn"});
    const auto nearest = nearest_name(name, names);
    throw InputError(
        fmt::format("{} is not a modelled JVM flag; {}", name,
                    nearest ? "did you mean " + *nearest + "?" : "`heapcast flags --all` lists them"));
  }
  const auto parsed = parse_flag_value(flag->domain.type, value);
  if (!parsed || !in_domain(flag->domain, *parsed)) {
    throw InputError(fmt::format("{} cannot be '{}': it takes {}", name, value, domain_text(flag->domain)));
  }
  if (is_size_shorthand(name)) return {fmt::format("-{}{}", name, value)};

  FlagWords words;
  const FlagKind kind = flag->domain.type == FlagType::choice ? kind_of_choice(value) : flag->kind;
  if (kind != FlagKind::product) words.emplace_back(unlock_word(kind));
  words.push_back(flag->domain.type == FlagType::boolean
                      ? fmt::format("-XX:{}{}", value == "true" ? '+' : '-', name)
                      : fmt::format("-XX:{}={}", name, value));
  return words;
}

std::string_view flag_name_of(std::string_view word) {
  if (!word.starts_with("-XX:")) {
    // The launcher still takes -mx2g and -ms1g.
    if (word.size() > 3 && std::isdigit(static_cast<unsigned char>(word[3])) != 0 &&
        (word.starts_with("-mx") || word.starts_with("-ms")))
      return word[2] == 'x' ? "Xmx" : "Xms";
    return word.starts_with('-') && is_size_shorthand(word.substr(1, 3)) ? word.substr(1, 3) : "";
  }
  word.remove_prefix(4);
  if (word.starts_with('+') || word.starts_with('-')) word.remove_prefix(1);
  return word.substr(0, word.find('='));
}

bool resembles_jvm_flag(std::string_view word) {
  while (!word.empty() && (word[0] == '-' || static_cast<unsigned char>(word[0]) > 127))
    word.remove_prefix(1);
  std::string start(word.substr(0, 3));
  for (char& letter : start) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return start == "xmx" || start == "xms" || start == "xmn" || start == "xx:" || word.starts_with("XX") ||
         word.starts_with("X:");
}

bool is_unexpanded_variable(std::string_view word) {
  return word.starts_with('$') || (word.starts_with('%') && word.ends_with('%'));
}

bool takes_next_word(std::string_view option) {
  constexpr auto options = std::to_array<std::string_view>(
      {"-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path", "--add-modules",
       "--limit-modules", "--add-exports", "--add-opens", "--add-reads", "--patch-module",
       "--enable-native-access", "--source"});
  return std::find(options.begin(), options.end(), option) != options.end();
}

bool is_java_launcher(std::string_view word) {
  word.remove_prefix(word.find_last_of("/\\") + 1);
  return word == "java" || word == "java.exe" || word == "javaw" || word == "javaw.exe";
}

std::size_t end_of_jvm_options(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word.empty() || is_unexpanded_variable(word) || (i == 0 && is_java_launcher(word))) continue;
    if (!word.starts_with('-') || word == "-m" || word == "--module" || word.starts_with("--module="))
      return i;
    if (takes_next_word(word)) ++i;
  }
  return words.size();
}

}  // namespace heapcast
