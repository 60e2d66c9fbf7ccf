// The one table behind menus, the toolbar, shortcuts, tooltips and the palette.
#pragma once

#include "views/ui/Widgets.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace passlens::views {

/// The two places for panels. Each shows one of its panels at a time.
enum class Dock : uint8_t { Main, Bottom };

enum class Command : uint16_t {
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
  ToggleUnchanged,
  ToggleWrap,
  FitGraph,
  TidyGraph,
  NextGraphKind,
  ToggleTheme,
  ZoomIn,
  ZoomOut,
  ResetZoom,
  EnlargePanel,
  WidenTimeline,
  NarrowTimeline,
  RaiseLowerPanel,
  SinkLowerPanel,
  MoveInnerEdgeRight,
  MoveInnerEdgeLeft,
  MoveInnerEdgeUp,
  MoveInnerEdgeDown,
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
  ToggleWatch,
  NextRun,
  CompareWithOrigin,
  CloseRun,
  RunProgram,
  VerifyProgram,
  Cancel,
  LineUp,
  LineDown,
  PageUp,
  PageDown,
  ScrollToTop,
  ScrollToBottom,
  CursorUp,
  CursorDown,
  SelectUp,
  SelectDown,
  PreviousName,
  NextName,
  PanLeft,
  PanRight,
  Magnify,
  Shrink,

  /// A feature numbers its own from one of these, as in `Command::FirstOfDebug + 2`.
  FirstOfDebug = 0x100,
  FirstOfReduce = 0x200,
  FirstOfShare = 0x300,
  FirstOfTeach = 0x400,
};

constexpr Command operator+(Command first, int offset) {
  return static_cast<Command>(static_cast<int>(first) + offset);
}
constexpr bool isBuiltIn(Command command) { return command < Command::FirstOfDebug; }

struct CommandInfo {
  Command command;
  /// File, Edit, View, Go, Pipeline, Debug, Help, or none. `startsGroup` puts a rule above it.
  llvm::StringRef menu;
  bool startsGroup;
  llvm::StringRef label;
  ui::Icon icon;
  /// As in "Ctrl+Shift+O". Only the first is shown.
  llvm::StringRef key, otherKey;
  llvm::StringRef tip;
  /// Set if it shows a panel, whose tab it describes. There is no tab while it is disabled.
  std::optional<Dock> panel;
  /// Where it also has a button while it is enabled: the banner of a failed step, or the welcome
  /// page. The last is for the commands of a feature of the window.
  enum class Offered : uint8_t { InMenu, OnFailure, OnWelcome } offered = Offered::InMenu;
};

/// With those of the features, in the order of the menus and of the tabs.
llvm::ArrayRef<CommandInfo> commands();
const CommandInfo &info(Command command);
std::optional<Command> commandForKey(llvm::StringRef key);

/// Whether only the panel that has the keyboard should act on it.
bool followsFocus(Command command);

/// A button with the command's label, icon, tooltip and shortcut.
ui::Button commandButton(Command command, ui::Button::Look look = ui::Button::Look::Framed);

} // namespace passlens::views
