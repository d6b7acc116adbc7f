#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/flags/traced_text.hpp"

namespace heapcast::flag_file {

/// Whether a word that looks like a JVM flag begins at this place in the text.
bool flag_begins_at(std::string_view text, std::size_t place);
bool holds_flags(std::string_view text);

/// Keeps the rule that every word which looks like a JVM flag or a heap size is used or reported. It finds
/// those words in the raw text by itself, so the rule holds even where the readers misunderstand a file.
class Ledger {
 public:
  Traced add_file(const std::string& path, std::string_view text);
  const std::string& path_of(Origin origin) const;
  int line_of(Origin origin) const;

  /// The word reaches the JVM. Throws InputError if it is a flag with a fatal doubt on it.
  void use(const Traced& word);
  /// The text is a comment, or has been accounted for in a note.
  void ignore(const Traced& text);
  /// Why the flags in this text are left out, unless they are used after all. The last reason counts.
  void pass_over(const Traced& text, const std::string& reason);
  /// Something to say, or to refuse the file for, if a flag with any letter of this text is used.
  void doubt(const Traced& text, const std::string& reason, bool fatal);
  /// A size that stands too far from its name for the raw text to show what it is.
  void expect_size(const std::string& name, const Traced& value);

  void note(Origin origin, const std::string& text);
  [[noreturn]] void refuse(Origin origin, const std::string& reason) const;

  /// The notes, and what was not used, in the order of the text.
  std::vector<std::string> report() const;

 private:
  enum class Fate : std::uint8_t { unused, ignored, within_used_word, begins_used_word };
  struct Letter {
    Fate fate = Fate::unused;
    bool fatal = false;
    std::int32_t reason = 0;  ///< places in `reasons_`
    std::int32_t doubt = 0;
  };
  struct File {
    std::string path;
    Origin start;
    std::size_t first_line;
  };
  struct Sighting {
    std::string word;
    bool is_flag;
  };

  const File& file_of(Origin origin) const;
  std::string place_of(Origin origin) const;
  std::int32_t index_of(const std::string& reason);
  void sight_words(std::string_view text, Origin start);

  std::vector<File> files_;
  std::vector<Origin> line_starts_;
  std::vector<Letter> letters_;
  std::vector<std::string> reasons_{"heapcast cannot tell that a JVM is given it"};
  std::map<Origin, Sighting> sightings_;
  std::multimap<Origin, std::string> notes_;
};

}  // namespace heapcast::flag_file
