pkg_check_modules(VIEWS_UI REQUIRED IMPORTED_TARGET GLOBAL imgui>=1.86 freetype2 fontconfig)
# Distributions keep the back ends' headers beside imgui.h or in a folder under it.
find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${VIEWS_UI_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)

passlens_add_library(views
  SOURCES
    Commands.cpp Context.cpp DeviceColor.cpp Format.cpp Panels.cpp States.cpp
    code/CodeColumn.cpp code/CodeLine.cpp code/FoldedRows.cpp code/PlainTextView.cpp
    code/TextRange.cpp
    devices/DeviceMarks.cpp devices/DeviceRows.cpp devices/RoutePicture.cpp devices/WhatIfView.cpp
    graph/Camera.cpp graph/Painter.cpp model/Graphs.cpp
    model/Explanations.cpp model/Model.cpp model/Results.cpp model/RunState.cpp model/TaskQueue.cpp
    panels/DevicesView.cpp panels/DiagnosticsView.cpp panels/DiffView.cpp panels/GraphView.cpp
    panels/IrView.cpp panels/OutputView.cpp panels/PassView.cpp panels/ResultTable.cpp
    panels/RunView.cpp panels/SymbolList.cpp
    code/CodeLinks.cpp panels/ChartView.cpp panels/HistoryView.cpp panels/UsesView.cpp
    model/Expansion.cpp model/OtherRun.cpp
    panels/CompareView.cpp panels/PickList.cpp panels/RewritesView.cpp
    panels/RunTimeline.cpp panels/Verdict.cpp
    shell/Bars.cpp shell/CompilerDialog.cpp shell/Dialog.cpp shell/FileDialog.cpp shell/Palette.cpp
    shell/TimelineView.cpp shell/Welcome.cpp shell/WorkspaceView.cpp
    ui/Draw.cpp ui/Focus.cpp ui/Fonts.cpp ui/Frame.cpp ui/ImGuiVersion.cpp ui/Overlays.cpp
    ui/Scroll.cpp ui/TextField.cpp ui/Theme.cpp ui/Widgets.cpp
  LINKS passlens_devices passlens_diff passlens_graph passlens_runtime passlens_sources
        passlens_history passlens_runs PkgConfig::VIEWS_UI)
target_include_directories(passlens_views SYSTEM PUBLIC ${IMGUI_BACKENDS})
