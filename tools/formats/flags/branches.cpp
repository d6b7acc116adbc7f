#include "tools/formats/flags/branches.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include "models/jvm/flag_value.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

constexpr std::size_t deepest_branch = 16;

bool is_shell_test(std::string_view text) {
  return text.starts_with("[ ") || text.starts_with("[[ ") || text.starts_with("test ");
}

class StepBuilder {
 public:
  explicit StepBuilder(const Ledger& ledger) : ledger_(ledger) {}

  void add(const Statement& statement) {
    const Traced& text = statement.text;
    if (statement.link != Statement::Link::always && in_condition_) {
      open_.back().branches.back().condition += text.behind(" && ");  // which nothing evaluates
    } else if (statement.link != Statement::Link::always && !test_.empty() && !is_shell_test(text.text)) {
      open({}, statement.link == Statement::Link::if_true ? Branch::Kind::if_true : Branch::Kind::if_false,
           test_);
      add_plain(text);
      close();
    } else if (is_shell_test(text.text)) {
      test_ = statement.link == Statement::Link::always ? text : text.behind("? ");
    } else {
      test_ = {};
      for (Traced rest = text; !rest.empty();) rest = take_keyword(rest).trimmed();
    }
  }

  std::vector<Step> finish() && {
    while (!open_.empty()) close();
    return std::move(steps_);
  }

 private:
  /// Returns what follows the keyword.
  Traced take_keyword(const Traced& text) {
    const std::size_t blank = text.text.find_first_of(" \t");
    const std::string word = to_lower(text.text.substr(0, blank));
    Traced rest = text.substr(blank).trimmed();
    in_condition_ = false;
    if (word == "if") {
      open({}, Branch::Kind::if_true, rest);
      return after_batch_condition(rest);
    }
    if (word == "case" && rest.text.ends_with(" in")) {
      open(rest.substr(0, rest.size() - 3), Branch::Kind::pattern, {});
      wants_pattern_ = true;
    } else if (!open_.empty() &&
               (word == "elif" || word == "else" || (word == ")" && !rest.empty() && in_batch_))) {
      next_branch(word == "elif" ? Branch::Kind::if_true : Branch::Kind::otherwise,
                  word == "elif" ? rest : text.substr(0, 1));
      in_condition_ = word == "elif";
      if (word == "else") return keywords_++ < deepest_branch ? rest : Traced();
    } else if (!open_.empty() && (word == "fi" || word == "esac" || (word == ")" && in_batch_))) {
      close();
    } else if (word == ";;") {
      wants_pattern_ = !open_.empty() && !open_.back().text.empty();
    } else if (const std::size_t end = text.text.find(')'); wants_pattern_ && end != std::string::npos) {
      next_branch(Branch::Kind::pattern, text.substr(0, end));
      wants_pattern_ = false;
      return text.substr(end + 1);
    } else if (is_one_of(word, "then", "do", "{") && keywords_++ < deepest_branch) {
      return rest;
    } else {
      add_plain(text);
    }
    keywords_ = 0;
    return {};
  }

  /// A batch file's `if` ends in "(", or has its one statement on the same line.
  Traced after_batch_condition(const Traced& rest) {
    const std::size_t statement =
        is_shell_test(rest.text) ? std::string::npos : to_lower(rest.text).find(" set ");
    const bool opens = rest.text.ends_with(" (");
    in_batch_ = in_batch_ || opens;
    in_condition_ = !opens && statement == std::string::npos;
    if (in_condition_) {
      if (rest.text.find(" goto ") != std::string::npos || rest.text.find('%') < 2 ||
          rest.text.ends_with('{'))
        close();
      return {};
    }
    open_.back().branches.back().condition = rest.substr(0, opens ? rest.size() - 2 : statement);
    if (opens) return {};
    add_plain(rest.substr(statement + 1));
    close();
    return {};
  }

  void open(const Traced& subject, Branch::Kind kind, const Traced& condition) {
    if (open_.size() == deepest_branch)
      ledger_.refuse(condition.origin(),
                     fmt::format("conditions are nested more than {} deep", deepest_branch));
    open_.push_back({subject, {}});
    next_branch(kind, condition);
  }

  void next_branch(Branch::Kind kind, const Traced& condition) {
    std::vector<Branch>& branches = open_.back().branches;
    if (!branches.empty() && branches.back().whole.empty()) branches.pop_back();
    branches.push_back({kind, condition, {}, condition});
  }

  void close() {
    Step choice = std::move(open_.back());
    open_.pop_back();
    wants_pattern_ = in_condition_ = false;
    current().push_back(std::move(choice));
  }

  void add_plain(const Traced& text) {
    for (Step& choice : open_) {
      choice.branches.back().whole.push(' ', text.origin());
      choice.branches.back().whole += text;
    }
    current().push_back({text, {}});
  }

  std::vector<Step>& current() { return open_.empty() ? steps_ : open_.back().branches.back().steps; }

  const Ledger& ledger_;
  std::vector<Step> steps_;
  std::vector<Step> open_;
  Traced test_;               ///< the last statement, if it was one
  std::size_t keywords_ = 0;  ///< on this line so far
  bool in_condition_ = false;
  bool wants_pattern_ = false;
  bool in_batch_ = false;
};

struct TestWords {
  std::vector<std::string> words;
  bool assumed_empty = false;
  bool known = true;
};

TestWords words_of_test(const Traced& condition, const Expansion& expansion) {
  TestWords test;
  // Stands in for an empty value, so that its word is not lost.
  const ShellValue nothing{Traced::made("\1", condition.origin())};
  const auto find = [&](const std::string& name) {
    const ShellValue* value = expansion.find(name);
    test.assumed_empty = test.assumed_empty || value == nullptr;
    return value == nullptr || value->text.empty() ? &nothing : value;
  };
  Traced spaced;
  for (std::size_t i = 0; i < condition.size(); ++i) {
    const std::string_view rest = std::string_view(condition.text).substr(i);
    if (rest.starts_with("\"]") || rest.starts_with("\"=="))
      spaced += Traced::made("\" ", condition.origins[i]);
    else
      spaced.push(condition.text[i], condition.origins[i]);
    if (i > 0 && rest.starts_with("=\"") && condition.text[i - 1] == '=') spaced.push(' ');
    if (rest.starts_with("\"\"") || rest.starts_with("''")) spaced.push('\1');
  }
  for (Traced& word : shell_words(spaced, {.find = find})) {
    test.known = test.known && word.text.find_first_of("$`*") == std::string::npos;
    std::erase(word.text, '\1');
    if (!is_one_of(word.text, "[", "[[", "]", "]]", "test")) test.words.push_back(word.text);
  }
  return test;
}

std::optional<bool> compare_in_test(const TestWords& test) {
  const std::string& relation = test.words[1];
  if (is_one_of(relation, "=", "==", "!=")) {
    const bool equal = test.words[0] == test.words[2];
    if (!equal && test.assumed_empty) return std::nullopt;
    return equal == (relation != "!=");
  }
  const auto left = parse_flag_number(test.words[0]);
  const auto right = parse_flag_number(test.words[2]);
  if (!left || !right || !is_one_of(relation, "-lt", "-le", "-eq", "-ne", "-ge", "-gt")) return std::nullopt;
  if (*left == *right) return is_one_of(relation, "-le", "-eq", "-ge");
  return relation == "-ne" || relation.starts_with(*left < *right ? "-l" : "-g");
}

std::optional<bool> result_of_test(const Traced& condition, const Expansion& expansion) {
  if (!is_shell_test(condition.text) && !condition.text.starts_with('"')) return std::nullopt;
  const TestWords test = words_of_test(condition, expansion);
  if (!test.known) return std::nullopt;
  if (test.words.size() == 2 && is_one_of(test.words[0], "-z", "-n"))
    return test.words[1].empty() == (test.words[0] == "-z");
  return test.words.size() == 3 ? compare_in_test(test) : std::nullopt;
}

}  // namespace

std::vector<Step> steps_of(const std::vector<Statement>& statements, const Ledger& ledger) {
  StepBuilder builder(ledger);
  for (const Statement& statement : statements) builder.add(statement);
  return std::move(builder).finish();
}

std::optional<bool> is_taken(const Step& choice, const Branch& branch, const Expansion& expansion) {
  if (branch.kind == Branch::Kind::otherwise) return true;
  if (branch.kind != Branch::Kind::pattern) {
    const auto result = result_of_test(branch.condition, expansion);
    return result ? std::optional(*result == (branch.kind == Branch::Kind::if_true)) : std::nullopt;
  }
  constexpr std::size_t longest_matched = 100;
  if (choice.text.size() > longest_matched || branch.condition.size() > longest_matched) return std::nullopt;
  const TestWords subject = words_of_test(choice.text, expansion);
  if (!subject.known || subject.assumed_empty || subject.words.size() != 1 ||
      subject.words[0].size() > longest_matched)
    return std::nullopt;
  std::string patterns = branch.condition.text;
  std::erase_if(patterns, [](char letter) { return is_quote(letter) || is_blank(letter) || letter == '('; });
  return std::ranges::any_of(split(patterns, '|'), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), subject.words[0].c_str(), 0) == 0;
  });
}

}  // namespace heapcast::flag_file
