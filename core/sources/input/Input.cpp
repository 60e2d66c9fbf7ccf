#include "core/sources/input/Input.h"

#include "core/sources/input/Allowance.h"
#include "core/support/Errors.h"

#include "llvm/Support/Errno.h"

#include <archive.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <sys/stat.h>
#include <thread>

namespace passlens::logs {

using llvm::StringRef;

class Input::Stream {
public:
  Stream(Descriptor source, Input &input) : source(std::move(source)), input(input) {
    struct stat status = {};
    fstat(this->source.get(), &status);
    if (S_ISREG(status.st_mode))
      fileSize = status.st_size;
    else
      fcntl(this->source.get(), F_SETPIPE_SZ, kBufferBytes);
  }
  Stream(const Stream &) = delete;
  ~Stream() {
    archive_read_free(unpacker);
    if (converter)
      iconv_close(*converter);
  }

  /// Reads the first bytes, which tell the encoding.
  void start() {
    for (auto support : {archive_read_support_filter_gzip, archive_read_support_filter_zstd,
                         archive_read_support_filter_xz, archive_read_support_filter_bzip2,
                         archive_read_support_format_raw, archive_read_support_format_empty})
      support(unpacker);
    archive_entry *entry = nullptr;
    int status = archive_read_open(unpacker, this, nullptr, readSource, nullptr);
    ended = hasEnded(status == ARCHIVE_OK ? archive_read_next_header(unpacker, &entry) : status);
    first = unpack();
    if (first.starts_with("\xFF\xFE") || first.starts_with("\xFE\xFF"))
      converter = iconv_open("UTF-8", "UTF-16");
  }

  bool isCompressed() const { return archive_filter_count(unpacker) > 1; }
  bool changesBytes() const { return converter || isCompressed(); }

  /// Empty at the end.
  StringRef next() {
    StringRef bytes = first.empty() ? unpack() : std::exchange(first, {});
    while (converter && !bytes.empty()) {
      if (StringRef text = convert(bytes); !text.empty())
        return text;
      bytes = unpack();
    }
    return bytes;
  }

  Descriptor source;
  std::optional<size_t> fileSize;
  size_t bytesRead = 0;
  Allowance allowance;

private:
  static constexpr int kBufferBytes = 1 << 20;

  static la_ssize_t readSource(archive *unpacker, void *self, const void **bytes) {
    auto &stream = *static_cast<Stream *>(self);
    *bytes = stream.buffer.get();
    ssize_t count = stream.readSome();
    if (count < 0)
      archive_set_error(unpacker, errno, "%s", llvm::sys::StrError().c_str());
    return count;
  }

  ssize_t readSome() {
    // MLIR writes a few bytes at a time. Waking for each of them would slow the compiler down.
    if (!fileSize && wasTrickle)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    for (pollfd readable{source.get(), POLLIN}; poll(&readable, 1, 50) <= 0;)
      if (input.waiting && !input.waiting())
        return 0;
    ssize_t count =
        llvm::sys::RetryAfterSignal(-1, ::read, source.get(), buffer.get(), kBufferBytes);
    bytesRead += std::max<ssize_t>(count, 0);
    wasTrickle = count < 4096;
    return count;
  }

  bool hasEnded(int status) {
    if (status < ARCHIVE_WARN) {
      const char *cause = archive_error_string(unpacker);
      input.damage = cause ? cause : "the compressed data is damaged";
    }
    return status != ARCHIVE_OK && status != ARCHIVE_WARN;
  }

  StringRef unpack() {
    const void *bytes = nullptr;
    size_t count = 0;
    la_int64_t offset = 0;
    ended = ended || hasEnded(archive_read_data_block(unpacker, &bytes, &count, &offset));
    return ended ? StringRef() : StringRef(static_cast<const char *>(bytes), count);
  }

  StringRef convert(StringRef bytes) {
    unconverted += bytes;
    converted.resize(2 * unconverted.size());
    char *from = unconverted.data(), *to = converted.data();
    size_t left = unconverted.size(), room = converted.size();
    // Skip half of a surrogate pair.
    while (iconv(*converter, &from, &left, &to, &room) == size_t(-1) && errno == EILSEQ) {
      from += 2;
      left -= 2;
    }
    unconverted.erase(0, unconverted.size() - left);
    return StringRef(converted).drop_back(room);
  }

  Input &input;
  archive *unpacker = archive_read_new();
  std::unique_ptr<char[]> buffer = std::make_unique_for_overwrite<char[]>(kBufferBytes);
  StringRef first;
  bool ended = false, wasTrickle = false;
  std::optional<iconv_t> converter;
  std::string unconverted, converted;
};

Input::Input() = default;
Input::~Input() = default;

llvm::Expected<std::unique_ptr<Input>> Input::open(StringRef path, Waiting waiting) {
  bool isStdin = path == "-";
  std::string name = isStdin ? "<stdin>" : path.str();
  // Without O_NONBLOCK, opening a named pipe would wait for its writer and could not be cancelled.
  Descriptor file(isStdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                          : ::open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file)
    return makeError("cannot read '{0}': {1}", name, llvm::sys::StrError());
  return open(std::move(file), std::move(name), std::move(waiting));
}

llvm::Expected<std::unique_ptr<Input>> Input::open(Descriptor file, std::string name,
                                                   Waiting waiting) {
  std::unique_ptr<Input> input(new Input);
  input->name = std::move(name);
  input->waiting = std::move(waiting);
  bool isAtStart = lseek(file.get(), 0, SEEK_CUR) == 0;
  auto stream = std::make_unique<Stream>(std::move(file), *input);
  stream->start();
  bool inPlace = stream->fileSize && isAtStart && !stream->changesBytes() && input->damage.empty();
  auto mapped =
      inPlace ? MappedFile::open(std::move(stream->source), input->name) : MappedFile::temporary();
  if (!mapped)
    return mapped.takeError();
  input->mapped = std::move(*mapped);
  if (!inPlace)
    input->stream = std::move(stream);
  return input;
}

llvm::Expected<bool> Input::readMore() {
  if (!stream)
    return mapped->grow();
  StringRef bytes = stream->next();
  if (llvm::Error error = stream->allowance.spend(name, bytes, stream->bytesRead))
    return error;
  if (llvm::Error error = mapped->append(bytes))
    return error;
  return !bytes.empty();
}

bool Input::isPipe() const { return stream && !stream->fileSize; }

bool Input::isCompressed() const { return stream && stream->isCompressed(); }

double Input::progress(size_t offset) const {
  if (!stream)
    return text().empty() ? 1 : static_cast<double>(offset) / text().size();
  return stream->fileSize ? std::min(1.0, stream->bytesRead / (*stream->fileSize + 1.0)) : -1;
}

} // namespace passlens::logs
