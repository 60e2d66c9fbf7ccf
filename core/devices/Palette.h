// Which colour a device gets, alike in the window and in exported pictures.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>

namespace passlens::devices {

template <typename Colour>
using Palette = std::array<Colour, 5>;

/// By the alphabet, since the order of declaration changes from step to step.
template <typename Colour, typename Names>
Colour colourOf(llvm::StringRef name, const Names &names, const Palette<Colour> &palette) {
  size_t rank = llvm::count_if(names, [&](llvm::StringRef other) { return other < name; });
  return palette[rank % palette.size()];
}

} // namespace passlens::devices
