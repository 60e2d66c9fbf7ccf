#include "views/panels/Verdict.h"

#include "views/States.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

void drawVerdict(Rect area, const runtime::Verification &verification, const RunResults &results,
                 const Context &context) {
  const runtime::RunReport &report = results.runs.front().report;
  std::string summary = verification.str(report.dispatchesRun);
  if (context.got(Command::Copy))
    context.request(CopyText{summary});
  if (!verification.fault)
    return EmptyState{Icon::Check,
                      report.passed() ? "No fault found" : "No fault before it stopped",
                      llvm::StringRef(summary).trim().str()}
        .draw(area, context);

  const runtime::Fault &fault = *verification.fault;
  area = area.inset(em(0.9f), em(0.7f));
  std::string headline = fault.headline();
  headline.front() = llvm::toUpper(headline.front());
  paragraph(area, headline, {Role::Error, Font::Bold});
  area.cutTop(em(0.4f));
  text(area.cutTop(rowHeight()),
       results.faultLine    ? "line " + std::to_string(fault.line) + ": " + fault.source
       : fault.file.empty() ? "The op has no location"
                            : fault.file + ":" + std::to_string(fault.line),
       {Role::Weak, Font::Code});
  area.cutTop(em(0.4f));
  paragraph(area, fault.details());
  area.cutTop(em(0.7f));
  Rect buttons = area.cutTop(controlHeight());
  if (results.faultLine && Button{"Show the Op", Icon::Code}.drawIn("op", buttons))
    context.request(GoToLine{0, *results.faultLine});
  auto kernel = results.kernelLines.find(fault.dispatch);
  if (kernel != results.kernelLines.end() &&
      Button{"Show the Kernel", Icon::Chip}.drawIn("kernel", buttons))
    context.request(GoToLine{results.kernelStep, kernel->second});
  area.cutTop(em(0.7f));
  paragraph(area, "To save this dispatch's tensors, run passlens verify in a terminal.",
            {Role::Faint, Font::Small});
}

} // namespace passlens::views
