#include "core/reduce/Behaviour.h"

#include "core/support/Errors.h"

namespace passlens::reduce {
namespace {

using llvm::StringRef;

size_t argumentCount(const runtime::RunReport &report) {
  auto called = std::ranges::find(report.functions, report.function, &runtime::Signature::name);
  return called == report.functions.end() ? 0 : called->arguments.size();
}

bool isSameWord(StringRef actual, StringRef reference, runtime::Tolerance tolerance) {
  // `printMemrefF32` gives the address of the buffer.
  if (actual == reference || (actual.starts_with("0x") && reference.starts_with("0x")))
    return true;
  double first = 0, second = 0;
  auto isInteger = [](StringRef word) { return llvm::all_of(word.ltrim('-'), llvm::isDigit); };
  return !(isInteger(actual) && isInteger(reference)) && llvm::to_float(actual, first) &&
         llvm::to_float(reference, second) &&
         ((std::isnan(first) && std::isnan(second)) ||
          (std::isfinite(second) &&
           std::abs(first - second) <= tolerance.absolute + tolerance.relative * std::abs(second)));
}

std::optional<std::string> findPrintedDifference(StringRef actual, StringRef reference,
                                                 runtime::Tolerance tolerance) {
  constexpr llvm::StringLiteral separators = " \t\n,()[]";
  while (!actual.empty() || !reference.empty()) {
    StringRef word, wanted;
    std::tie(word, actual) = llvm::getToken(actual, separators);
    std::tie(wanted, reference) = llvm::getToken(reference, separators);
    if (!isSameWord(word, wanted, tolerance))
      return llvm::formatv("the program prints '{0}' in the place of '{1}'", word, wanted);
  }
  return std::nullopt;
}

} // namespace

llvm::Expected<Behaviour> observe(const runtime::CompiledProgram &program,
                                  const runtime::RunOptions &options, double timeout,
                                  const std::stop_token &stop) {
  auto start = std::chrono::steady_clock::now();
  std::stop_source end;
  std::stop_callback onStop(stop, [&] { end.request_stop(); });
  std::jthread alarm([&](const std::stop_token &isOver) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (timeout > 0 && !std::condition_variable_any().wait_for(
                           lock, isOver, std::chrono::duration<double>(timeout),
                           [&] { return isOver.stop_requested(); }))
      end.request_stop();
  });
  Behaviour behaviour;
  llvm::Error error = program.run(options, end.get_token()).moveInto(behaviour.report);
  if (error && (stop.stop_requested() || !error.isA<Failure>()))
    return error;
  if (error) {
    std::string message = llvm::toString(std::move(error));
    behaviour.accident =
        end.stop_requested()
            ? llvm::formatv("the program did not end within {0:F1} s", timeout).str()
            : StringRef(message).split('\n').first.str();
  }
  behaviour.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return behaviour;
}

bool areComparable(const Behaviour &first, const Behaviour &second) {
  auto returned = [](const Behaviour &run) { return run.accident.empty() && run.report.passed(); };
  return !returned(first) || !returned(second) ||
         (argumentCount(first.report) == argumentCount(second.report) &&
          first.report.results.size() == second.report.results.size());
}

std::optional<std::string> findDifference(const Behaviour &actual, const Behaviour &reference,
                                          runtime::Tolerance tolerance) {
  if (actual.accident.empty() != reference.accident.empty())
    return actual.accident.empty() ? "the program comes to its end" : actual.accident;
  const runtime::RunReport &now = actual.report, &before = reference.report;
  if (now.failures.size() != before.failures.size())
    return now.failures.size() > before.failures.size() ? now.failures.back() : "fewer checks fail";
  for (auto [index, result, wanted] :
       llvm::zip(llvm::index_range(0, now.results.size()), now.results, before.results))
    if (auto difference = runtime::findDifference(result.view(), wanted.view(), tolerance))
      return llvm::formatv("in result {0}, {1}", index, *difference);
  return findPrintedDifference(now.printed, before.printed, tolerance);
}

} // namespace passlens::reduce
