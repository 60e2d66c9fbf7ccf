// The one table behind menus, the toolbar, shortcuts, tooltips and the palette.
#pragma once

#include "views/ui/Widgets.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace passlens::views {

enum class Command : uint8_t {
  Open,
  RecordCompiler,
  CompareWith,
  SaveTrace,
  ExportSnapshot,
  ExportPatch,
  ExportGraph,
  ExportJson,
  Close,
  Quit,
  Copy,
  SelectAll,
  Find,
  FindInSteps,
  ShowIr,
  ShowDiff,
  ShowRewrites,
  ShowCompare,
  ShowGraph,
  ShowDevices,
  ShowRun,
  ShowChart,
  ShowPass,
  ShowDiagnostics,
  ShowOutput,
  ShowOpHistory,
  ShowUses,
  ToggleUnified,
  PinStep,
  ToggleWrap,
  FitGraph,
  TidyGraph,
  NextGraphKind,
  ToggleTheme,
  ZoomIn,
  ZoomOut,
  ResetZoom,
  ResetLayout,
  Palette,
  GoToStep,
  GoToSymbol,
  GoToLine,
  GoToUnplaced,
  SymbolHistory,
  GoToDefinition,
  FindUses,
  GoBack,
  GoForward,
  NextDescendant,
  ForgetOp,
  NextChange,
  PreviousChange,
  UnfoldAll,
  StepForward,
  StepBack,
  NextChangedStep,
  PreviousChangedStep,
  GoToInput,
  ExpandStep,
  RunToEnd,
  Restart,
  RunProgram,
  VerifyProgram,
  Cancel,
  LineUp,
  LineDown,
  PageUp,
  PageDown,
  ScrollToTop,
  ScrollToBottom,
  PanLeft,
  PanRight,
  Magnify,
  Shrink,
};

struct CommandInfo {
  Command command;
  /// The menu that lists it, if any. `startsGroup` puts a rule above it.
  llvm::StringRef menu;
  bool startsGroup;
  llvm::StringRef label;
  ui::Icon icon;
  /// As in "Ctrl+Shift+O". Only the first is shown.
  llvm::StringRef key, otherKey;
  llvm::StringRef tip;
};

/// In the order of `Command`, which is also the order in the menus.
llvm::ArrayRef<CommandInfo> commands();
const CommandInfo &info(Command command);
std::optional<Command> commandForKey(llvm::StringRef key);

/// Whether only the panel that has the keyboard should act on it.
bool followsFocus(Command command);

/// A button with the command's label, icon, tooltip and shortcut.
ui::Button commandButton(Command command, ui::Button::Look look = ui::Button::Look::Framed);

} // namespace passlens::views
