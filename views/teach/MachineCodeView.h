// The assembly, SPIR-V or PTX of one function, beside a list of them all.
#pragma once

#include "views/Panels.h"
#include "views/code/CodeColumn.h"
#include "views/panels/SymbolList.h"
#include "views/teach/MachineCode.h"

namespace passlens::views {

class MachineCodeView : public PanelView {
public:
  explicit MachineCodeView(MachineCode &code) : code(code) {}

  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  void drawTargets(ui::Rect &bar, const Context &context);
  /// Returns whether the run has a last step to compile.
  static bool awaitEnd(ui::Rect area, const Context &context);
  void show(size_t function);
  void point(float height);
  void drawFunctions(ui::Rect area);
  void drawLines(ui::Rect area, const Context &context);

  MachineCode &code;
  std::shared_ptr<const MachineCode::Listings> shown;
  size_t current = 0;
  llvm::SmallVector<llvm::StringRef, 0> lines;
  std::string pointedPattern;
  /// Sorted.
  std::vector<size_t> pointed;
  SymbolList functions;
  CodeScroll scroll;
  CodeColumn column{scroll};
};

} // namespace passlens::views
