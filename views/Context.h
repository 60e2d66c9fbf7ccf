// A view is given the model and the selection, and answers with requests.
#pragma once

#include "views/Commands.h"
#include "views/Preferences.h"
#include "views/code/TextRange.h"
#include "views/model/Model.h"

#include <map>
#include <variant>

namespace passlens::views {

class Feature;

/// Lists the uses of a name.
struct PickName {
  std::shared_ptr<const ParsedIr> source;
  ir::Name name;
};

struct Selection {
  /// Always a finished step.
  size_t step = 0;
  /// By dock: the command that shows the panel in front.
  std::array<Command, 2> panels = {Command::ShowIr, Command::ShowPass};
  Dock focus = Dock::Main;
  /// The line of this step to bring into view, from 0. `jumps` counts such requests.
  std::optional<uint32_t> line;
  size_t jumps = 0;
  /// The line of this step that the IR and the graph both have selected.
  std::optional<uint32_t> cursor;
  GraphChoice graph;
  /// The function to run, and what was typed for each argument of each function.
  std::string entryPoint;
  std::map<std::pair<std::string, size_t>, std::string> inputs;
  /// The op that was last clicked, which is followed from step to step.
  std::optional<history::Place> op;
  std::optional<PickName> name;
  /// What the diff compares with, instead of the step before.
  std::optional<size_t> pinnedStep;
  /// Kinds of device. Empty for the source's own, and for no comparison.
  std::string runDevice, comparedDevice;

  bool shows(Command panel) const { return llvm::is_contained(panels, panel); }
  /// The chosen one of `entryPoints`, else `main`, else the first. Null if there are none.
  const EntryPoint *functionToRun(llvm::ArrayRef<EntryPoint> entryPoints) const;
  std::string input(const EntryPoint &function, size_t argument) const;
};

struct OpenFile {
  std::string path;
  /// A compiler to run instead.
  std::vector<std::string> command;
  /// The passes to run on it, in the place of those on the command line.
  std::optional<std::string> pipeline;
};
/// Shows only this symbol, and the steps that change it.
struct ShowHistory {
  std::string path;
};
/// Runs the pipeline up to the step if need be.
struct GoToStep {
  size_t step;
};
struct GoToLine {
  size_t step;
  uint32_t line;
};
/// Selects a line without leaving the panel.
struct SelectLine {
  size_t step;
  uint32_t line;
};
struct PickSymbol {
  std::string path;
  bool keepsCursor = false;
};
/// Flips a graph::Toggle.
struct ToggleInGraph {
  std::string name;
};
struct PickOp {
  history::Place place;
};
/// By its place in the list of runs.
struct PickRun {
  size_t index;
};
/// Brings a panel to the front of its dock, and leaves the keyboard where it is.
struct PlacePanel {
  Command panel;
};
/// For the status bar.
struct Notice {
  std::string text;
};
struct PickEntryPoint {
  std::string name;
};
struct PickRunDevices {
  std::string device, compared;
};
struct SetInput {
  std::string function;
  size_t argument;
  std::string text;
};
struct ChooseInputFile {
  std::string function;
  size_t argument;
};
/// Copies IR with its constants in full.
struct CopyIr {
  size_t step;
  TextRange range;
};
struct CopyText {
  std::string text;
};
/// A `Dock` asks for the keyboard.
using Request =
    std::variant<Command, Dock, OpenFile, ShowHistory, GoToStep, GoToLine, SelectLine, PickSymbol,
                 ToggleInGraph, graph::Kind, PickEntryPoint, PickRunDevices, SetInput,
                 ChooseInputFile, CopyIr, CopyText, PickOp, PickName, Notice, PickRun, PlacePanel>;

/// The part of a context that also exists while no source is open.
struct Actions {
  llvm::function_ref<bool(Command)> enabled;
  std::vector<Request> &requests;
  /// Views change only the sizes of panes in it.
  Preferences &preferences;

  void request(Request request) const { requests.push_back(std::move(request)); }
  /// Draws `button` at one end of `row`, wired to `command`.
  void button(Command command, ui::Button button, ui::Rect &row,
              ui::Align side = ui::Align::Left) const;
  void iconButton(Command command, ui::Rect &row, ui::Align side = ui::Align::Left) const;
  /// Cuts a pane off `area`. The user can resize it, and its size is remembered under `name`.
  ui::Rect pane(const char *name, ui::Rect &area, ui::Edge side, float defaultEms,
                int growth = 0) const;
};

struct Context : Actions {
  const Model &model;
  const Selection &selection;
  /// The commands that the application leaves to this view, such as Copy.
  llvm::ArrayRef<Command> viewCommands;
  /// Those of the run, then those of the window.
  llvm::ArrayRef<Feature *> features;

  bool got(Command command) const { return llvm::is_contained(viewCommands, command); }
  const Step &step() const { return *model.steps()[selection.step]; }

  /// A `pane` within a panel, whose edge also moves by key.
  ui::Rect innerPane(const char *name, ui::Rect &area, ui::Edge side, float defaultEms) const;

  /// Moves a RowScroll or a PageScroll of this height as the scrolling keys ask.
  template <typename Scroll>
  void scrollByKeys(Scroll &scroll, float height) const {
    scroll.scrollBy((got(Command::LineDown) - got(Command::LineUp)) * ui::codeLineHeight() +
                    (got(Command::PageDown) - got(Command::PageUp)) * height * 0.85f);
    if (got(Command::ScrollToTop) || got(Command::ScrollToBottom))
      scroll.scrollToEdge(got(Command::ScrollToBottom));
  }
};

} // namespace passlens::views
