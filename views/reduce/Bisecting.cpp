#include "views/reduce/Bisecting.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/reduce/ReduceCommands.h"
#include "views/reduce/RunSetup.h"
#include "views/ui/Overlays.h"

namespace passlens::views {

using namespace ui;
using Verdict = reduce::Probe::Verdict;

namespace {

Mark markOf(const reduce::Probe &probe) {
  switch (probe.verdict) {
  case Verdict::Reference:
    return {Icon::Flag, Role::Accent, "The result that the others are compared with"};
  case Verdict::Same:
    return {Icon::Check, Role::Good, "The same result"};
  case Verdict::Differs:
    return {Icon::Close, Role::Error, "Another result: " + probe.detail};
  case Verdict::Skipped:
    return {Icon::Ban, Role::Warning, "Skipped, since " + probe.detail};
  }
  llvm_unreachable("unknown verdict");
}

} // namespace

class Bisecting::Panel : public PanelView {
public:
  explicit Panel(const Bisecting &state) : state(state), found(state.findings.bisection) {}

  void decorate(Tab &tab, const Context &context) override {
    tab.hidden = state.stage == Stage::NotRun;
  }

  void draw(Rect area, const Context &context) override {
    ui::Panel panel("bisect", area);
    if (state.stage == Stage::NotRun)
      return EmptyState{Icon::Crosshairs, "Which pass changes the result?",
                        "Bisecting runs the IR of several steps, with the inputs of the Run panel, "
                        "and compares what they compute.",
                        kBisect}
          .draw(area, context);
    if (state.stage == Stage::Failed)
      return failedState("The steps cannot be compared", state.error, kBisect).draw(area, context);
    drawHeader(headerBar(area), context);
    if (state.stage == Stage::Done)
      drawExplanation(area, context);
    std::vector<reduce::Probe> probes = found.probes;
    std::ranges::sort(probes, {}, &reduce::Probe::step);
    area.cutTop(em(0.3f));
    context.scrollByKeys(scroll, area.height());
    scroll.draw(area, probes.size(), em(1.7f),
                [&](size_t index, Rect row) { drawProbe(probes[index], row, context); });
  }

private:
  void drawHeader(Rect bar, const Context &context) const {
    Rect mark = bar.cutLeft(em(1.2f));
    bar.cutLeft(em(0.3f));
    Command action = state.stage == Stage::Running ? Command::Cancel : kBisect;
    context.button(action, commandButton(action), bar, Align::Right);
    std::string title = "The search was cancelled";
    if (state.stage == Stage::Running) {
      spinner(mark.center(), em(0.4f));
      title = found.trying ? "Running step " + std::to_string(*found.trying) + "…"
                           : "Finishing the pipeline…";
    } else if (state.stage == Stage::Done) {
      bool isFound = !found.suspects.empty();
      icon(mark, isFound ? Icon::Error : Icon::Info, isFound ? Role::Error : Role::Accent);
      title = found.headline(*state.findings.trace);
      if (isFound && Button{"Show Its Diff", Icon::Diff, Button::Look::Primary}.drawIn(
                         "diff", bar, Align::Right)) {
        context.request(GoToStep{found.suspects.back()});
        context.request(Command::ShowDiff);
      }
    } else {
      icon(mark, Icon::Stop, Role::Weak);
    }
    text(bar, title, {Role::Text, Font::Bold});
  }

  void drawExplanation(Rect &area, const Context &context) const {
    std::string body = found.explanation(*state.findings.trace);
    if (context.got(Command::Copy))
      context.request(CopyText{found.headline(*state.findings.trace) + ". " + body});
    if (body.empty())
      return;
    float padding = em(0.8f);
    Rect box = area.cutTop(paragraphHeight(body, area.width() - 2 * padding) + padding)
                   .inset(padding, padding / 2);
    paragraph(box, body, {Role::Weak});
  }

  void drawProbe(const reduce::Probe &probe, Rect row, const Context &context) const {
    row = row.inset(em(0.4f), 0);
    Mark mark = markOf(probe);
    Interaction mouse = listRow({"probe", probe.step}, row, context.selection.step == probe.step);
    if (mouse.clicked)
      context.request(GoToStep{probe.step});
    if (mouse.hovered)
      tooltip(mark.tip);
    icon(row.cutLeft(em(2)), mark.icon, mark.role);
    text(row.cutLeft(em(1.8f)), std::to_string(probe.step),
         {Role::Faint, Font::Body, Align::Right});
    row.cutLeft(em(0.7f));
    text(row.cutLeft(std::min(em(18), row.width() * 0.4f)),
         state.findings.trace->steps[probe.step]->pass.label());
    row.cutLeft(em(0.7f));
    text(row, mark.tip, {Role::Weak});
  }

  const Bisecting &state;
  const reduce::Bisection &found;
  RowScroll scroll;
};

std::unique_ptr<PanelView> Bisecting::createPanel() const { return std::make_unique<Panel>(*this); }

void Bisecting::start() {
  stage = Stage::Running;
  isWaiting = true;
  findings = {};
  host.request(kShowBisection);
}

void Bisecting::update() {
  if (job && job->isRunning()) {
    std::lock_guard lock(mailbox->mutex);
    findings = mailbox->findings;
  }
  if (!isWaiting)
    return;
  Loaded<std::vector<EntryPoint>> functions = host.model().entryPoints();
  isWaiting = functions.working;
  if (isWaiting)
    return;
  mailbox = std::make_shared<Mailbox>();
  const EntryPoint *function =
      functions.value ? host.selection().functionToRun(*functions.value) : nullptr;
  if (!function)
    return finish("The input has no public function with a body.", /*isCancelled=*/false);
  runtime::RunOptions options{.rtol = reduce::defaultRelativeTolerance};
  describeCall(*function, host.selection(), options);

  auto work = [options, mailbox = mailbox, session = host.session(),
               opened = host.model().stepping](Job &job) -> llvm::Error {
    job.report("Finishing the pipeline");
    for (size_t step = 0; session->reach(step, job.stop());)
      ++step;
    reduce::Origin origin = originOf(session->view(), opened);
    auto post = [&](const reduce::Bisection &now) {
      if (now.trying)
        job.report("Running step " + std::to_string(*now.trying));
      std::lock_guard lock(mailbox->mutex);
      mailbox->findings = {origin.trace, now};
    };
    auto found = reduce::bisect(origin, options, /*triesEveryStep=*/false, post, job.stop());
    if (found)
      post(*found);
    return found.takeError();
  };
  job = host.startJob("Bisecting", [this, work](Job &job) -> TaskQueue::Completion {
    std::string failure = llvm::toString(work(job));
    return [this, failure, isCancelled = job.isCancelled()] { finish(failure, isCancelled); };
  });
}

void Bisecting::finish(std::string failure, bool isCancelled) {
  findings = mailbox->findings;
  error = std::move(failure);
  stage = isCancelled ? Stage::Cancelled : error.empty() ? Stage::Done : Stage::Failed;
  if (stage == Stage::Done && !findings.bisection.suspects.empty() &&
      host.selection().shows(kShowBisection))
    host.request(GoToStep{findings.bisection.suspects.back()});
}

void Bisecting::markStep(size_t step, std::vector<Mark> &marks) const {
  if (const reduce::Probe *probe = findings.bisection.find(step))
    marks.push_back(markOf(*probe));
}

} // namespace passlens::views
