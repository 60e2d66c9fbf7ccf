#pragma once

#include "core/devices/Placer.h"

namespace passlens::devices {

/// Fills in a report's transfers and routes.
class TransferReader {
public:
  TransferReader(const ir::Document &document, const Placer &placer, Report &report)
      : document(document), placer(placer), report(report) {}

  /// Takes the placed ops in text order, and adds those that copy data.
  void read(ir::OpId op, const Placement &placement);

private:
  void readTransfer(ir::OpId op, const Placer::Home &source, Transfer &transfer) const;
  void readCopy(ir::OpId op, const Placer::Home &source, Transfer &transfer) const;
  /// `maker` is the op that made the data which is copied.
  std::optional<uint64_t> bytesOf(ir::OpId op, ir::OpId maker) const;
  void findWaste(ir::OpId maker, Transfer &transfer) const;
  void addToRoute(const Transfer &transfer);
  /// Null unless the op has been read as one.
  const Transfer *transferOf(ir::OpId op) const;

  struct Seen {
    size_t index;
    ir::OpId maker;
  };

  const ir::Document &document;
  const Placer &placer;
  Report &report;
  std::map<ir::OpId, Seen> seen;
  std::map<std::pair<std::string, std::string>, size_t> routes;
};

} // namespace passlens::devices
