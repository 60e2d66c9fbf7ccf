#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace passlens {

/// What the help says of one argument.
struct ArgumentReference {
  /// Empty for a positional argument.
  std::vector<std::string> flags;
  /// What its value is called. Empty if it takes none.
  std::string value;
  std::vector<std::string> choices;
  std::string help;
};

/// One command's arguments. It keeps CLI11, which is slow to compile, out of the commands' files.
///
/// `names` is `--long`, `-s,--long` or, for a positional argument, `NAME`.
class Arguments {
public:
  /// `command` is as the user types it: `passlens steps`.
  Arguments(const std::string &command, const std::string &summary);
  ~Arguments();

  void addFlag(const char *names, bool &value, const char *help);
  /// `placeholder` is what the help calls the value.
  void addRequired(const char *names, const char *placeholder, std::string &value,
                   const char *help);
  void add(const char *names, const char *placeholder, std::string &value, const char *help);
  void add(const char *names, const char *placeholder, std::optional<std::string> &value,
           const char *help);
  /// It may be given many times.
  void add(const char *names, const char *placeholder, std::vector<std::string> &values,
           const char *help);
  /// These refuse negative numbers.
  void add(const char *names, const char *placeholder, double &value, const char *help);
  void add(const char *names, const char *placeholder, unsigned &value, const char *help);
  /// It is required if `value` is empty.
  void addChoice(const char *names, const std::vector<std::string> &choices, std::string &value,
                 const char *help);
  /// Takes all the words after `--`.
  void addCommand(std::vector<std::string> &words) { command = &words; }
  /// Text for the end of the help.
  void setFooter(const std::string &text);

  /// For what the methods above do not cover.
  CLI::App &app() { return *parser; }

  std::vector<ArgumentReference> describe() const;

  /// Gives an exit status if the command is not to run: it has printed the help or an error.
  std::optional<int> parse(std::vector<std::string> words);

private:
  std::unique_ptr<CLI::App> parser;
  std::vector<std::string> *command = nullptr;
};

} // namespace passlens
