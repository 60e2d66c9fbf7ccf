#include "passes/catalog/Placement.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace passlens::inspection {
namespace {

/// Only this protected method tells which ops a pass for an interface accepts.
struct Scheduling : Pass {
  static bool allows(const Pass &pass, Operation *op) {
    bool (Pass::*method)(Operation *) const = &Scheduling::canScheduleOn;
    return (pass.*method)(op);
  }
};

} // namespace

Placement::Placement(ModuleOp module) {
  Nesting nesting;
  add(module, nesting);
}

void Placement::add(Operation *op, Nesting &nesting) {
  places.try_emplace(nesting, op);
  for (Region &region : op->getRegions())
    for (Operation &child : region.getOps())
      if (child.hasTrait<OpTrait::IsIsolatedFromAbove>()) {
        nesting.push_back(child.getName().getStringRef());
        add(&child, nesting);
        nesting.pop_back();
      }
}

std::vector<std::string> Placement::pipelinesFor(const Pass &pass) const {
  std::vector<std::string> outer, inner;
  const Nesting *enclosing = nullptr;
  // A place comes directly before those inside it.
  for (const auto &[nesting, op] : places) {
    if (!Scheduling::allows(pass, op))
      continue;
    std::string pipeline;
    for (StringRef name : nesting)
      pipeline += (name + "(").str();
    pipeline += pass.getArgument().str() + std::string(nesting.size(), ')');
    if (!enclosing || ArrayRef(nesting).take_front(enclosing->size()) != ArrayRef(*enclosing)) {
      enclosing = &nesting;
      outer.push_back(std::move(pipeline));
    } else if (pass.getOpName()) {
      inner.push_back(std::move(pipeline));
    }
  }
  std::vector<std::string> pipelines;
  for (const auto *group : {&outer, &inner})
    if (!group->empty())
      pipelines.push_back(llvm::join(*group, ","));
  return pipelines;
}

} // namespace passlens::inspection
