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
namespace {

template <typename View>
std::unique_ptr<PanelView> create() {
  return std::make_unique<View>();
}

constexpr auto kPanels = std::to_array<PanelInfo>({
    {Command::ShowIr, Dock::Main, create<IrView>},
    {Command::ShowDiff, Dock::Main, create<DiffView>},
    {Command::ShowRewrites, Dock::Main, create<RewritesView>},
    {Command::ShowCompare, Dock::Main, create<CompareView>},
    {Command::ShowGraph, Dock::Main, create<GraphView>},
    {Command::ShowDevices, Dock::Main, create<DevicesView>},
    {Command::ShowRun, Dock::Main, create<RunView>},
    {Command::ShowChart, Dock::Main, create<ChartView>},
    {Command::ShowPass, Dock::Bottom, create<PassView>},
    {Command::ShowDiagnostics, Dock::Bottom, create<DiagnosticsView>},
    {Command::ShowOutput, Dock::Bottom, create<OutputView>},
    {Command::ShowOpHistory, Dock::Bottom, create<HistoryView>},
    {Command::ShowUses, Dock::Bottom, create<UsesView>},
});

} // namespace

llvm::ArrayRef<PanelInfo> panels() { return kPanels; }

const PanelInfo *panelShownBy(Command command) {
  const auto *found = std::ranges::find(kPanels, command, &PanelInfo::command);
  return found == kPanels.end() ? nullptr : found;
}

} // namespace passlens::views
