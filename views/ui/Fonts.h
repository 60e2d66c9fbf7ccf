// The fonts, and the unit that every size in the window derives from.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

struct ImFont;

namespace passlens::ui {

enum class Font : uint8_t { Body, Bold, Small, SmallBold, Heading, Title, Code, Icon, LargeIcon };

struct SizedFont {
  ImFont *face;
  float size;
};

/// Reads the font files in `folder`.
llvm::Error loadFonts(llvm::StringRef folder);

/// Rasterizes the fonts again if a scale has changed or text has asked for new characters. Call
/// between frames. `scale` multiplies sizes; `pixelDensity` is pixels per window coordinate.
/// Returns whether it did.
bool updateFonts(float scale, float pixelDensity);

/// Makes sure that the next frame can draw the characters of `text`.
void requireGlyphs(llvm::StringRef text);

SizedFont font(Font which);
/// The code font at `zoom` times its size, from the sharpest bitmap at hand.
SizedFont codeFontAt(float zoom);

/// `count` times the body font's size, in whole pixels.
float em(float count = 1);
/// The width of borders and rules.
float hairline();
/// The width of one column, and the height of one line, of code.
float codeColumnWidth();
float codeLineHeight();

} // namespace passlens::ui
