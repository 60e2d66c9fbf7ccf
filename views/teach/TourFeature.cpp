// Leads through tourStops() with the requests that a user could make, on a real run.

#include "views/Assets.h"
#include "views/Features.h"
#include "views/teach/ProseView.h"
#include "views/teach/TeachCommands.h"
#include "views/teach/TeachFeature.h"
#include "views/teach/TourStops.h"
#include "views/ui/Focus.h"
#include "views/ui/TextField.h"

#include "llvm/Support/Regex.h"

namespace passlens::views {

using namespace ui;

namespace {

class TourFeature : public Feature {
public:
  explicit TourFeature(Host &host) : host(host), sample(assetPath(kTourSample)) {}

  bool execute(Command command) override {
    if (command != kTour)
      return false;
    if (isShown()) {
      stage = Stage::Off;
      return true;
    }
    if (!isOnSample())
      host.request(OpenFile{sample});
    goTo(0);
    stage = Stage::Opening;
    return true;
  }

  bool press(llvm::StringRef key) override {
    if (!isShown() || isTyping() || hasFocus() || (key != kNextKey && key != kBackKey))
      return false;
    move(key == kNextKey ? 1 : -1);
    return true;
  }

  void update() override {
    if (stage == Stage::Opening && isOnSample())
      stage = Stage::Leaving;
    // A fork of the sample only hides the tour.
    if (stage > Stage::Opening && (!host.hasRun() || host.model().stepping.path != sample))
      stage = Stage::Off;
    if (!isShown())
      return;
    if (stage == Stage::Leaving)
      leave();
    if (stage == Stage::Travelling && host.selection().step == target)
      arrive();
  }

  void markLine(size_t step, uint32_t line, std::vector<Mark> &marks) override {
    if (isShown() && step == pointedText && llvm::binary_search(pointed, line))
      marks.push_back({Icon::Right, Role::Accent, "The tour is about this line"});
  }

  void drawAround(Rect &area, const Context &context) override {
    if (auto *teach = findFeature<TeachFeature>(context.features)) {
      teach->code.pointedLines = isShown() && showsCode() ? stop().lines.str() : "";
      if (std::exchange(resetsTarget, false))
        teach->code.device.clear();
    }
    if (isShown())
      drawCard(area.cutTop(cardHeight));
  }

  void drawOver(const Context &context) override {
    if (isShown() && isThere() && !stop().outlined.empty())
      if (std::optional<Rect> box = lastAreaOf(stop().outlined.str()); box && box->height() > em())
        outline(box->inset(hairline(), hairline()), Role::Accent, cornerRadius(), 2 * hairline());
  }

private:
  enum class Stage { Off, Opening, Leaving, Travelling, Arrived };
  static constexpr llvm::StringLiteral kNextKey = "Enter", kBackKey = "Backspace";

  const TourStop &stop() const { return tourStops()[index]; }
  bool showsCode() const { return !isBuiltIn(stop().command); }
  bool isShown() const { return stage > Stage::Opening && isOnSample(); }
  bool isOnSample() const {
    if (!host.hasRun())
      return false;
    const SourceOptions &source = host.model().stepping;
    return source.path == sample && !source.fork && !source.pipeline && source.devices.empty();
  }
  bool isThere() const {
    const Selection &selection = host.selection();
    return stage == Stage::Arrived && selection.step == target &&
           selection.shows(showsCode() ? kShowCode : stop().command);
  }

  void goTo(size_t next) {
    index = next;
    stage = Stage::Leaving;
    pointed.clear();
    text = catalog::readProse(stop().text);
    resetsTarget = stop().command == kShowCode;
  }

  void move(int by) {
    if (index + by == tourStops().size())
      stage = Stage::Off;
    else if (index + by < tourStops().size())
      goTo(index + by);
    keepAnimating();
  }

  void leave() {
    const Model &model = host.model();
    llvm::Expected<size_t> found =
        stop().step.empty() ? model.stepCount() - 1 : model.session.trace->findPlanned(stop().step);
    if (!found) {
      stage = Stage::Off;
      return host.showError("The tour cannot go on", llvm::toString(found.takeError()));
    }
    target = *found;
    stage = Stage::Travelling;
    if (!model.historySymbol.empty())
      host.request(ShowHistory{});
    host.request(Command::ForgetOp);
    host.request(GoToStep{target});
  }

  void arrive() {
    Loaded<ParsedIr> source = host.model().ir(target);
    if (source.working)
      return;
    stage = Stage::Arrived;
    if (source.value && !showsCode()) {
      llvm::Regex pattern(stop().lines);
      pointedText = source.value->step;
      for (uint32_t line = 0; line < source.value->document->lineCount(); ++line)
        if (pattern.match(source.value->document->line(line)))
          pointed.push_back(line);
    }
    if (!pointed.empty())
      host.request(GoToLine{target, pointed.front()});
    // The diff scrolls to the op that is followed.
    if (!pointed.empty() && stop().command == Command::ShowDiff)
      host.request(PickOp{{pointedText, pointed.front()}});
    host.request(PlacePanel{Command::ShowPass});
    host.request(stop().command);
  }

  void drawCard(Rect card) {
    Panel panel("tour", card, Role::Raised);
    Rect track = card.cutBottom(2 * hairline());
    fill(track, Role::Border);
    fill(track.cutLeft(track.width() * (index + 1) / tourStops().size()), Role::Accent);
    float top = card.top;
    card = card.inset(em(1), 0);
    card.cutTop(em(0.3f));

    Rect head = card.cutTop(em(2));
    drawButtons(head);
    icon(head.cutLeft(em(1.2f)), Icon::Graduate, Role::Accent);
    head.cutLeft(em(0.5f));
    textIn(head, stop().title, {Role::Text, Font::Heading}, em(0.8f));
    textIn(head, llvm::formatv("{0} of {1}", index + 1, tourStops().size()).str(),
           {Role::Weak, Font::Small});

    // The card has room for two lines, and grows when a narrow window needs more.
    card.bottom = card.top + em(40);
    drawProse(card, text);
    float needed = std::max(card.top - top, em(4.9f)) + em(0.7f);
    if (std::exchange(cardHeight, needed) != needed)
      keepAnimating();
  }

  void drawButtons(Rect &row) {
    Button end{.icon = Icon::Close,
               .look = Button::Look::Flat,
               .tip = "End the tour",
               .key = info(kTour).key};
    Button next{.label = index + 1 < tourStops().size() ? "Next" : "Finish",
                .look = Button::Look::Primary,
                .tip = "Go on",
                .key = kNextKey};
    Button back{.label = "Back", .enabled = index > 0, .tip = "Go back", .key = kBackKey};
    Button again{.label = "Show It Again", .tip = "Go to the step and panel that this is about"};
    if (end.drawIn("end", row, Align::Right))
      stage = Stage::Off;
    if (next.drawIn("next", row, Align::Right))
      move(1);
    if (back.drawIn("back", row, Align::Right))
      move(-1);
    if (stage == Stage::Arrived && !isThere() && again.drawIn("again", row, Align::Right))
      move(0);
  }

  Host &host;
  std::string sample;
  Stage stage = Stage::Off;
  size_t index = 0, target = 0;
  std::vector<catalog::Block> text;
  float cardHeight = 0;
  bool resetsTarget = false;
  /// Sorted lines, of the text that this step printed.
  std::vector<uint32_t> pointed;
  size_t pointedText = 0;
};

} // namespace

std::unique_ptr<Feature> createTourFeature(Host &host) {
  return std::make_unique<TourFeature>(host);
}

} // namespace passlens::views
