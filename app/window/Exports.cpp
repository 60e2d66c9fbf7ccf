#include "app/window/Exports.h"

#include "core/diff/Output.h"
#include "core/export/JsonExport.h"
#include "core/export/MlirExport.h"
#include "core/graph/Output.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/Support/Path.h"

namespace passlens::window {
namespace {

using views::Command;

/// Such as `lenet-012-cse`.
std::string nameOf(const views::Model &model, size_t step) {
  return (llvm::sys::path::stem(model.path) + "-" +
          llvm::sys::path::stem(exportName(*model.steps()[step])))
      .str();
}

llvm::Error printPatch(const Step &before, const Step &after, llvm::StringRef name,
                       llvm::raw_ostream &out) {
  auto left = before.text(Literals::Full);
  if (!left)
    return left.takeError();
  auto right = after.text(Literals::Full);
  if (!right)
    return right.takeError();
  out << diff::rawDiff(*left, *right, name, name);
  return llvm::Error::success();
}

} // namespace

std::optional<Export> exportFor(Command command, const Workspace &workspace) {
  const views::Model &model = workspace.model;
  std::shared_ptr<const Step> step = model.steps()[workspace.selection.step];
  auto stream = [&](const char *extension, std::function<llvm::Error(llvm::raw_ostream &)> print) {
    return Export{nameOf(model, step->index) + extension,
                  [source = model.path, print = std::move(print)](const std::string &path) {
                    return writeFile(path, source, print);
                  }};
  };
  switch (command) {
  case Command::SaveTrace:
    return Export{
        llvm::sys::path::stem(model.path).str() + ".lens",
        [session = workspace.session](const std::string &path) { return session->save(path); }};
  case Command::ExportSnapshot:
    return stream(".mlir", [step](llvm::raw_ostream &out) { return step->print(out); });
  case Command::ExportPatch:
    return stream(".patch",
                  [step, before = model.steps()[step->index - 1],
                   name = nameOf(model, step->index - 1) + ".mlir"](llvm::raw_ostream &out) {
                    return printPatch(*before, *step, name, out);
                  });
  case Command::ExportGraph:
    return Export{
        nameOf(model, step->index) + ".svg",
        [source = model.path, shown = model.graph(step->index, workspace.selection.graph).value](
            const std::string &path) {
          return writeFile(path, source, [&](llvm::raw_ostream &out) -> llvm::Error {
            if (!shown || shown->graph.nodes.empty())
              return makeError("this step has nothing to draw");
            out << graph::render(shown->graph, llvm::sys::path::extension(path).substr(1).lower(),
                                 views::kGraphMetrics);
            return llvm::Error::success();
          });
        }};
  case Command::ExportJson:
    return Export{llvm::sys::path::stem(model.path).str() + ".json",
                  [source = model.path, trace = model.session.trace](const std::string &path) {
                    return writeFile(path, source, [&](llvm::raw_ostream &out) {
                      return exportJson(*trace, trace->steps, out);
                    });
                  }};
  default:
    return std::nullopt;
  }
}

} // namespace passlens::window
