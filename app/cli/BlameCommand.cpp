#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/history/History.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using history::Event;
using history::History;
using nlohmann::json;

json toJson(const history::Sighting &op) {
  return {
      {"step", op.place.step}, {"line", op.place.line + 1}, {"name", op.name}, {"text", op.text}};
}

json toJson(const Event &event, StepRange steps) {
  json others = json::array();
  for (const history::Sighting &other : event.others)
    others.push_back(toJson(other));
  return {{"step", event.step},
          {"argument", steps[event.step]->pass.argument},
          {"pass", steps[event.step]->pass.name},
          {"event", toString(event.kind).str()},
          {"description", event.describe()},
          {"op", toJson(event.op)},
          {"others", std::move(others)}};
}

json toJson(const History &story, StepRange steps) {
  json events = json::array();
  for (const Event &event : story.events)
    events.push_back(toJson(event, steps));
  return {{"op", toJson(story.op)},
          {"created", events[story.start]},
          {"erased", story.end ? events[*story.end] : json()},
          {"inputLine", story.inputLine ? json(*story.inputLine + 1) : json()},
          {"location", story.location.str()},
          {"exact", story.exact},
          {"history", events}};
}

void print(const History &story, StepRange steps) {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto tell = [&](const Event &event) {
    return nameStep(*steps[event.step]) + ": " + event.describe();
  };
  out << story.op.text << "\n\n";
  out << "Start   " << tell(story.events[story.start]) << '\n';
  out << "End     " << (story.end ? tell(story.events[*story.end]) : "it is in the last step")
      << '\n';
  out << "Input   "
      << (story.inputLine ? llvm::formatv("line {0} of step 0", *story.inputLine + 1).str()
                          : "no op of step 0 is known to be its source");
  if (std::string location = story.location.str(); !location.empty())
    out << ", at " << location;
  out << "\nLinks   " << (story.exact ? "exact" : "inferred from the printed IR") << "\n\n";

  size_t width = 4;
  for (const Event &event : story.events)
    width = std::max(width, steps[event.step]->pass.label().size());
  out << "Step    Line  " << llvm::left_justify("Pass", width) << "  What happened\n";
  for (const Event &event : story.events)
    out << llvm::formatv("{0,4} {1,7}  ", event.step,
                         event.op.place.step == event.step ? std::to_string(event.op.place.line + 1)
                                                           : "")
        << llvm::left_justify(steps[event.step]->pass.label(), width) << "  " << event.op.name
        << ' ' << event.describe() << '\n';
  llvm::outs() << terminalSafe(text);
}

class BlameCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    declareStepFlag(arguments, step);
    arguments.add("--line", "L", line, "A line of the op in the output of 'show', from 1");
    arguments.addFlag("--json", wantsJson, "Print JSON");
  }

  llvm::Expected<int> run() override {
    if (line == 0)
      return makeError("say which op with --line L; lines count from 1 in the output of 'show'");
    auto chosen = source.readUpTo(step, "last");
    if (!chosen)
      return chosen.takeError();
    StepRange steps = chosen->trace->steps;
    history::LinkCache cache;
    auto story = historyAt(history::Lineage(steps, cache), {chosen->step->index, line - 1});
    if (!story)
      return story.takeError();
    if (wantsJson)
      printJson(toJson(*story, steps));
    else
      print(*story, steps);
    return exitSuccess;
  }

  SourceArguments source;
  std::string step;
  unsigned line = 0;
  bool wantsJson = false;
};

} // namespace

std::unique_ptr<Command> makeBlameCommand() { return std::make_unique<BlameCommand>(); }

} // namespace passlens
