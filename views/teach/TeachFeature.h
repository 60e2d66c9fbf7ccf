// What a run offers to those who learn: documentation, trying passes, and machine code.
#pragma once

#include "core/catalog/Catalog.h"
#include "views/teach/MachineCode.h"
#include "views/teach/TrialRun.h"

namespace passlens::views {

class TeachFeature : public Feature {
public:
  explicit TeachFeature(Host &host) : code(host.wake()), host(host), trials(host) {}

  void drawAround(ui::Rect &area, const Context &context) override { hovered = nullptr; }
  std::optional<bool> enabled(Command command) const override;
  bool execute(Command command) override;
  std::unique_ptr<PanelView> createPanel(Command command) override;
  std::string explainWord(const ParsedIr &source, uint32_t line, llvm::StringRef word) override;

  MachineCode code;

private:
  void describe(bool prefersOp);

  Host &host;
  TrialRun trials;
  /// What the tooltip of the last frame was about.
  const catalog::IrDoc *hovered = nullptr;
};

} // namespace passlens::views
