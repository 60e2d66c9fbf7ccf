#include "core/export/html/Page.h"

#include "core/export/html/Steps.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Text.h"
#include "core/worker/Json.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

#include <nlohmann/json.hpp>

namespace passlens::html {
namespace {

/// Appends files that are installed with the program.
llvm::Error appendAssets(std::initializer_list<const char *> names, std::string &text) {
  for (const char *name : names) {
    auto part = readFile(besideProgram(std::string("../share/passlens/") + name));
    if (!part)
      return makeError("{0}; install passlens again", llvm::toString(part.takeError()));
    text += *part;
  }
  return llvm::Error::success();
}

/// A variable for each colour of the window, with its light and its dark value.
llvm::Error appendThemes(std::string &style) {
  for (auto [file, selector] : {std::pair("themes/dark.json", ":root"),
                                std::pair("themes/light.json", ":root[data-theme=light]")}) {
    std::string text;
    if (llvm::Error error = appendAssets({file}, text))
      return error;
    nlohmann::json theme = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!theme.is_object())
      return makeError("'{0}' is damaged; install passlens again", file);
    style += std::string(selector) + " {";
    for (const auto &[role, colour] : theme.items())
      if (colour.is_string())
        style += " --" + role + ": " + colour.get<std::string>() + ";";
    style += " }\n";
  }
  return llvm::Error::success();
}

std::string allow(llvm::StringRef code) {
  return "'sha256-" + llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(code))) +
         "'";
}

} // namespace

llvm::Error exportPage(const Extract &extract, llvm::raw_ostream &out) {
  std::string style, script = "'use strict';\n", body;
  if (llvm::Error error = appendThemes(style))
    return error;
  if (llvm::Error error = appendAssets({"export/page.css"}, style))
    return error;
  if (llvm::Error error = appendAssets({"export/page.html"}, body))
    return error;
  if (llvm::Error error =
          appendAssets({"export/data.js", "export/parts.js", "export/code.js", "export/graph.js",
                        "export/devices.js", "export/details.js", "export/page.js"},
                       script))
    return error;

  // Nothing but our own script and style may run or load, and no string may become markup.
  out << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src )"
      << allow(script) << "; style-src " << allow(style)
      << "; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">\n"
      << "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>";
  llvm::printHTMLEscaped(terminalSafe(extract.trace->info->source), out);
  out << " – passlens</title>\n<style>" << style << "</style>\n</head>\n<body>\n" << body;
  auto index = addSteps(extract, out);
  if (!index)
    return index.takeError();
  out << dataElement("id=\"index\"", dumpJson(*index)) << "<script>" << script
      << "</script>\n</body>\n</html>\n";
  return llvm::Error::success();
}

} // namespace passlens::html
