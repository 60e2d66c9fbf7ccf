#include "views/Panels.h"

#include "views/panels/ChartView.h"
#include "views/panels/CompareView.h"
#include "views/panels/DevicesView.h"
#include "views/panels/DiagnosticsView.h"
#include "views/panels/DiffView.h"
#include "views/panels/GraphView.h"
#include "views/panels/HistoryView.h"
#include "views/panels/IrView.h"
#include "views/panels/OutputView.h"
#include "views/panels/PassView.h"
#include "views/panels/RewritesView.h"
#include "views/panels/RunView.h"
#include "views/panels/UsesView.h"

namespace passlens::views {

std::unique_ptr<PanelView> createPanel(Command command) {
  switch (command) {
  case Command::ShowIr:
    return std::make_unique<IrView>();
  case Command::ShowDiff:
    return std::make_unique<DiffView>();
  case Command::ShowRewrites:
    return std::make_unique<RewritesView>();
  case Command::ShowCompare:
    return std::make_unique<CompareView>();
  case Command::ShowGraph:
    return std::make_unique<GraphView>();
  case Command::ShowDevices:
    return std::make_unique<DevicesView>();
  case Command::ShowRun:
    return std::make_unique<RunView>();
  case Command::ShowChart:
    return std::make_unique<ChartView>();
  case Command::ShowPass:
    return std::make_unique<PassView>();
  case Command::ShowDiagnostics:
    return std::make_unique<DiagnosticsView>();
  case Command::ShowOutput:
    return std::make_unique<OutputView>();
  case Command::ShowOpHistory:
    return std::make_unique<HistoryView>();
  case Command::ShowUses:
    return std::make_unique<UsesView>();
  default:
    return nullptr;
  }
}

} // namespace passlens::views
