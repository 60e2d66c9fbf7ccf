#include "core/debug/ExternalEditor.h"

#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <thread>

namespace passlens::debug {
namespace {

using llvm::StringRef;

StringRef variable(const char *name) { return StringRef(std::getenv(name)).trim(); }

/// These run in a terminal, and take `+LINE`.
bool isTerminalEditor(StringRef name, StringRef command) {
  if (name.starts_with("emacs"))
    return command.contains(" -nw") || command.contains(" -t");
  return llvm::is_contained<StringRef>({"editor", "sensible-editor", "vi", "vim", "nvim", "nano",
                                        "pico", "micro", "hx", "kak", "joe", "mg", "mcedit", "ne"},
                                       name.split('.').first);
}

llvm::Expected<std::string> findTerminal(StringRef editor) {
  for (StringRef name :
       {variable("TERMINAL"), StringRef("x-terminal-emulator"), StringRef("xterm")})
    if (!name.empty())
      if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name))
        return *path;
  return makeError("'{0}' needs a terminal, and none was found; set TERMINAL to one", editor);
}

} // namespace

llvm::Expected<ExternalEdit> ExternalEdit::start(StringRef fileName, StringRef text, uint32_t line,
                                                 bool hasTerminal) {
  StringRef command = variable("VISUAL").empty() ? variable("EDITOR") : variable("VISUAL");
  if (command.empty())
    return makeError("no editor is chosen; set EDITOR to one, such as 'vim' or 'code --wait'");
  auto folder = TemporaryFolder::create();
  if (!folder)
    return folder.takeError();
  std::string path = folder->file(fileName);
  if (llvm::Error error = writeFile(path, {}, [&](llvm::raw_ostream &out) {
        out << text;
        return llvm::Error::success();
      }))
    return error;
  ExternalEdit edit(std::move(*folder), path);
  edit.wasSaved();
  edit.editor = llvm::sys::path::filename(command.split(' ').first);

  // The variable is a line for the shell, as for git. The file's name stays an argument.
  std::vector<std::string> words{"/bin/sh", "-c", (command + " \"$@\"").str(), edit.editor, path};
  if (isTerminalEditor(edit.editor, command)) {
    words.insert(words.end() - 1, "+" + std::to_string(line));
    if (!hasTerminal) {
      auto terminal = findTerminal(edit.editor);
      if (!terminal)
        return terminal.takeError();
      words.insert(words.begin(), {*terminal, "-e"});
    }
  }
  std::packaged_task<int()> run([words] {
    return llvm::sys::ExecuteAndWait(words[0], std::vector<StringRef>(words.begin(), words.end()));
  });
  edit.status = run.get_future();
  std::thread(std::move(run)).detach();
  return edit;
}

bool ExternalEdit::waitForEnd(std::chrono::milliseconds time) const {
  return status.wait_for(time) == std::future_status::ready;
}

llvm::Error ExternalEdit::checkEnd() const {
  int code = status.get();
  if (code < 0)
    return makeError("the editor '{0}' could not be run, or crashed; check EDITOR", editor);
  if (code > 0)
    return makeError("the editor '{0}' exited with status {1}", editor, code);
  return llvm::Error::success();
}

llvm::Expected<std::string> ExternalEdit::read() const {
  auto bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  return decodeText(std::move(*bytes));
}

bool ExternalEdit::wasSaved() {
  // An editor that saves by renaming leaves no file for a moment.
  llvm::sys::fs::file_status file;
  if (llvm::sys::fs::status(path, file))
    return false;
  std::pair<int64_t, uint64_t> seen(file.getLastModificationTime().time_since_epoch().count(),
                                    file.getSize());
  return std::exchange(lastSeen, seen) != seen;
}

} // namespace passlens::debug
