// Asks what to run until: one field, and each way to read what is typed into it.
#pragma once

#include "views/debug/Stops.h"

namespace passlens::views {

class UntilDialog : public Dialog {
public:
  explicit UntilDialog(Stops &stops) : stops(stops) {}

  bool draw(const DialogContext &context) override;

private:
  struct Offer {
    ui::Icon icon;
    debug::Breakpoint breakpoint;
    std::string note;
  };

  void listOffers(const Context &source);
  void offerPasses(const Context &source);
  void offerSymbols(const Context &source);

  Stops &stops;
  std::string query, problem;
  std::optional<std::string> answered;
  std::vector<Offer> offers;
  std::optional<size_t> highlighted;
  ui::RowScroll scroll;
};

} // namespace passlens::views
