// Cuts a module into units after each step, printing as little of it as will do.
//
// A top-level op that did not change is left out of the printing, unless it is the first to use
// some alias or resource. MLIR numbers those in order of first use, so what remains gets the same
// names as the whole would, and the text kept of the others needs at most its aliases renamed.
#pragma once

#include "core/worker/ScannedText.h"
#include "passes/recorder/AliasSurvey.h"
#include "passes/recorder/Diagnostics.h"
#include "passes/recorder/Identities.h"
#include "passes/recorder/StandIns.h"

namespace passlens::recorder {

class Printout;

class Recorder {
public:
  enum class Mode {
    Changes,
    /// Trusts nothing that was printed before: a printer may look beyond its own op.
    Whole,
    /// For IR that does not verify, which only the generic printer is safe on.
    Broken,
  };

  Recorder(mlir::Operation *module, mlir::FallbackAsmResourceMap &externalResources);

  /// Fills in the event's IR, op count and merges.
  void capture(Mode mode, StepEvent &event);

  /// The ops of the last capture.
  std::vector<PlacedOp> placeOps() const;

  Identities identities;

private:
  static constexpr uint32_t notPrinted = -1;

  /// A part of the OpList, or text that belongs to no op.
  struct Piece {
    UnitKind kind = UnitKind::Frame;
    std::string symbol;
    ScannedText text;
    std::optional<size_t> part;
    /// For each op of the part, from 0 within the piece. Empty until it is printed.
    std::vector<uint32_t> lines;
    uint64_t fingerprint = 0;
    BlobId opTable = 0;
    /// Set once it is stored.
    std::optional<uint32_t> unit;
  };

  uint64_t fingerprint(llvm::ArrayRef<ListedOp> part) const;
  std::vector<Piece> reuseParts(bool allowed);
  void printAhead(std::vector<Piece> &parts);
  bool print(std::vector<Piece> parts, bool generic);
  void cutOut(Piece &piece, const Printout &printout, const AliasTable &aliases, uint32_t &end);
  void addTail(const Printout &printout, const AliasTable &aliases);
  OpTable listOps(const Piece &piece);
  void storeNewPieces();
  void mergeFromHosts(Identities::Merges &merges);

  mlir::Operation *module;
  /// At the last printing: the printed op around each unprinted one, and the highest id.
  llvm::DenseMap<OpId, OpId> hosts;
  OpId newestPrinted = 0;
  mlir::FallbackAsmResourceMap &externalResources;
  EventBuilder builder;
  StandIns standIns;
  AliasSurvey aliasSurvey;
  llvm::DenseMap<mlir::Location, SourceLocation> described;

  std::optional<OpList> list;
  std::vector<uint64_t> fingerprints;
  uint64_t resourceHash = 0;
  bool hasForeignResources = false;
  std::vector<Piece> pieces;
};

} // namespace passlens::recorder
