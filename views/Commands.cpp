#include "views/Commands.h"

#include "views/Features.h"

#include <array>

namespace passlens::views {
namespace {

using enum Command;
using ui::Icon;

constexpr auto kCommands = std::to_array<CommandInfo>({
    {Open, "File", false, "Open…", Icon::Open, "Ctrl+O", "",
     "Open a module, a trace, a log or a folder of dumps"},
    {RecordCompiler, "File", false, "Record a Compiler…", Icon::Terminal, "Ctrl+Shift+R", "",
     "Run any MLIR compiler and show its passes"},
    {CompareWith, "File", false, "Compare with a Run…", Icon::Exchange, "Ctrl+Shift+D", "",
     "Find the first step at which another run parts from this one"},
    {SaveTrace, "File", true, "Save Trace…", Icon::Save, "Ctrl+S", "",
     "Save the steps so far as a .lens file"},
    {ExportSnapshot, "File", false, "Export IR…", Icon::Export, "Ctrl+E", "",
     "Save the IR after this step as a .mlir file"},
    {ExportPatch, "File", false, "Export Patch…", Icon::None, "", "",
     "Save this step's line diff, for patch"},
    {ExportGraph, "File", false, "Export Graph…", Icon::None, "", "",
     "Save the graph; its extension picks the format"},
    {ExportJson, "File", false, "Export All as JSON…", Icon::None, "", "",
     "Save the steps so far, with their IR"},
    {Close, "File", true, "Close", Icon::Home, "Ctrl+W", "", "Go back to the welcome page"},
    {Quit, "File", false, "Quit", Icon::Quit, "Ctrl+Q"},

    {Copy, "Edit", false, "Copy", Icon::Copy, "Ctrl+C"},
    {SelectAll, "Edit", false, "Select All", Icon::None, "Ctrl+A"},
    {Find, "Edit", true, "Find…", Icon::Search, "Ctrl+F", "", "Find text in this step's IR"},
    {FindInSteps, "Edit", false, "Find in All Steps…", Icon::Search, "Ctrl+Shift+F", "",
     "Find where a regular expression first appears and last vanishes"},

    {ShowIr, "View", false, "IR", Icon::Code, "1", "", "The module after this step", Dock::Main},
    {ShowDiff, "View", false, "Diff", Icon::Diff, "2", "", "What this step changed", Dock::Main},
    {ShowRewrites, "View", false, "Rewrites", Icon::List, "Shift+R", "",
     "The patterns that fired inside this step", Dock::Main},
    {ShowCompare, "View", false, "Compare", Icon::Exchange, "Shift+D", "",
     "This run beside another", Dock::Main},
    {ShowGraph, "View", false, "Graph", Icon::Graph, "3", "", "Control flow, dataflow and calls",
     Dock::Main},
    {ShowDevices, "View", false, "Devices", Icon::Chip, "4", "",
     "Devices, and what is placed on them", Dock::Main},
    {ShowRun, "View", false, "Run", Icon::Bolt, "5", "",
     "The compiled program's inputs and results", Dock::Main},
    {ShowChart, "View", false, "Chart", Icon::Chart, "C", "",
     "Ops by dialect, and time, across the pipeline", Dock::Main},
    {ShowPass, "View", false, "Pass", Icon::Book, "6", "",
     "What this pass does, and its statistics", Dock::Bottom},
    {ShowDiagnostics, "View", false, "Diagnostics", Icon::Warning, "7", "",
     "Errors, warnings and remarks of all steps", Dock::Bottom},
    {ShowOutput, "View", false, "Output", Icon::Terminal, "8", "", "What this pass printed",
     Dock::Bottom},
    {ShowOpHistory, "View", false, "History", Icon::History, "B", "",
     "Which passes created, changed and erased the op at the cursor", Dock::Bottom},
    {ShowUses, "View", false, "Uses", Icon::Link, "", "", "The lines that use a name",
     Dock::Bottom},
    {ToggleUnified, "View", true, "Unified Diff", Icon::Unified, "U", "",
     "Show the diff in one column"},
    {PinStep, "View", false, "Compare with This Step", Icon::Pin, "M", "",
     "Compare other steps with this one, or stop doing so"},
    {ToggleUnchanged, "View", false, "Hide Unchanged Steps", Icon::Filter, "Shift+H", "",
     "Leave the passes that changed nothing out of the timeline"},
    {ToggleWrap, "View", false, "Wrap Lines", Icon::Wrap, "W", "", "Wrap long lines"},
    {FitGraph, "View", false, "Fit Graph", Icon::Fit, "F", "", "Show the whole graph"},
    {TidyGraph, "View", false, "Tidy Graph", Icon::Graph, "T", "",
     "Close the gaps that stepping has left"},
    {NextGraphKind, "View", false, "Next Kind of Graph", Icon::None, "G", "",
     "Control flow, dataflow or calls"},
    {ToggleTheme, "View", true, "Light Theme", Icon::Contrast, "Ctrl+T", "",
     "Switch between the dark and light themes"},
    {ZoomIn, "View", false, "Zoom In", Icon::ZoomIn, "Ctrl+=", "Ctrl++"},
    {ZoomOut, "View", false, "Zoom Out", Icon::ZoomOut, "Ctrl+-"},
    {ResetZoom, "View", false, "Reset Zoom", Icon::None, "Ctrl+0"},
    {EnlargePanel, "View", false, "Enlarge Panel", Icon::Fit, "F11", "Z",
     "Give the panel that has the keyboard more room, or take it back"},
    {WidenTimeline, "View", false, "Wider Timeline", Icon::None, "Ctrl+Shift+Right"},
    {NarrowTimeline, "View", false, "Narrower Timeline", Icon::None, "Ctrl+Shift+Left"},
    {RaiseLowerPanel, "View", false, "Taller Lower Panel", Icon::None, "Ctrl+Shift+Up"},
    {SinkLowerPanel, "View", false, "Shorter Lower Panel", Icon::None, "Ctrl+Shift+Down"},
    {MoveInnerEdgeRight, "View", false, "Move Divider Right", Icon::None, "Alt+Shift+Right"},
    {MoveInnerEdgeLeft, "View", false, "Move Divider Left", Icon::None, "Alt+Shift+Left"},
    {MoveInnerEdgeUp, "View", false, "Move Divider Up", Icon::None, "Alt+Shift+Up"},
    {MoveInnerEdgeDown, "View", false, "Move Divider Down", Icon::None, "Alt+Shift+Down"},
    {ResetLayout, "View", false, "Reset Layout"},

    {Palette, "Go", false, "All Commands…", Icon::Keyboard, "Ctrl+Shift+P", "F1",
     "Find any command, pass, symbol or line"},
    {GoToStep, "Go", true, "Go to Pass…", Icon::List, "Ctrl+P"},
    {GoToSymbol, "Go", false, "Go to Symbol…", Icon::Cube, "Ctrl+Shift+O"},
    {GoToLine, "Go", false, "Go to Line…", Icon::None, "Ctrl+G"},
    {GoToUnplaced, "Go", false, "First Unplaced Op", Icon::Warning, "Ctrl+U", "",
     "Go to the first op that has no device, or several"},
    {SymbolHistory, "Go", false, "History of a Symbol…", Icon::Cube, "H", "",
     "Show one function alone, or the whole module again"},
    {GoToDefinition, "Go", true, "Go to Definition", Icon::None, "F12", "",
     "Of the value, block, symbol or alias at the cursor"},
    {FindUses, "Go", false, "List Uses", Icon::Link, "Shift+F12", "",
     "Of the value, block, symbol or alias at the cursor"},
    {GoBack, "Go", false, "Back", Icon::None, "Alt+Left", "", "Return to where you jumped from"},
    {GoForward, "Go", false, "Forward", Icon::None, "Alt+Right"},
    {NextDescendant, "Go", true, "Next Descendant", Icon::Down, "D", "",
     "Go to the next op that descends from the one you clicked"},
    {ForgetOp, "Go", false, "Stop Following the Op", Icon::Close, "X", "",
     "Stop following this op"},
    {NextChange, "Go", true, "Next Change", Icon::Down, "N", "", "Go to the next change"},
    {PreviousChange, "Go", false, "Previous Change", Icon::Up, "P", "",
     "Go to the previous change"},
    {UnfoldAll, "Go", false, "Show Unchanged Lines", Icon::Unfold, "A", "",
     "Open all folds of the diff"},

    {StepForward, "Pipeline", false, "Step", Icon::StepForward, "Right", "",
     "Go to the next pass, running it if needed"},
    {StepBack, "Pipeline", false, "Step Back", Icon::StepBack, "Left", "",
     "Go to the previous pass"},
    {NextChangedStep, "Pipeline", false, "Next Changed Step", Icon::Forward, "]", "Shift+Right",
     "Go to the next pass that changes the IR"},
    {PreviousChangedStep, "Pipeline", false, "Previous Changed Step", Icon::Rewind, "[",
     "Shift+Left", "Go to the previous pass that changed the IR"},
    {GoToInput, "Pipeline", false, "Go to Input", Icon::ToStart, "I", "",
     "Go to the IR before any pass"},
    {ExpandStep, "Pipeline", false, "Expand into Rewrites", Icon::List, "R", "",
     "Run this pass again, and list each pattern that fires"},
    {RunToEnd, "Pipeline", true, "Run to End", Icon::ToEnd, "E", "", "Run all remaining passes"},
    {Restart, "Pipeline", false, "Restart", Icon::Restart, "Ctrl+R", "",
     "Read the file again and start from the input"},
    {ToggleWatch, "Pipeline", false, "Restart When the File Changes", Icon::None, "", "",
     "Run a module again each time it is saved"},
    {NextRun, "Pipeline", true, "Next Run", Icon::Fork, "Ctrl+Tab", "Ctrl+PageDown",
     "Switch between the original and its forks"},
    {CompareWithOrigin, "Pipeline", false, "Compare with the Original", Icon::Exchange, "O", "",
     "Find where this fork parts from the run that it was made from"},
    {CloseRun, "Pipeline", false, "Close This Fork", Icon::Close, "Ctrl+Shift+W"},
    {RunProgram, "Pipeline", true, "Run Program", Icon::Play, "F5", "Ctrl+Enter",
     "Finish the pipeline, then run the last snapshot"},
    {VerifyProgram, "Pipeline", false, "Verify", Icon::Check, "F6", "",
     "Compare each dispatch with a plain CPU reference"},
    {Cancel, "Pipeline", false, "Cancel", Icon::Stop, "Esc", "",
     "Stop the running pass or program"},

    {.command = LineUp, .key = "Up"},
    {.command = LineDown, .key = "Down"},
    {.command = PageUp, .key = "PageUp"},
    {.command = PageDown, .key = "PageDown"},
    {.command = ScrollToTop, .key = "Home", .otherKey = "Ctrl+Home"},
    {.command = ScrollToBottom, .key = "End", .otherKey = "Ctrl+End"},
    {CursorUp, "Edit", true, "Cursor Up", Icon::None, "Ctrl+Up", "", "Move the cursor by a line"},
    {CursorDown, "Edit", false, "Cursor Down", Icon::None, "Ctrl+Down", "",
     "Move the cursor by a line"},
    {.command = SelectUp, .key = "Shift+Up"},
    {.command = SelectDown, .key = "Shift+Down"},
    {PreviousName, "Edit", false, "Previous Name", Icon::None, ",", "",
     "Select a value, block, symbol or alias on the cursor's line"},
    {NextName, "Edit", false, "Next Name", Icon::None, ".", "",
     "Select a value, block, symbol or alias on the cursor's line"},
    {.command = PanLeft, .key = "Ctrl+Left"},
    {.command = PanRight, .key = "Ctrl+Right"},
    {.command = Magnify,
     .icon = Icon::ZoomIn,
     .key = "+",
     .otherKey = "=",
     .tip = "Zoom in on the graph"},
    {.command = Shrink, .icon = Icon::ZoomOut, .key = "-", .tip = "Zoom out of the graph"},
});

static_assert(std::ranges::all_of(kCommands, [](const CommandInfo &entry) {
  return &kCommands[static_cast<size_t>(entry.command)] == &entry;
}));

constexpr std::array<llvm::StringRef, 7> kMenus = {"File",     "Edit",  "View", "Go",
                                                   "Pipeline", "Debug", "Help"};

/// A feature's panels follow the built-in ones, and its other commands end their menu.
std::pair<size_t, int> rankOf(const CommandInfo &entry) {
  bool leaves = entry.command == Close || entry.command == Quit;
  return {llvm::find(kMenus, entry.menu) - kMenus.begin(),
          entry.panel && entry.menu == "View" ? 0 : 1 + leaves};
}

} // namespace

llvm::ArrayRef<CommandInfo> commands() {
  static const auto all = [] {
    std::vector<CommandInfo> added = featureCommands();
    std::multimap<std::pair<size_t, int>, CommandInfo> ranked;
    for (const CommandInfo &entry : llvm::concat<const CommandInfo>(kCommands, added))
      ranked.emplace(rankOf(entry), entry);
    return llvm::to_vector<0>(llvm::make_second_range(ranked));
  }();
  return all;
}

const CommandInfo &info(Command command) {
  llvm::ArrayRef<CommandInfo> all = commands();
  return isBuiltIn(command) ? kCommands[static_cast<size_t>(command)]
                            : *std::ranges::find(all, command, &CommandInfo::command);
}

std::optional<Command> commandForKey(llvm::StringRef key) {
  for (const CommandInfo &entry : commands())
    if (!key.empty() && (entry.key == key || entry.otherKey == key))
      return entry.command;
  return std::nullopt;
}

bool followsFocus(Command command) {
  return command == Copy || command == SelectAll || (command >= LineUp && command <= PanRight);
}

ui::Button commandButton(Command command, ui::Button::Look look) {
  const CommandInfo &entry = info(command);
  return {
      .label = entry.label, .icon = entry.icon, .look = look, .tip = entry.tip, .key = entry.key};
}

} // namespace passlens::views
