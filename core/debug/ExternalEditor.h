// The user's own editor: $VISUAL or $EDITOR.
#pragma once

#include "core/support/Files.h"

#include <future>
#include <optional>

namespace passlens::debug {

/// A text that an editor has open. The editor is never killed, as it may hold other work.
class ExternalEdit {
public:
  /// With `hasTerminal`, the editor shares ours; else one that needs a terminal gets a new one.
  /// `line` counts from 1.
  static llvm::Expected<ExternalEdit> start(llvm::StringRef fileName, llvm::StringRef text,
                                            uint32_t line, bool hasTerminal);

  /// The editor's name, such as "vim".
  std::string editor;

  /// Waits for the editor to end for at most this long, and says whether it has. Some editors end
  /// at once, and leave the file to a window that was open already.
  bool waitForEnd(std::chrono::milliseconds time) const;
  /// Once it has ended: fails if it did so with an error, as `:cq` in Vim does.
  llvm::Error checkEnd() const;
  /// The text as it was last saved.
  llvm::Expected<std::string> read() const;
  /// Whether the file has been written since the last call.
  bool wasSaved();

private:
  ExternalEdit(TemporaryFolder folder, std::string path)
      : folder(std::move(folder)), path(std::move(path)) {}

  TemporaryFolder folder;
  std::string path;
  std::shared_future<int> status;
  std::pair<int64_t, uint64_t> lastSeen;
};

} // namespace passlens::debug
