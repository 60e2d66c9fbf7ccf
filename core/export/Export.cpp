#include "core/export/Export.h"

#include "core/export/JsonExport.h"
#include "core/export/MarkdownExport.h"
#include "core/export/MlirExport.h"
#include "core/export/PatchExport.h"
#include "core/export/html/Page.h"
#include "core/support/Files.h"

namespace passlens {

llvm::Error exportSteps(const Extract &extract, ExportFormat format, llvm::StringRef path) {
  if (format == ExportFormat::Patches)
    return exportPatchSeries(extract, path);
  if (format == ExportFormat::Modules)
    return exportFolder(
        extract, extract.steps(), path, ".mlir",
        [&](const Step &step, llvm::raw_ostream &out) { return exportModule(extract, step, out); });
  return writeFile(path, extract.inputs, [&](llvm::raw_ostream &out) {
    switch (format) {
    case ExportFormat::Patch:
      return exportPatch(extract, exportName(extract.base()), out);
    case ExportFormat::Json:
      return exportJson(*extract.trace, extract.steps(), out, extract.chosenNotes(),
                        [&](const Step &step) { return extract.reach(step); });
    case ExportFormat::Markdown:
      return exportMarkdown(extract, out);
    case ExportFormat::Html:
      return html::exportPage(extract, out);
    default:
      return exportModule(extract, *extract.steps().back(), out);
    }
  });
}

} // namespace passlens
