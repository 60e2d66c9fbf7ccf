// Devices in the IR: a colour and a name beside each op, and a tint on each value.
#pragma once

#include "views/code/CodeColumn.h"

namespace passlens::views {

/// For one frame. It draws nothing for a module without placements.
class DeviceMarks {
public:
  /// `report` may be null. Cuts the room for the names off the right of `area`.
  DeviceMarks(const devices::Report *report, const ir::Document &document, ui::Rect &area);

  /// After the column has drawn the line in `row`.
  void draw(ui::Rect row, uint32_t line, const CodeLine &code, const CodeColumn &column,
            const Context &context) const;

private:
  void tintValues(ui::Rect row, uint32_t line, const CodeLine &code,
                  const CodeColumn &column) const;

  const devices::Report *report;
  const ir::Document &document;
  ui::Rect strip;
};

} // namespace passlens::views
