// Cuts a log at its headers, cleans each part if need be, and passes it on.
#pragma once

#include "core/sources/rebuild/Rebuilder.h"

namespace passlens::logs {

class Scanner {
public:
  explicit Scanner(std::shared_ptr<MappedFile> file);

  /// Takes the dumps that a header follows in the file, in its next megabyte. False if there
  /// was no new line to look at.
  llvm::Expected<bool> advance();
  /// Takes the last dump too, if it is plainly whole. True if it did.
  llvm::Expected<bool> takeWholeDump();
  /// Takes all the rest. More may be added later, as another file.
  llvm::Error takeRest(const Rebuilder::Place *place = nullptr);
  /// Takes all the rest as one module that has no header.
  llvm::Error takeModule(llvm::StringRef name);

  /// How much of the file has been looked at.
  size_t offset() const { return searched; }

  /// The headers read.
  size_t dumps = 0;
  Rebuilder rebuilder;

private:
  struct KnownHeader {
    std::string plain;
    /// It points into `plain`.
    Header header;
    uint32_t pass = 0;
    /// How much of the line is the start of the dump.
    size_t irLength = 0;
  };

  /// Null if `line` is not a header.
  const KnownHeader *recognize(llvm::StringRef line);
  llvm::Error scanTo(size_t end, const Rebuilder::Place *place);
  llvm::Error takeSection(size_t end, bool isLast, const Rebuilder::Place *place);
  llvm::Error takePreamble();
  llvm::Error clean(llvm::StringRef &part);
  /// `body` is replaced by its cleaned copy, if it needs one.
  llvm::Error readBody(llvm::StringRef &body, Dump &dump);
  llvm::Error restoreIndentation(llvm::StringRef body, Dump &dump);
  llvm::Error findDump(llvm::StringRef body);
  /// Keeps what `write` gives in the file of cleaned text.
  llvm::Expected<llvm::StringRef>
  keep(llvm::function_ref<void(llvm::function_ref<void(llvm::StringRef)>)> write);

  LogText *text = &rebuilder.logText();
  /// Where the untaken text starts, how far it has no header, and how far no newline after that.
  size_t start = 0, searched = 0, unbroken = 0;
  /// The line at `start`, if it is a header.
  llvm::StringRef headerLine;
  const KnownHeader *current = nullptr;
  /// Most headers repeat, once for each function. The older table keeps `current` alive.
  llvm::StringMap<KnownHeader> knownHeaders, olderHeaders;
  /// The dump under the last header.
  Dump found;
  /// The text that it was found in, if the same text would give the same again. Most passes change
  /// nothing, and comparing is quicker than reading.
  llvm::StringRef repeatable;
  /// What precedes the first header. Only that header tells how to clean it.
  llvm::StringRef preamble;
  /// An example of what the lines start with.
  std::string prefix;
  /// The lines end in spaces, as when they are copied from a terminal.
  bool isPadded = false;
};

} // namespace passlens::logs
