#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/units.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/command_help.hpp"

namespace heapcast::cli {

/// What a command was given. Options go by their names without the dashes. A value that is not what
/// the getter asks for throws InputError, which names the option.
class Arguments {
 public:
  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  /// Every value of a repeatable option.
  Words all(const std::string& name) const;
  /// Every value, split at commas.
  Words list(const std::string& name) const;
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t min, std::int64_t max) const;
  std::optional<double> number(const std::string& name, double min, double max) const;
  std::optional<Bytes> size(const std::string& name) const;
  std::optional<Duration> duration(const std::string& name) const;

  /// The options with their values, as they were typed.
  const std::vector<std::pair<std::string, std::string>>& in_order() const { return in_order_; }
  const Words& positionals() const { return positionals_; }
  /// Bare words such as -Xmx4g.
  const Words& jvm_words() const { return jvm_words_; }

 private:
  friend class Options;
  std::map<std::string, Words> values_;
  std::vector<std::pair<std::string, std::string>> in_order_;
  Words positionals_;
  Words jvm_words_;
};

/// Declares what a command takes, once for both parsing and --help.
class Options {
 public:
  static constexpr int any_number = 1 << 20;

  /// `usage` begins with the command's name: "run SCENARIO [JVM] [OPTION]...".
  Options(std::string usage, std::string description);

  /// `--name VALUE` or `--name=VALUE`, at most once.
  Options& value(std::string name, std::string placeholder, std::string help);
  /// Likewise, any number of times.
  Options& repeated(std::string name, std::string placeholder, std::string help);
  /// `--name` alone.
  Options& toggle(std::string name, std::string help);
  /// The words that are not options. Without this call none is allowed.
  Options& positionals(std::string placeholder, int at_least = 1, int at_most = 1);
  /// Lets words such as -Xmx4g stand anywhere.
  Options& allow_jvm_words();
  /// `command` begins with "heapcast".
  Options& example(const std::string& command, const std::string& comment = "");

  /// Throws InputError, or HelpAsked.
  Arguments parse(const Words& words) const;

 private:
  enum class Arity : std::uint8_t { none, one, many };
  struct Option {
    std::string name;
    std::string placeholder;
    std::string help;
    Arity arity;
  };
  struct Parser;

  void check_words(const Arguments& arguments) const;

  std::string usage_;
  std::string description_;
  std::vector<Option> options_;
  std::string positional_name_;
  int fewest_positionals_ = 0;
  int most_positionals_ = 0;
  bool jvm_words_ = false;
  std::string examples_;
};

}  // namespace heapcast::cli
