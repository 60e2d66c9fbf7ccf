#include "app/cli/Arguments.h"

#include "core/support/Errors.h"
#include "core/support/FlagChecks.h"

#include "llvm/ADT/StringExtras.h"

#include <CLI/CLI.hpp>

namespace passlens {

Arguments::Arguments(const std::string &command, const std::string &summary)
    : parser(std::make_unique<CLI::App>(summary, command)) {
  parser->get_formatter()->label("REQUIRED", "(required)");
  parser->get_formatter()->label("Positionals", "Arguments");
}

Arguments::~Arguments() = default;

void Arguments::addFlag(const char *names, bool &value, const char *help) {
  parser->add_flag(names, value, help);
}

void Arguments::addRequired(const char *names, const char *placeholder, std::string &value,
                            const char *help) {
  parser->add_option(names, value, help)->type_name(placeholder)->required();
}

void Arguments::add(const char *names, const char *placeholder, std::string &value,
                    const char *help) {
  parser->add_option(names, value, help)->type_name(placeholder)->capture_default_str();
}

void Arguments::add(const char *names, const char *placeholder, std::optional<std::string> &value,
                    const char *help) {
  auto store = [&value](const std::string &given) { value = given; };
  parser->add_option_function<std::string>(names, store, help)->type_name(placeholder);
}

void Arguments::add(const char *names, const char *placeholder, std::vector<std::string> &values,
                    const char *help) {
  parser->add_option(names, values, help)->type_name(placeholder)->allow_extra_args(false);
}

void Arguments::add(const char *names, const char *placeholder, double &value, const char *help) {
  parser->add_option(names, value, help)->type_name(placeholder)->check(notNegative());
}

void Arguments::add(const char *names, const char *placeholder, unsigned &value, const char *help) {
  parser->add_option(names, value, help)
      ->type_name(placeholder)
      ->check(notNegative())
      ->capture_default_str();
}

void Arguments::addChoice(const char *names, const std::vector<std::string> &choices,
                          std::string &value, const char *help) {
  parser->add_option(names, value, help)
      ->type_name("ONE OF")
      ->check(CLI::IsMember(choices))
      ->required(value.empty())
      ->capture_default_str();
}

void Arguments::setFooter(const std::string &text) { parser->footer(text); }

std::vector<ArgumentReference> Arguments::describe() const {
  std::vector<ArgumentReference> described;
  for (const CLI::Option *option : parser->get_options()) {
    if (option->get_group().empty() || option == parser->get_help_ptr())
      continue;
    ArgumentReference &argument = described.emplace_back();
    argument.help = option->get_description();
    for (const std::string &name : option->get_snames())
      argument.flags.push_back("-" + name);
    for (const std::string &name : option->get_lnames())
      argument.flags.push_back("--" + name);
    // CLI11 spells a type as "ONE OF:{a,b}".
    std::string type = option->get_type_name();
    auto [value, check] = llvm::StringRef(type).split(':');
    if (argument.flags.empty())
      argument.value = option->get_name();
    else if (option->get_expected_max() > 0)
      argument.value = value;
    if (check.consume_front("{") && check.consume_back("}"))
      for (llvm::StringRef choice : llvm::split(check, ','))
        argument.choices.push_back(choice.str());
  }
  return described;
}

std::optional<int> Arguments::parse(std::vector<std::string> words) try {
  if (auto dashes = std::ranges::find(words, "--"); command && dashes != words.end()) {
    command->assign(std::next(dashes), words.end());
    words.erase(dashes, words.end());
  }
  // CLI11 takes them from the back.
  std::ranges::reverse(words);
  parser->parse(words);
  return std::nullopt;
} catch (const CLI::CallForHelp &) {
  llvm::outs() << parser->help();
  return exitSuccess;
} catch (const CLI::ParseError &error) {
  return reportError("passlens",
                     makeError("{0}; see '{1} --help'", error.what(), parser->get_name()));
}

} // namespace passlens
