#include "tools/formats/flags/statements.hpp"

#include <fmt/core.h>

#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

class StatementScanner {
 public:
  StatementScanner(const Traced& source, Ledger& ledger)
      : source_(source), text_(source.text), ledger_(ledger), is_shell_(text_.starts_with("#!")) {}

  std::vector<Statement> scan() && {
    for (; place_ < text_.size(); ++place_) {
      if (quote_ != 0) {
        scan_quoted();
      } else if (!skip_comment() && !skip_continuation() && !end_at_separator()) {
        scan_plain();
      }
    }
    if (quote_ != 0 && holds_flags(current_.text.text))
      ledger_.refuse(opened_, fmt::format("a {} is never closed; close it, or remove it", quote_));
    end_statement(Statement::Link::always);
    return std::move(statements_);
  }

 private:
  char at(std::size_t place) const { return place < text_.size() ? text_[place] : '\n'; }
  char before() const { return place_ == 0 ? '\n' : text_[place_ - 1]; }
  std::size_t line_end() const { return std::min(text_.find('\n', place_), text_.size()); }
  void keep() { current_.text.push(text_[place_], source_.origins[place_]); }

  void end_statement(Statement::Link next) {
    if (!current_.text.empty()) statements_.push_back({current_.text.trimmed(), current_.link});
    if (!current_.text.empty() || next != Statement::Link::always) current_ = {{}, next};
    open_lists_ = 0;
  }

  bool skip_comment() {
    const std::string_view rest = text_.substr(place_);
    bool comment = is_blank(before()) && (rest.starts_with('#') || rest.starts_with("// "));
    if (current_.text.empty() && !comment) {
      const std::string word = to_lower(rest.substr(0, 5));
      comment = word.starts_with("rem ") || word == "@rem " || word.starts_with("::") ||
                word.starts_with("//") ||
                (before() == '\n' && word.starts_with(';') && !word.starts_with(";;"));
    }
    if (!comment) return false;
    const std::size_t end = line_end();
    ledger_.ignore(source_.substr(place_, end - place_));
    // A comment ends a shell's continued command, but a Dockerfile's goes on behind it.
    place_ = after_continuation_ && !is_shell_ ? end : end - 1;
    return true;
  }

  bool skip_continuation() {
    const char letter = text_[place_];
    if (letter != '\\' && !((letter == '^' || letter == '`') && before() == ' ')) return false;
    const std::size_t next =
        is_shell_ ? place_ + 1 : std::min(text_.find_first_not_of(" \t", place_ + 1), text_.size());
    if (at(next) != '\n') return false;
    place_ = next;
    return after_continuation_ = true;
  }

  bool end_at_separator() {
    const std::string_view two = text_.substr(place_, 2);
    if (open_lists_ > 0) return false;
    if (two == "&&" || two == "||") {
      end_statement(two == "&&" ? Statement::Link::if_true : Statement::Link::if_false);
      ++place_;
    } else if (two == ";;") {
      end_statement(Statement::Link::always);
      statements_.push_back({source_.substr(place_++, 2)});
    } else if (two[0] == '\n' ||
               (is_blank(at(place_ + 1)) && (two[0] == ';' || (two[0] == '|' && before() == ' ')))) {
      end_statement(Statement::Link::always);
    } else {
      return false;
    }
    after_continuation_ = false;
    return true;
  }

  void scan_plain() {
    const char letter = text_[place_];
    if (is_blank(letter) && current_.text.empty()) return;
    after_continuation_ = after_continuation_ && is_blank(letter);
    if (is_quote(letter)) return open_quote();
    const bool opens_list =
        (letter == '(' && before() == '=') ||
        ((letter == '[' || (letter == '(' && is_alphanumeric(before()))) && at(place_ + 1) == '\n');
    if (opens_list || (open_lists_ > 0 && (letter == '(' || letter == '['))) ++open_lists_;
    if (open_lists_ > 0 && (letter == ')' || letter == ']')) --open_lists_;
    keep();
    if (letter == '\\' && ++place_ < text_.size()) keep();
  }

  void open_quote() {
    const char letter = text_[place_];
    const std::size_t next = text_.find_first_of(std::string{letter, '\n'}, place_ + 1);
    if (letter == '\'' && is_alphanumeric(before()) && at(next) == '\n') {
      current_.text.push('\\');  // an apostrophe in prose
    } else {
      quote_ = letter;
      opened_ = source_.origins[place_];
    }
    keep();
  }

  void scan_quoted() {
    const char letter = text_[place_];
    if (letter == '\\' && at(place_ + 1) == '\n') {
      ++place_;
      return;
    }
    keep();
    if (letter == quote_) quote_ = 0;
    if (letter == '\\' && quote_ == '"' && ++place_ < text_.size()) keep();
  }

  const Traced& source_;
  std::string_view text_;
  Ledger& ledger_;
  bool is_shell_;
  std::size_t place_ = 0;
  char quote_ = 0;
  Origin opened_ = 0;
  int open_lists_ = 0;
  bool after_continuation_ = false;
  Statement current_;
  std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> statements_of(const Traced& text, Ledger& ledger) {
  return StatementScanner(text, ledger).scan();
}

}  // namespace heapcast::flag_file
