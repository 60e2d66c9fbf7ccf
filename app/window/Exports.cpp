#include "app/window/Exports.h"

#include "core/export/Export.h"
#include "core/export/MlirExport.h"
#include "core/export/PatchExport.h"
#include "core/graph/Output.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "views/share/ShareFeature.h"

#include "llvm/Support/Path.h"

namespace passlens::window {
namespace {

using views::Command;

/// Such as `lenet-012-cse.mlir`.
std::string nameOf(const views::Model &model, size_t step, llvm::StringRef extension) {
  return exportStem(model.stepping) + "-" + exportName(*model.steps()[step], extension);
}

Export stepsAs(ExportFormat format, Extract extract, std::string name) {
  return {std::move(name), [format, extract = std::move(extract)](const std::string &path) {
            return exportSteps(extract, format, path);
          }};
}

llvm::Error writeGraph(const views::FunctionGraph *shown, llvm::StringRef path,
                       llvm::ArrayRef<std::string> inputs) {
  if (!shown || shown->graph.nodes.empty())
    return makeError("this step has nothing to draw");
  return writeFile(path, inputs, [&](llvm::raw_ostream &out) {
    out << graph::render(shown->graph, llvm::sys::path::extension(path).substr(1).lower(),
                         views::kGraphMetrics);
    return llvm::Error::success();
  });
}

} // namespace

std::optional<Export> exportFor(Command command, const Workspace &workspace) {
  const views::Model &model = workspace.model;
  size_t step = workspace.selection.step;
  auto extract = [&](size_t first, size_t last) {
    return views::findFeature<views::ShareFeature>(workspace.features.all())->extract(first, last);
  };
  switch (command) {
  case Command::SaveTrace:
    return Export{
        exportStem(model.stepping) + (workspace.origin ? "-fork.lens" : ".lens"),
        [session = workspace.session](const std::string &path) { return session->save(path); }};
  case Command::ExportSnapshot:
    return stepsAs(ExportFormat::Module, extract(step, step), nameOf(model, step, ".mlir"));
  case Command::ExportPatch:
    // It is for the file that Export IR makes of the step before.
    return Export{nameOf(model, step, ".patch"),
                  [part = extract(step, step),
                   target = nameOf(model, step - 1, ".mlir")](const std::string &path) {
                    return writeFile(path, part.inputs, [&](llvm::raw_ostream &out) {
                      return exportPatch(part, target, out);
                    });
                  }};
  case Command::ExportGraph:
    return Export{nameOf(model, step, ".svg"),
                  [inputs = extract(step, step).inputs,
                   shown = model.graph(step, workspace.selection.graph).value](
                      const std::string &path) { return writeGraph(shown.get(), path, inputs); }};
  case Command::ExportJson:
    return stepsAs(ExportFormat::Json, extract(0, model.steps().size() - 1),
                   exportStem(model.stepping) + ".json");
  default:
    return std::nullopt;
  }
}

} // namespace passlens::window
