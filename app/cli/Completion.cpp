#include "app/cli/Reference.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

/// Puts a backslash before each of `special`.
std::string escape(llvm::StringRef text, llvm::StringRef special) {
  std::string escaped;
  for (char c : text)
    escaped += special.contains(c) ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string quote(llvm::StringRef text) { return '"' + escape(text, "\\\"$`") + '"'; }

/// The window's branch of a `case` takes whatever is not a command, so it is listed last.
std::string casePattern(const CommandReference &command) {
  return command.name.empty() ? "*" : command.name;
}

} // namespace

void writeBashCompletion(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out) {
  std::string names;
  out << "_passlens() {\n  local flags choices\n  case ${COMP_WORDS[1]} in\n";
  for (const CommandReference &command : llvm::reverse(commands)) {
    names += command.name + ' ';
    std::string flags = "--help";
    out << "  " << casePattern(command) << ")\n";
    for (const ArgumentReference &argument : command.arguments)
      for (const std::string &flag : argument.flags) {
        flags += ' ' + flag;
        if (!argument.choices.empty())
          out << "    [[ $3 == " << flag
              << " ]] && choices=" << quote(llvm::join(argument.choices, " ")) << '\n';
      }
    out << "    flags=" << quote(flags) << " ;;\n";
  }
  out << "  esac\n  ((COMP_CWORD == 1)) && choices=" << quote(names) << R"(
  [[ $2 == -* ]] && choices=$flags
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
  # The first word may also be a file.
  if ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null
    mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$2")
  fi
}
complete -o default -F _passlens passlens
)";
}

void writeZshCompletion(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out) {
  out << "#compdef passlens\nlocal -a names flags\nnames=(\n";
  for (const CommandReference &command : commands.drop_front())
    out << "  " << quote(command.name + ':' + command.summary) << '\n';
  out << ")\ncase $words[2] in\n";
  for (const CommandReference &command : llvm::reverse(commands)) {
    out << casePattern(command) << ") flags=(\n";
    for (const ArgumentReference &argument : command.arguments) {
      std::string action =
          argument.choices.empty() ? "_files" : '(' + llvm::join(argument.choices, " ") + ')';
      std::string value =
          argument.value.empty() ? "" : ':' + escape(argument.value, ":") + ':' + action;
      std::string rest = '[' + escape(argument.help, "\\[]:") + ']' + value;
      for (const std::string &flag : argument.flags)
        out << "  " << quote(llvm::formatv("*{0}{1}", flag, rest).str()) << '\n';
    }
    out << "  ) ;;\n";
  }
  out << "esac\n((CURRENT == 2)) && _describe command names\n_arguments $flags '*:file:_files'\n";
}

} // namespace passlens
