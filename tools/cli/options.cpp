#include "tools/cli/options.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include <sstream>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {

namespace po = boost::program_options;

/// Boost's view of the declarations.
struct Options::Parser {
  /// No long option can have this name, since one ends at its '='.
  static constexpr const char* jvm_word_key = "=jvm";
  static constexpr unsigned help_width = 100;

  const Options& declared;
  po::options_description visible{"Options", help_width};

  explicit Parser(const Options& options) : declared(options) {
    auto add = visible.add_options();
    for (const Option& option : declared.options_) {
      if (option.arity == Arity::none) {
        add(option.name.c_str(), option.help.c_str());
      } else {
        add(option.name.c_str(), po::value<std::string>()->value_name(option.placeholder),
            option.help.c_str());
      }
    }
    add("help", "show this text");
  }

  const Option* find(std::string_view name) const {
    for (const Option& option : declared.options_) {
      if (option.name == name) return &option;
    }
    return nullptr;
  }

  /// Takes the words that Boost would refuse: -Xmx4g, -h, and an empty value as in --jvm-flags="".
  static std::vector<po::option> take_special_word(Words& words) {
    const std::string word = words.front();
    po::option taken;
    if (word == "-h") {
      taken.string_key = "help";
    } else if (word.size() > 1 && word[0] == '-' && word[1] != '-') {
      taken = po::option(jvm_word_key, {word});
    } else if (word.size() > 3 && word.starts_with("--") && word.find('=') == word.size() - 1) {
      taken = po::option(word.substr(2, word.size() - 3), {""});
    } else {
      return {};
    }
    words.erase(words.begin());
    return {taken};
  }

  std::vector<po::option> tokenize(const Words& words) const {
    po::options_description all;
    all.add(visible).add_options()(jvm_word_key, po::value<std::string>());
    namespace style = po::command_line_style;
    try {
      return po::command_line_parser(words)
          .options(all)
          .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
          .extra_style_parser(take_special_word)
          .allow_unregistered()
          .run()
          .options;
    } catch (const po::error& error) {
      throw InputError(error.what());
    }
  }

  CommandHelp help() const {
    std::vector<OptionHelp> options;
    for (const Option& option : declared.options_)
      options.push_back({option.name, option.placeholder, option.help});
    return {declared.usage_, declared.description_, options, declared.examples_, help_text()};
  }

  std::string help_text() const {
    std::ostringstream text;
    text << "Usage: heapcast " << declared.usage_ << "\n\n"
         << wrap(declared.description_, help_width) << "\n\n";
    text << visible;
    if (declared.jvm_words_) {
      text << "\nJVM flags such as -Xmx4g or -XX:+AlwaysPreTouch may stand anywhere, and are added to the "
              "others.\n";
    }
    if (!declared.examples_.empty()) text << "\nExamples:\n" << declared.examples_;
    return text.str();
  }

  void store(const po::option& given, Arguments& arguments) const {
    const Option* option = find(given.string_key);
    if (option == nullptr) {
      Words names{"--help"};
      for (const Option& known : declared.options_) names.push_back("--" + known.name);
      throw InputError(unknown_name("option", "--" + given.string_key, names));
    }
    if (option->arity == Arity::one && arguments.has(option->name)) {
      throw InputError(fmt::format("--{} is given twice; give it once", option->name));
    }
    Words& values = arguments.values_[option->name];
    if (given.value.empty()) return;
    if (given.value[0].starts_with("--") && find(given.value[0].substr(2)) != nullptr) {
      throw InputError(fmt::format("--{} needs a value: {}", option->name, option->placeholder));
    }
    values.push_back(given.value[0]);
    arguments.in_order_.emplace_back(option->name, given.value[0]);
  }
};

Options::Options(std::string usage, std::string description)
    : usage_(std::move(usage)), description_(std::move(description)) {}

Options& Options::value(std::string name, std::string placeholder, std::string help) {
  options_.push_back({std::move(name), std::move(placeholder), std::move(help), Arity::one});
  return *this;
}

Options& Options::repeated(std::string name, std::string placeholder, std::string help) {
  options_.push_back({std::move(name), std::move(placeholder), std::move(help), Arity::many});
  return *this;
}

Options& Options::toggle(std::string name, std::string help) {
  options_.push_back({std::move(name), "", std::move(help), Arity::none});
  return *this;
}

Options& Options::positionals(std::string placeholder, int at_least, int at_most) {
  positional_name_ = std::move(placeholder);
  fewest_positionals_ = at_least;
  most_positionals_ = at_most;
  return *this;
}

Options& Options::allow_jvm_words() {
  jvm_words_ = true;
  return *this;
}

Options& Options::example(const std::string& command, const std::string& comment) {
  if (!comment.empty()) examples_ += fmt::format("  # {}\n", comment);
  examples_ += fmt::format("  {}\n", command);
  return *this;
}

Arguments Options::parse(const Words& words) const {
  const Parser parser(*this);
  const std::vector<po::option> tokens = parser.tokenize(words);
  for (const po::option& token : tokens) {
    if (token.string_key == "help") throw HelpAsked(parser.help());
  }
  Arguments arguments;
  for (const po::option& token : tokens) {
    if (token.string_key.empty()) {
      arguments.positionals_.push_back(token.value.empty() ? "" : token.value[0]);
    } else if (token.string_key == Parser::jvm_word_key) {
      const std::string& word = token.value.at(0);
      // A slip such as -json or -o must not pass for a JVM flag that has no effect on GC.
      const std::string name = word.substr(1, word.find('=') - 1);
      if (parser.find(name) != nullptr) throw InputError(fmt::format("{} needs two dashes: -{}", word, word));
      if (!jvm_words_ || word.size() == 2)
        throw InputError(fmt::format("unknown option {}; see --help", quote(word)));
      arguments.jvm_words_.push_back(word);
    } else {
      parser.store(token, arguments);
    }
  }
  check_words(arguments);
  return arguments;
}

void Options::check_words(const Arguments& arguments) const {
  const auto count = std::ssize(arguments.positionals_);
  if (count < fewest_positionals_) {
    throw InputError(fmt::format("{} is missing\nUsage: heapcast {}", positional_name_, usage_));
  }
  if (count > most_positionals_) {
    throw InputError(fmt::format("unexpected word {}\nUsage: heapcast {}",
                                 quote(arguments.positionals_[most_positionals_]), usage_));
  }
}

}  // namespace heapcast::cli
