#pragma once

#include "core/support/Descriptor.h"

#include <string>

namespace passlens {

/// A temporary file or folder, which need not exist yet. It is removed when this is destroyed, and
/// also if our process ends in any other way, `kill -9` included.
class Leftover {
public:
  explicit Leftover(std::string path);
  Leftover(const Leftover &) = delete;
  ~Leftover();

  const std::string path;

private:
  /// A shell that removes the path once `lifeline`, the other end of its input, has closed.
  pid_t remover = 0;
  Descriptor lifeline;
};

} // namespace passlens
