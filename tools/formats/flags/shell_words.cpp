#include "tools/formats/flags/shell_words.hpp"

#include "tools/formats/flags/script_text.hpp"

namespace heapcast::flag_file {
namespace {

constexpr int deepest_default = 8;

/// The place behind the bracket that closes the one at `open`, or the end of the text.
std::size_t behind_brackets(std::string_view text, std::size_t open) {
  const char close = text[open] == '{' ? '}' : ')';
  int depth = 0;
  for (std::size_t place = open; place < text.size(); ++place) {
    depth += text[place] == text[open] ? 1 : text[place] == close ? -1 : 0;
    if (depth == 0) return place + 1;
  }
  return text.size();
}

class WordSplitter {
 public:
  WordSplitter(const Traced& source, const Expansion& expansion, int depth)
      : source_(source), text_(source.text), expansion_(expansion), depth_(depth) {}

  TracedWords split() && {
    while (place_ < text_.size()) {
      if (quote_ == '\'' || !take_variable()) take_letter();
    }
    return std::move(words_);
  }

  Traced expand() && {
    quote_ = '"';
    is_assignment_ = in_word_ = true;
    words_.emplace_back();
    while (place_ < text_.size()) {
      if (!take_variable()) keep(1);
    }
    return std::move(words_.back());
  }

 private:
  char at(std::size_t place) const { return place < text_.size() ? text_[place] : ' '; }

  Traced& word() {
    if (!in_word_) words_.emplace_back();
    in_word_ = true;
    return words_.back();
  }
  void end_word() { in_word_ = is_assignment_ = has_equals_ = false; }
  void keep(std::size_t length) {
    for (; length > 0; --length, ++place_) word().push(text_[place_], source_.origins[place_]);
  }

  bool is_list_punctuation() const {
    const char letter = text_[place_];
    const char next = at(place_ + 1);
    if (letter == '[' || letter == '(') return is_quote(next) || next == '\n';
    const bool after_item =
        place_ > 0 && (is_quote(text_[place_ - 1]) || text_[place_ - 1] == ']' || text_[place_ - 1] == '\n');
    if (letter == ',') return after_item && (is_blank(next) || is_quote(next));
    return after_item && (letter == ']' || letter == ')');
  }

  void take_letter() {
    const char letter = text_[place_];
    // Other backslashes stay, for the sake of Windows paths.
    const std::string_view escapable = quote_ == 0 ? "\"'\\$ :=" : quote_ == '"' ? "\"\\$" : "";
    if (letter == '\\' && place_ + 1 < text_.size() &&
        escapable.find(text_[place_ + 1]) != std::string_view::npos) {
      ++place_;
      return keep(1);
    }
    if (quote_ == 0 && (is_blank(letter) || is_list_punctuation())) {
      end_word();
    } else if (quote_ == 0 ? is_quote(letter) : letter == quote_) {
      quote_ = quote_ == 0 ? letter : '\0';
      word();
    } else {
      if (letter == '=' && !has_equals_) {
        has_equals_ = true;
        is_assignment_ = !word().empty() && variable_name_length(word().text) == word().size();
      }
      return keep(1);
    }
    ++place_;
  }

  void put_words(const TracedWords& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i > 0) end_word();
      word() += words[i];
    }
  }

  void put(const Traced& value, bool whole) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (is_blank(value.text[i]) && !whole && quote_ == 0 && !is_assignment_) {
        end_word();
      } else {
        word().push(value.text[i], value.origins[i]);
      }
    }
  }

  /// A value that is read again, with its quotes, where it is put: an array, or a batch file's variable.
  void put_with_quotes(const Traced& value, bool whole) {
    if (whole || is_assignment_) return put(value, true);
    put_words(shell_words(value));
    if (!value.empty() && is_blank(value.text.back())) end_word();
  }

  bool take_variable() {
    const char sign = text_[place_];
    if (const std::size_t close = sign == '`' ? text_.find('`', place_ + 1) : std::string_view::npos;
        close != std::string_view::npos) {
      word().push('$',
                  source_.origins[place_]);  // a command's output is as unknown as a variable that is not set
      keep(close + 1 - place_);
      return true;
    }
    if (sign != '$' && sign != '%') return false;
    const bool bracketed = sign == '$' && (at(place_ + 1) == '{' || at(place_ + 1) == '(');
    const std::size_t start = place_ + (bracketed ? 2 : 1);
    const std::string name(text_.substr(start, variable_name_length(text_.substr(start))));
    std::size_t end = start + name.size();
    if (!bracketed && (name.empty() || (sign == '%' && at(end++) != '%'))) return false;
    if (bracketed) end = behind_brackets(text_, place_ + 1);
    const Traced rest = bracketed && end > start + name.size()
                            ? source_.substr(start + name.size(), end - start - name.size() - 1)
                            : Traced();
    const bool is_command = at(place_ + 1) == '(' && !rest.empty();
    if (expansion_.find && !name.empty() && !is_command && put_variable(name, rest, sign == '%')) {
      place_ = end;
    } else {
      keep(end - place_);
    }
    return true;
  }

  /// `rest` is what follows the name within braces. False if the value is not known.
  bool put_variable(const std::string& name, const Traced& rest, bool in_batch) {
    const bool all_items = is_one_of(rest.text, "[@]", "[*]");
    const std::size_t sign = rest.text.starts_with(':') ? 1 : 0;
    const char operation = rest.empty() || all_items ? '?' : rest.text[sign];
    if (std::string_view("-=+?").find(operation) == std::string_view::npos || depth_ == deepest_default)
      return false;
    const ShellValue* value = expansion_.find(name);
    const bool is_set = value != nullptr && (sign == 0 || !value->text.empty());
    if (operation == '+' ? is_set : operation != '?' && !is_set) {
      const Traced other = rest.substr(sign + 1);
      const bool quoted = other.size() > 1 && is_quote(other.text[0]) && other.text.back() == other.text[0];
      const Traced inner = quoted ? other.substr(1, other.size() - 2) : other;
      const Traced result = WordSplitter(inner, expansion_, depth_ + 1).expand();
      if (operation == '=' && expansion_.assign) expansion_.assign(name, result);
      put(result, false);
      return true;
    }
    if (operation == '+' || value == nullptr) return operation == '+';
    if (in_batch || (value->is_list && all_items)) {
      put_with_quotes(value->text, quote_ != 0 && rest.text != "[@]");
    } else if (value->is_list) {
      const TracedWords items = shell_words(value->text);
      if (!items.empty()) put(items.front(), false);
    } else {
      put(value->text, expansion_.braces_keep_whole && at(place_ + 1) == '{');
    }
    return true;
  }

  const Traced& source_;
  std::string_view text_;
  const Expansion& expansion_;
  int depth_;
  std::size_t place_ = 0;
  char quote_ = 0;
  bool in_word_ = false;
  bool has_equals_ = false;
  bool is_assignment_ = false;  ///< in which a variable is not split
  TracedWords words_;
};

}  // namespace

TracedWords shell_words(const Traced& text, const Expansion& expansion) {
  TracedWords words = WordSplitter(text, expansion, 0).split();
  std::erase_if(words, [](const Traced& word) { return word.empty(); });
  return words;
}

Traced expanded(const Traced& text, const Expansion& expansion) {
  return WordSplitter(text, expansion, 0).expand();
}

Traced joined(const TracedWords& words) {
  Traced text;
  for (const Traced& word : words) {
    if (!text.empty()) text.push(' ');
    const bool plain = word.text.find_first_of(" \t\n\"'\\") == std::string::npos;
    if (!plain) text.push('"', word.origin());
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (word.text[i] == '"' || word.text[i] == '\\') text.push('\\');
      text.push(word.text[i], word.origins[i]);
    }
    if (!plain) text.push('"');
  }
  return text;
}

}  // namespace heapcast::flag_file
