// Colours by role. The values are data, in assets/themes.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

// Each role's name is also its key in a theme file.
// clang-format off
#define PASSLENS_COLOR_ROLES(ROLE) \
  ROLE(Bar) ROLE(Panel) ROLE(Editor) ROLE(Raised) ROLE(Field) ROLE(Border) ROLE(StrongBorder) \
  ROLE(Scrim) ROLE(Hover) ROLE(Pressed) ROLE(Selected) ROLE(Scrollbar) ROLE(Accent) \
  ROLE(AccentFill) ROLE(OnAccent) ROLE(Text) ROLE(Weak) ROLE(Faint) ROLE(Good) ROLE(Warning) \
  ROLE(Error) ROLE(Added) ROLE(Removed) ROLE(Modified) ROLE(Moved) ROLE(Cpu) ROLE(Gpu) \
  ROLE(Edge) ROLE(BackEdge) ROLE(TextSelection) ROLE(CurrentLine) ROLE(SyntaxOp) \
  ROLE(SyntaxValue) ROLE(SyntaxType) ROLE(SyntaxSymbol) ROLE(SyntaxBlock) ROLE(SyntaxNumber) \
  ROLE(SyntaxString) ROLE(SyntaxAttribute) ROLE(SyntaxKeyword) ROLE(SyntaxPunctuation) \
  ROLE(SyntaxComment)
// clang-format on

namespace passlens::ui {

enum class Role : uint8_t {
#define PASSLENS_ROLE(name) name,
  PASSLENS_COLOR_ROLES(PASSLENS_ROLE)
#undef PASSLENS_ROLE
};

/// A role, possibly thinned to a tint.
struct Paint {
  Paint(Role role, float opacity = 1) : role(role), opacity(opacity) {}
  /// In ImGui's packed form.
  uint32_t packed() const;

  Role role;
  float opacity;
};

/// Makes the theme in the JSON file at `path` the current one.
llvm::Error loadTheme(llvm::StringRef path);

} // namespace passlens::ui
