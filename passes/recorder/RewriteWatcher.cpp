// An action does not tell whether its pattern applied, so the IR is hashed around each one. That
// takes time that grows with the square of a function's size. So once it has cost too much, only
// the op of each action is watched, and what happens between actions joins the next rewrite.
#include "passes/recorder/RewriteWatcher.h"

#include "core/support/Errors.h"
#include "passes/recorder/OpList.h"
#include "passes/recorder/PassWatcher.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"

#include <unistd.h>

using namespace mlir;

namespace passlens::recorder {
namespace {

constexpr StringLiteral patternTag = "apply-pattern", passTag = "pass-execution";
/// Larger constants are left out of the texts, which would otherwise cost as much as the weights.
constexpr int64_t maxPrintedElements = 1024;

/// How many ops may be hashed, in all and for each moment.
constexpr uint64_t freeWork = 10'000'000, workPerMoment = 100;

Operation *opOf(const tracing::Action &action) {
  ArrayRef<IRUnit> units = action.getContextIRUnits();
  return units.empty() ? nullptr : dyn_cast_if_present<Operation *>(units.front());
}

/// An action keeps its pattern private, and only prints the name.
std::string patternOf(const tracing::Action &action) {
  std::string printed;
  llvm::raw_string_ostream out(printed);
  action.print(out);
  std::string name = StringRef(printed).split("pattern: ").second.str();
  for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::", "mlir::"})
    for (size_t at = 0; (at = name.find(noise, at)) != std::string::npos;)
      name.erase(at, noise.size());
  return name.empty() ? "(unnamed pattern)" : name;
}

std::string printModule(Operation *module, bool generic) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.SetBuffered();
  module->print(out, OpPrintingFlags()
                         .assumeVerified()
                         .printGenericOpForm(generic)
                         .elideLargeElementsAttrs(maxPrintedElements)
                         .elideLargeResourceString(maxPrintedElements));
  out.flush();
  return text;
}

} // namespace

void RewriteWatcher::watch(Operation *root) {
  module = root;
  frames = {{.rewrite = {.op = module->getName().getStringRef().str()}}};
  if (job.moments->empty())
    findChange(nullptr);
  else
    sendText();
  module->getContext()->registerActionHandler(
      [this](function_ref<void()> perform, const tracing::Action &action) {
        onAction(perform, action);
      });
}

RewriteWatcher::Frame RewriteWatcher::describe(const tracing::Action &action) const {
  Operation *op = opOf(action);
  Frame frame{.rewrite = {.op = op->getName().getStringRef().str()}};
  if (action.getTag() == patternTag)
    frame.rewrite.pattern = patternOf(action);
  else
    frame.isAdaptor =
        static_cast<const PassExecutionAction &>(action).getPass().getArgument().empty();
  if (const char *symbol = symbolAround(op))
    frame.rewrite.symbol = symbol;
  if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
      place && place.getFilename() == job.name)
    frame.rewrite.line = place.getLine();
  for (frame.part = op; frame.part && frame.part->getParentOp() != module;)
    frame.part = frame.part->getParentOp();
  return frame;
}

void RewriteWatcher::onAction(function_ref<void()> perform, const tracing::Action &action) {
  bool isPattern = action.getTag() == patternTag;
  Operation *op = opOf(action);
  if (!op || !(isPattern || action.getTag() == passTag))
    return perform();

  Frame frame = describe(action);
  if (isQuick || work > freeWork + workPerMoment * moment)
    frame.footprint = Footprint::of(op);
  if (frame.footprint) {
    isQuick = true;
    return performQuickly(perform, std::move(frame));
  }

  // Whoever went from one part to another may have changed a third, but stayed in their own op.
  Operation *searched = frame.part == lastPart ? lastPart : frames.back().part;
  advance(searched, !triesNextPattern(frame, op) && !frames.back().isAdaptor);
  uint64_t start = moment;
  Operation *part = frame.part;
  frames.push_back(std::move(frame));
  lastPart = part;
  untouched = nullptr;
  perform();
  // A pattern on a function may change its callers too.
  advance(isPattern && op == part ? nullptr : part);
  frames.pop_back();
  lastPart = part;
  untouched = isPattern && lastChange <= start ? op : nullptr;
}

void RewriteWatcher::performQuickly(function_ref<void()> perform, Frame frame) {
  ++moment;
  // A conversion goes on to the ops that a pattern made before that pattern's action ends.
  if (!frames.back().rewrite.pattern.empty())
    checkFootprint();
  frames.push_back(std::move(frame));
  perform();
  ++moment;
  if (!frames.back().isAdaptor)
    checkFootprint();
  frames.pop_back();
}

void RewriteWatcher::checkFootprint() {
  std::optional<Footprint> &footprint = frames.back().footprint;
  if (!footprint || !footprint->changed())
    return;
  footprint.reset();
  send(lastChange);
}

void RewriteWatcher::send(uint64_t from) {
  Rewrite rewrite = frames.back().rewrite;
  rewrite.from = from;
  rewrite.to = lastChange = moment;
  channel.send(rewrite);
}

bool RewriteWatcher::triesNextPattern(const Frame &frame, Operation *op) {
  const Rewrite &tried = frame.rewrite;
  bool isNext = op == untouched && tried.op == firstTried.op && tried.pattern != firstTried.pattern;
  if (!isNext)
    firstTried = tried;
  return isNext;
}

void RewriteWatcher::advance(Operation *part, bool mayHaveChanged) {
  ++moment;
  if (!job.moments->empty())
    return sendText();
  // In quick mode, the actions that were open before it began may have missed a change anywhere.
  if (isQuick ? frames.back().isAdaptor || !findChange(nullptr)
              : !mayHaveChanged || !findChange(part))
    return;
  // A change outside patterns may have lain unseen for a while.
  send(isQuick || frames.back().rewrite.pattern.empty() ? lastChange : moment - 1);
}

/// `part` may have been erased, so it is read only if the module still lists it.
bool RewriteWatcher::findChange(Operation *part) {
  auto children = module->getRegion(0).getOps();
  uint64_t outline = mix(1, module->getRawDictionaryAttrs().getAsOpaquePointer());
  for (Operation &child : children) {
    outline = mix(outline, &child);
    ++work;
  }
  bool changed = std::exchange(outlineHash, outline) != outline;
  auto rehash = [&](Operation *op) {
    uint64_t hash = hashTree(op);
    Part &known = parts[op];
    if (known.size == 0)
      op->walk([&](Operation *) { ++known.size; });
    work += known.size;
    changed |= std::exchange(known.hash, hash) != hash;
  };
  if (part && !changed)
    rehash(part);
  else
    for (Operation &child : children)
      rehash(&child);
  return changed;
}

void RewriteWatcher::sendText() {
  if ((*job.moments)[textsSent] != moment)
    return;
  MomentText text{moment, printModule(module, /*generic=*/true)};
  {
    ScopedDiagnosticHandler silence(module->getContext(), [](mlir::Diagnostic &) {});
    if (succeeded(verify(module)))
      text.custom = printModule(module, /*generic=*/false);
  }
  channel.send(std::move(text));
  if (++textsSent == job.moments->size())
    _exit(exitSuccess);
}

} // namespace passlens::recorder
