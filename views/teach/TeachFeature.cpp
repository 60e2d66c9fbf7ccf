#include "views/teach/TeachFeature.h"

#include "core/trace/Reading.h"
#include "views/Features.h"
#include "views/teach/MachineCodeView.h"
#include "views/teach/Manual.h"
#include "views/teach/ManualDialog.h"
#include "views/teach/TeachCommands.h"
#include "views/teach/TrialsView.h"

namespace passlens::views {
namespace {

/// The first paragraph, if it is short enough for a tooltip, or else its first sentences.
std::string introduce(const catalog::IrDoc &doc) {
  constexpr size_t kMostBytes = 360;
  std::vector<catalog::Block> blocks = catalog::readProse(doc.description);
  auto first = llvm::find_if(blocks, [](const catalog::Block &block) {
    return block.kind == catalog::Block::Kind::Paragraph && !block.text().ends_with("Syntax:");
  });
  std::string text = first == blocks.end() ? "" : first->text();
  if (text.size() > kMostBytes)
    text.resize(text.rfind(". ", kMostBytes) + 1);
  return text.find(' ') == std::string::npos ? "" : text;
}

} // namespace

std::optional<bool> TeachFeature::enabled(Command command) const {
  if (command == kForkWithPass)
    return host.selection().shows(kTryPasses) && trials.canFork();
  // The steps of a symbol's history are no modules.
  if (llvm::is_contained({kTryPasses, kShowCode, kShowAssembly, kShowSpirv, kShowPtx}, command))
    return host.model().historySymbol.empty();
  return std::nullopt;
}

bool TeachFeature::execute(Command command) {
  // The window goes on to show these two panels.
  if (command == kTryPasses || command == kShowCode) {
    code.wasAskedFor |= command == kShowCode;
    if (command == kTryPasses)
      trials.start();
    else if (code.device.empty())
      host.session()->runToEnd();
    return false;
  }
  if (command == kShowAssembly || command == kShowSpirv || command == kShowPtx) {
    code.device = command == kShowAssembly ? "cpu" : command == kShowSpirv ? "vulkan" : "cuda";
    host.request(kShowCode);
  } else if (command == kForkWithPass) {
    trials.fork();
  } else if (command == kDescribeOp || command == kDescribePass) {
    describe(command == kDescribeOp);
  } else {
    return false;
  }
  return true;
}

std::unique_ptr<PanelView> TeachFeature::createPanel(Command command) {
  if (command == kShowCode)
    return std::make_unique<MachineCodeView>(code);
  return command == kTryPasses ? std::make_unique<TrialsView>(trials) : nullptr;
}

void TeachFeature::describe(bool prefersOp) {
  const Selection &selection = host.selection();
  std::string name = host.model().pass(selection.step).argument;
  std::optional<history::Place> op = selection.op;
  if (selection.cursor)
    op = history::Place{selection.step, *selection.cursor};
  bool showsTrial = selection.shows(kTryPasses) && trials.isOfSelection() && trials.picked();
  if (prefersOp && hovered)
    name = hovered->name;
  else if (showsTrial)
    name = trials.picked()->argument;
  else if (selection.step && name.empty())
    name = host.model().pass(selection.step).name;

  ManualDialog::FindSubject findSubject = [name] { return name; };
  if (prefersOp && !hovered && !showsTrial && op)
    findSubject = [name, step = host.model().steps()[op->step], line = op->line] {
      ir::DocumentPtr document = llvm::expectedToOptional(readDocument(*step)).value_or(nullptr);
      ir::OpId found =
          document && line < document->lineCount() ? document->opAtLine(line) : ir::kNone;
      return found == ir::kNone ? name : document->ops[found].name.str();
    };
  host.showDialog(std::make_unique<ManualDialog>(std::move(findSubject), host.model()));
}

std::string TeachFeature::explainWord(const ParsedIr &source, uint32_t line, llvm::StringRef word) {
  hovered = areIrDocsRead() ? findDocOfWord(*source.document, line, word) : nullptr;
  if (!hovered)
    return "";
  std::string tip = hovered->name;
  if (!hovered->summary.empty())
    tip += ": " + summarize(*hovered);
  if (std::string introduction = introduce(*hovered); !introduction.empty())
    tip += "\n\n" + introduction;
  return llvm::formatv("{0}\n\n{1}. Press {2} for the whole page.", tip,
                       describeOrigin(hovered->origin, host.model().isLog()),
                       info(kDescribeOp).key);
}

std::unique_ptr<Feature> createTeachFeature(Host &host) {
  return std::make_unique<TeachFeature>(host);
}

} // namespace passlens::views
