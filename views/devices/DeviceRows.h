// The pieces that the lists of the Devices panel are made of.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

/// Left out if `count` is 0.
ui::Section sectionHeading(std::string title, size_t count);

/// A row that can be clicked. It leaves `row` the room after the number of `line`.
ui::Interaction numberedRow(ui::Id id, ui::Rect &row, uint32_t line, bool selected = false);
/// The same, leading to the line in the IR of `step`.
void linkRow(ui::Id id, ui::Rect &row, size_t step, uint32_t line, const Context &context);

/// These draw at the left of `row`, and remove the room that they took. A list that has symbols
/// gives one, perhaps empty, in each row, and gets a wider column.
void opName(ui::Rect &row, llvm::StringRef op,
            std::optional<llvm::StringRef> symbol = std::nullopt);
void deviceBadge(ui::Rect &row, const devices::Report &report, const devices::Placement &placement);
void deviceBadge(ui::Rect &row, const devices::Report &report, const std::string &device,
                 bool isHost = false);
/// Fills the rest of `row`.
void reasonText(ui::Rect row, const devices::Reason &reason);

/// "@a", or why there is no name.
std::string labelOf(const devices::Placement &placement);
ui::Role colorOf(const devices::Report &report, const devices::Placement &placement);

} // namespace passlens::views
