#include "core/runtime/RunFlags.h"

#include "core/support/FlagChecks.h"

#include "llvm/Support/FormatVariadic.h"

#include <CLI/CLI.hpp>

namespace passlens::runtime {

namespace {

constexpr unsigned mostThreads = 4096;

/// Takes one value each time, and as it stands: CLI11 would read `[1, 2]` as two.
CLI::Option *addRepeated(CLI::App &command, const char *name, const char *valueName,
                         std::vector<std::string> &values, const char *help) {
  return command
      .add_option_function<std::string>(
          name, [&values](const std::string &value) { values.push_back(value); }, help)
      ->trigger_on_parse()
      ->type_name(valueName);
}

/// Those that say what is called and how. Gives --tests, which excludes the flags of one call.
CLI::Option *addCallFlags(CLI::App &command, RunOptions &options) {
  CLI::Option *ofOneCall[] = {
      command
          .add_option("--function", options.function,
                      "The function to call; by default the only one, or main")
          ->type_name("NAME"),
      addRepeated(command, "--input", "VALUE", options.inputs,
                  "The next argument: 2x2xf32=1,2,3,4, 4xi32=7, @x.npy or random"),
      command.add_flag("--random-inputs", options.randomInputs,
                       "Take random for each argument that has no --input")};
  CLI::Option *tests =
      command.add_flag("--tests", options.tests, "Run every public function without arguments");
  for (CLI::Option *option : ofOneCall)
    tests->excludes(option);
  addRepeated(command, "--library", "FILE", options.libraries,
              "A shared library with custom calls or other functions that the program calls");
  command.add_option("--threads", options.threads, "CPU threads; by default one for each core")
      ->check(CLI::Range(1U, mostThreads));
  command.add_flag("--json", options.json,
                   "Report as JSON; what the program prints goes to standard error");
  return tests;
}

template <typename Number>
CLI::Option *addTolerance(CLI::App &command, const std::string &name, Number &value,
                          const char *help) {
  auto store = [&value](const double &given) { value = given; };
  return command.add_option_function<double>(name, store, help)->check(notNegative());
}

/// Each name starts with `prefix`.
std::vector<CLI::Option *> addJudgingFlags(CLI::App &command, const std::string &prefix,
                                           VerifyOptions &options) {
  return {addTolerance(command, prefix + "atol", options.atol,
                       "An absolute tolerance, in the place of the automatic one"),
          addTolerance(command, prefix + "rtol", options.rtol,
                       "A relative tolerance, in the place of the automatic one"),
          command.add_flag(prefix + "allow-non-finite", options.allowNonFinite,
                           "Go on past a NaN or infinity that the reference makes too"),
          command
              .add_option(prefix + "save-in", options.saveIn,
                          "Where to make a folder for the faulty dispatch's tensors; '' for none")
              ->type_name("FOLDER")
              ->capture_default_str()};
}

} // namespace

void addRunFlags(CLI::App &command, RunOptions &options) {
  CLI::Option *tests = addCallFlags(command, options);
  CLI::Option *ofOneCall[] = {
      addRepeated(command, "--output", "@FILE", options.outputs,
                  "Where the next result goes: @y.npy, or - to print all of it")
          // An empty one drops its result, and must not swallow the next flag.
          ->expected(0, 1),
      addRepeated(command, "--expected", "VALUE", options.expected,
                  "What the next result should be, spelled as an input"),
      command.add_flag("--benchmark", options.benchmark,
                       "Call the function for a second more, and give the median time")};
  for (CLI::Option *option : ofOneCall)
    tests->excludes(option);
  addTolerance(command, "--atol", options.atol, "The absolute tolerance of --expected")
      ->default_str(llvm::formatv("{0:F4}", options.atol));
  addTolerance(command, "--rtol", options.rtol, "The relative tolerance of --expected")
      ->default_str(llvm::formatv("{0:F0}", options.rtol));
  command.add_flag("--timeline", options.timeline,
                   "Time each dispatch and transfer, on its device");
  command.add_flag("--list", options.list, "Only list the public functions");
}

void addBisectFlags(CLI::App &command, RunOptions &options) {
  addCallFlags(command, options)
      ->excludes(addRepeated(command, "--expected", "VALUE", options.expected,
                             "What the next result should be; by default, that of the input"));
  addTolerance(command, "--atol", options.atol, "The absolute tolerance")
      ->default_str(llvm::formatv("{0:F4}", options.atol));
  addTolerance(command, "--rtol", options.rtol, "The relative tolerance")
      ->default_str(llvm::formatv("{0:F4}", options.rtol));
}

void addVerifyFlags(CLI::App &command, RunOptions &options) {
  addCallFlags(command, options);
  addJudgingFlags(command, "--", options.verify);
}

void addHiddenVerifyFlags(CLI::App &command, VerifyOptions &options) {
  command.add_flag("--verify", options.enabled)->group("");
  for (CLI::Option *option : addJudgingFlags(command, "--verify-", options))
    option->group("");
}

std::vector<std::string> spellRunFlags(const RunOptions &options) {
  std::vector<std::string> words{llvm::formatv("--atol={0:E17}", options.atol),
                                 llvm::formatv("--rtol={0:E17}", options.rtol)};
  auto addEach = [&](const char *flag, llvm::ArrayRef<std::string> values) {
    // Two words, since a value may be empty.
    for (const std::string &value : values)
      words.insert(words.end(), {flag, value});
  };
  addEach("--input", options.inputs);
  addEach("--output", options.outputs);
  addEach("--expected", options.expected);
  addEach("--library", options.libraries);
  if (!options.function.empty())
    addEach("--function", options.function);
  if (options.threads)
    addEach("--threads", std::to_string(options.threads));
  const VerifyOptions &verify = options.verify;
  if (verify.atol)
    words.push_back(llvm::formatv("--verify-atol={0:E17}", *verify.atol));
  if (verify.rtol)
    words.push_back(llvm::formatv("--verify-rtol={0:E17}", *verify.rtol));
  if (!verify.saveIn.empty())
    words.push_back("--verify-save-in=" + verify.saveIn);
  for (auto [flag, isSet] : {std::pair{"--random-inputs", options.randomInputs},
                             {"--tests", options.tests},
                             {"--benchmark", options.benchmark},
                             {"--timeline", options.timeline},
                             {"--list", options.list},
                             {"--verify", verify.enabled},
                             {"--verify-allow-non-finite", verify.allowNonFinite},
                             {"--json", options.json}})
    if (isSet)
      words.emplace_back(flag);
  return words;
}

} // namespace passlens::runtime
