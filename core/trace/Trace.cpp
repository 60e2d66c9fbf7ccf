#include "core/trace/Trace.h"

#include "core/support/Errors.h"
#include "core/worker/StepEvent.h"

namespace passlens {

std::string Step::phase() const {
  return compilation > 1 ? "compilation " + std::to_string(compilation) : pass.phase;
}

StepInfo Step::info() const {
  StepInfo saved{*this, pass};
  saved.pass.phase = phase();
  return saved;
}

llvm::Expected<std::string> Step::text(Literals literals) const {
  auto ir = snapshot();
  return ir ? (*ir)->text(literals) : ir.takeError();
}

llvm::Error Step::print(llvm::raw_ostream &out) const {
  auto ir = snapshot();
  return ir ? (*ir)->print(out) : ir.takeError();
}

llvm::Expected<size_t> TraceView::findPlanned(llvm::StringRef name) const {
  size_t count = std::max(steps.size(), info->plan.size());
  if (size_t index = 0; !name.getAsInteger(10, index)) {
    if (index < count)
      return index;
    return makeError("there is no step {0}: the last is {1}", index, count - 1);
  }

  auto [argument, ordinal] = name.split('#');
  size_t wanted = 1;
  if (name.contains('#') && (ordinal.getAsInteger(10, wanted) || wanted == 0))
    return makeError("'{0}' is not a step: runs count from 1, as in '{1}#2'", name, argument);
  size_t runs = 0;
  for (size_t index = 0; index < count; ++index) {
    const PassInfo &pass = index < steps.size() ? steps[index]->pass : info->plan[index];
    if (pass.label() == argument && ++runs == wanted)
      return index;
  }
  if (runs)
    return makeError("there is no step '{0}': the last run is '{1}#{2}'", name, argument, runs);
  return makeError("there is no step '{0}'; give an index, 'last', or a pass that "
                   "'passlens steps' lists",
                   name);
}

const Step *TraceView::failure() const {
  for (const auto &step : steps)
    if (step->status != StepStatus::Ok)
      return step.get();
  return nullptr;
}

llvm::Expected<size_t> TraceView::findStep(llvm::StringRef name) const {
  if (steps.empty())
    return makeError("no step has finished");
  if (name == "last")
    return steps.size() - 1;
  auto index = findPlanned(name);
  if (!index || *index < steps.size())
    return index;
  const Step &last = *steps.back();
  return makeError("step {0} did not run: the last is step {1} ({2}, {3})", name, last.index,
                   last.pass.label(), toString(last.status));
}

Trace::Trace(TraceInfo info, std::shared_ptr<const BlobStore> store) : store(std::move(store)) {
  current.info = std::make_shared<TraceInfo>(std::move(info));
}

/// A small file can name one unit or constant any number of times.
constexpr uint64_t mostTextBytes = uint64_t{4} << 30, mostBytes = uint64_t{32} << 30;

static bool withinLimits(llvm::ArrayRef<Snapshot::UnitPtr> parts) {
  uint64_t all = 0, text = 0;
  for (const Snapshot::UnitPtr &unit : parts) {
    uint64_t own = unit->byteCount;
    for (const Literal &literal : unit->literals)
      own -= std::min(own, literal.size);
    all = llvm::SaturatingAdd(all, unit->byteCount);
    // Stated lines and folded constants take memory too, whatever size a unit claims.
    text = llvm::SaturatingAdd(
        text, std::max<uint64_t>({own, unit->lineCount, unit->literals.size() * sizeof(Literal)}));
    if (text > mostTextBytes || all > mostBytes)
      return false;
  }
  return true;
}

llvm::Error Trace::append(StepEvent event) {
  for (Unit &unit : event.newUnits)
    units.push_back(std::make_shared<Unit>(std::move(unit)));
  std::vector<Snapshot::UnitPtr> parts;
  parts.reserve(event.units.size());
  for (uint32_t number : event.units) {
    if (number >= units.size())
      return makeError("step {0} refers to text that is missing", current.steps.size());
    parts.push_back(units[number]);
  }
  if (!withinLimits(parts))
    return makeError("step {0} is over the limit of {1} GiB of text, or {2} GiB with its constants",
                     current.steps.size(), mostTextBytes >> 30, mostBytes >> 30);

  auto pass = std::make_shared<PassInfo>(std::move(event.info.pass));
  auto step = std::make_shared<Step>(std::move(pass), std::move(event.info));
  step->index = current.steps.size();
  std::shared_ptr<const Snapshot> previous = last;
  if (!last || !llvm::equal(parts, last->units()))
    last = std::make_shared<Snapshot>(std::move(parts), store);
  step->changed = previous && event.changed.value_or(!last->sameAs(*previous));
  step->lineCount = last->lineCount();
  step->byteCount = last->byteCount();
  step->snapshot = [snapshot = last] { return snapshot; };

  std::lock_guard lock(mutex);
  current.steps.push_back(std::move(step));
  published.reset();
  return llvm::Error::success();
}

std::shared_ptr<const TraceView> Trace::view() const {
  std::lock_guard lock(mutex);
  if (!published)
    published = std::make_shared<TraceView>(current);
  return published;
}

} // namespace passlens
