#include "core/catalog/GenericDiff.h"

#include "core/catalog/Inspector.h"
#include "core/worker/Inspection.h"

#include <nlohmann/json.hpp>

namespace passlens::catalog {
namespace {

/// It shows in the module, or one of the ops in it, being in generic form.
bool breaksVerifier(const Step &step) {
  if (step.status != StepStatus::Failed)
    return false;
  auto snapshot = llvm::expectedToOptional(step.snapshot());
  return snapshot && llvm::any_of((*snapshot)->units(), [&](const Snapshot::UnitPtr &unit) {
           if (unit->kind != UnitKind::Header && unit->kind != UnitKind::Op)
             return false;
           auto text = llvm::expectedToOptional((*snapshot)->text(*unit, Literals::Folded));
           return text && llvm::StringRef(*text).ltrim().starts_with('"');
         });
}

std::optional<std::string> printGeneric(const Step &step, const SourceOptions &flags,
                                        const std::stop_token &stop) {
  std::optional<std::string> text;
  auto take = [&](nlohmann::json &answer) { text = answer.value("text", ""); };
  if (llvm::errorToBool(inspect({inspection::genericTask, {}, &step}, flags, take, stop)))
    return std::nullopt;
  return text;
}

} // namespace

std::optional<diff::Diff> diffInGenericForm(const Step &before, const Step &after,
                                            const SourceOptions &flags,
                                            const std::stop_token &stop) {
  if (!breaksVerifier(before) && !breaksVerifier(after))
    return std::nullopt;
  std::optional<std::string> left = printGeneric(before, flags, stop),
                             right = left ? printGeneric(after, flags, stop) : std::nullopt;
  if (!left || !right)
    return std::nullopt;
  return diff::Diff(diff::UnitText{std::move(*left)}, diff::UnitText{std::move(*right)});
}

} // namespace passlens::catalog
