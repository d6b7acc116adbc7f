#include "tools/formats/flags/ledger.hpp"

#include <fmt/core.h>

#include <utility>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/formats/flags/setting_names.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

constexpr std::size_t most_reported_lines = 200;
constexpr std::size_t longest_reported_line = 1000;

bool is_in_setting_name(char letter) {
  return is_alphanumeric(letter) || letter == '_' || letter == '.' || letter == '-';
}

}  // namespace

bool flag_begins_at(std::string_view text, std::size_t place) {
  const bool for_launcher = place >= 2 && text.substr(place - 2).starts_with("-J-");
  const bool after_escape = place >= 2 && text[place - 2] == '\\' && text[place - 1] == 'n';
  if (place > 0 && is_alphanumeric(text[place - 1]) && !for_launcher && !after_escape) return false;
  const bool dashed = text[place] == '-';
  const std::string_view word = text.substr(place + (dashed ? 1 : 0), 4);
  if (word.size() < 3) return false;
  if (dashed && (word.starts_with("mx") || word.starts_with("ms"))) return is_digits(word.substr(2, 1));
  if (dashed && word[0] == 'X') return word[1] == 'X' || (word[1] >= 'a' && word[1] <= 'z');
  if (!dashed && place > 0 && text[place - 1] == '-') return false;
  const std::string start = to_lower(word.substr(0, 3));
  if (word.size() < 4) return false;
  if (start == "xx:") return word[3] == '+' || word[3] == '-' || (word[3] >= 'A' && word[3] <= 'W');
  return is_one_of(start, "xmx", "xms", "xmn") && is_digits(word.substr(3));
}

bool holds_flags(std::string_view text) {
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (flag_begins_at(text, place)) return true;
  }
  return false;
}

Traced Ledger::add_file(const std::string& path, std::string_view text) {
  const auto start = static_cast<Origin>(letters_.size());
  files_.push_back({path, start, line_starts_.size()});
  line_starts_.push_back(start);
  letters_.resize(letters_.size() + text.size() + 1);
  Traced traced;
  for (Origin origin = start; const char letter : text) {
    traced.push(letter == '\0' ? ' ' : letter, origin++);  // /proc/PID/cmdline parts its words so
    if (letter == '\n') line_starts_.push_back(origin);
  }
  sight_words(traced.text, start);
  return traced;
}

void Ledger::sight_words(std::string_view text, Origin start) {
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (!flag_begins_at(text, place)) continue;
    const std::string_view word = text.substr(place, 80);
    sightings_[start + static_cast<Origin>(place)] = {
        std::string(word.substr(0, word.find_first_of(" \t\n\"'<,;})\\"))), true};
  }
  std::string_view name;  // the last word, if no more than punctuation has come since
  for (std::size_t place = 0; place < text.size();) {
    if (!is_in_setting_name(text[place]) || text[place] == '-') {
      if (std::string_view(" \t=:\"'>(-").find(text[place++]) == std::string_view::npos) name = {};
      continue;
    }
    const std::size_t first = place;
    while (place < text.size() && is_in_setting_name(text[place])) ++place;
    const std::string_view word = text.substr(first, place - first);
    if (!name.empty() && looks_like_size(word) && names_memory(name))
      sightings_[start + static_cast<Origin>(first)] = {fmt::format("{:.60} {}", name, word), false};
    // The value of -XX:MaxHeapSize=1g is told with its flag.
    name = text.substr(0, first).ends_with("XX:") ? "" : word;
  }
}

const Ledger::File& Ledger::file_of(Origin origin) const {
  return *(std::ranges::upper_bound(files_, origin, {}, &File::start) - 1);
}

const std::string& Ledger::path_of(Origin origin) const {
  return file_of(origin).path;
}

int Ledger::line_of(Origin origin) const {
  const auto lines =
      std::upper_bound(line_starts_.begin(), line_starts_.end(), origin) - line_starts_.begin();
  return static_cast<int>(lines) - static_cast<int>(file_of(origin).first_line);
}

std::string Ledger::place_of(Origin origin) const {
  return fmt::format("{}:{}", path_of(origin), line_of(origin));
}

std::int32_t Ledger::index_of(const std::string& reason) {
  if (reasons_.back() != reason) reasons_.push_back(reason);
  return static_cast<std::int32_t>(reasons_.size() - 1);
}

void Ledger::use(const Traced& word) {
  const bool is_setting = !flag_name_of(word.text).empty();
  bool told = false;
  for (const Origin origin : word.origins) {
    Letter& letter = letters_[origin];
    letter.fate =
        std::max(letter.fate, origin == word.origin() ? Fate::begins_used_word : Fate::within_used_word);
    if (letter.doubt == 0 || !is_setting) continue;
    if (letter.fatal) refuse(origin, reasons_[letter.doubt]);
    if (!std::exchange(told, true))
      note(origin, fmt::format("{:.80} is counted, but {}", word.text, reasons_[letter.doubt]));
  }
}

void Ledger::ignore(const Traced& text) {
  for (const Origin origin : text.origins)
    letters_[origin].fate = std::max(letters_[origin].fate, Fate::ignored);
}

void Ledger::pass_over(const Traced& text, const std::string& reason) {
  const std::int32_t index = index_of(reason);
  for (const Origin origin : text.origins) letters_[origin].reason = index;
}

void Ledger::doubt(const Traced& text, const std::string& reason, bool fatal) {
  const std::int32_t index = index_of(reason);
  for (const Origin origin : text.origins) {
    if (letters_[origin].fatal) continue;
    letters_[origin].doubt = index;
    letters_[origin].fatal = fatal;
  }
}

void Ledger::expect_size(const std::string& name, const Traced& value) {
  sightings_.try_emplace(value.origin(), Sighting{fmt::format("{:.60} {}", name, value.text), false});
}

void Ledger::note(Origin origin, const std::string& text) {
  notes_.emplace(origin, fmt::format("{}: {}", place_of(origin), text));
}

void Ledger::refuse(Origin origin, const std::string& reason) const {
  throw InputError(fmt::format("{}: {}", place_of(origin), reason));
}

std::vector<std::string> Ledger::report() const {
  struct Unused {
    Origin origin;
    std::string words;
  };
  std::map<std::pair<std::string, std::string_view>, Unused> by_place_and_reason;
  for (const auto& [origin, sighting] : sightings_) {
    const Letter& letter = letters_[origin];
    const bool inside = letter.fate == Fate::within_used_word && sighting.is_flag;
    if (letter.fate != Fate::unused && !inside) continue;
    const std::string_view reason =
        inside ? std::string_view("it is part of the value of another option") : reasons_[letter.reason];
    std::string& words =
        by_place_and_reason.try_emplace({place_of(origin), reason}, Unused{origin, ""}).first->second.words;
    if (words.size() < longest_reported_line) {
      words += ' ' + sighting.word;
    } else if (!words.ends_with(" and more")) {
      words += " and more";
    }
  }
  std::multimap<Origin, std::string> all = notes_;
  for (const auto& [key, unused] : by_place_and_reason)
    all.emplace(unused.origin, fmt::format("{}: not used:{}; {}", key.first, unused.words, key.second));

  std::vector<std::string> lines;
  for (const auto& [origin, text] : all) {
    if (lines.size() == most_reported_lines) {
      lines.push_back(fmt::format("{}: {} more warnings from here on are not shown", place_of(origin),
                                  all.size() - lines.size()));
      break;
    }
    if (lines.empty() || lines.back() != text) lines.push_back(text);
  }
  return lines;
}

}  // namespace heapcast::flag_file
