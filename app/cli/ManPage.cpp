#include "app/cli/Reference.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

constexpr const char *head = R"(.TH PASSLENS 1 "" passlens
.SH NAME
passlens, passlens\-opt, passlens\-run \- a debugger for MLIR compilers
.SH SYNOPSIS
.B passlens
.RI [ SOURCE "] [" OPTION ...]
.br
.B passlens
.IR "COMMAND ARGUMENT" ...
.br
.B passlens \-\-version
.SH DESCRIPTION
Steps through an MLIR pipeline one pass at a time, shows what each pass changed, and runs the result
on the CPU or a GPU. Without a command it opens a window; the commands need no display.
.PP
A
.I SOURCE
is a module, a trace, a compiler's dump log, a folder of dumps, or \- for standard input.
A step
.I N
is an index,
.BR last ,
or a pass such as
.B cse
or
.BR cse#2 .
.PP
.B passlens\-opt
is
.B mlir\-opt
with the dialects and passes of passlens.
.B passlens\-run
runs what
.B passlens compile
wrote, and takes the options of
.B passlens run
that do not concern compiling.
.SH COMMANDS
)";

constexpr const char *tail = R"(.SH EXIT STATUS
0 on success; 1 if the pipeline, the program or a check failed; 2 for bad usage or unreadable input.
.SH SEE ALSO
The manual, in
.I share/doc/passlens
of the installation.
)";

std::string escape(llvm::StringRef text) {
  // Nothing of zero width keeps a leading dot or quote from being a request.
  std::string escaped = "\\&";
  for (char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\n' ? " " : std::string(1, c);
  return escaped;
}

} // namespace

void writeManPage(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out) {
  out << head;
  for (const CommandReference &command : commands) {
    out << ".SS passlens " << command.name << '\n' << escape(command.summary) << ".\n";
    for (const ArgumentReference &argument : command.arguments) {
      std::string value =
          argument.choices.empty() ? argument.value : llvm::join(argument.choices, "|");
      out << ".TP\n\\fB" << escape(llvm::join(argument.flags, ", ")) << "\\fR"
          << (argument.flags.empty() ? "" : " ") << "\\fI" << escape(value) << "\\fR\n"
          << escape(argument.help) << '\n';
    }
  }
  out << tail;
}

} // namespace passlens
