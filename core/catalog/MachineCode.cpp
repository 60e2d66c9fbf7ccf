#include "core/catalog/MachineCode.h"

#include "core/catalog/Inspector.h"
#include "core/worker/Inspection.h"

#include <nlohmann/json.hpp>

namespace passlens::catalog {

llvm::StringRef Listing::languageName() const {
  return language == "spirv" ? "SPIR-V" : language == "ptx" ? "PTX" : "Assembly";
}

llvm::StringRef Listing::commentStart() const {
  return language == "spirv" ? ";" : language == "ptx" ? "//" : "#";
}

llvm::Expected<std::vector<Listing>> listMachineCode(const Step &step, llvm::StringRef pipeline,
                                                     const SourceOptions &flags,
                                                     const std::stop_token &stop) {
  Question question{inspection::codeTask, {}, &step};
  if (!pipeline.empty())
    question.words = {pipeline.str()};
  std::vector<Listing> listings;
  auto add = [&](const nlohmann::json &answer) {
    listings.push_back({answer["name"], answer["language"], answer["isKernel"], answer["text"]});
  };
  if (llvm::Error error = inspect(question, flags, add, stop))
    return error;
  return listings;
}

} // namespace passlens::catalog
