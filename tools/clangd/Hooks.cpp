// Changes clangd where it has no extension point. The linker's --wrap sends
// clangd's calls of a symbol to __wrap_SYMBOL, and ours of __real_SYMBOL to it.

#include "lib/report/Escape.h"
#include "lib/support/BuildInfo.h"
#include "tools/clangd/Clangd.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>
#include <string>

using clang::clangd::PublishDiagnosticsParams;
using llvm::StringRef;

#define IS_FAST_TIDY_CHECK "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
#define TO_JSON "_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE"

std::optional<bool> stockIsFast(StringRef) asm("__real_" IS_FAST_TIDY_CHECK);
std::optional<bool> isFast(StringRef) asm("__wrap_" IS_FAST_TIDY_CHECK);
llvm::json::Value
stockToJSON(const PublishDiagnosticsParams &) asm("__real_" TO_JSON);
llvm::json::Value
toJSON(const PublishDiagnosticsParams &) asm("__wrap_" TO_JSON);

static bool isOurs(StringRef Check) { return Check.starts_with("vacuity-"); }

/// clangd drops, in silence, every check that it does not know to be fast.
std::optional<bool> isFast(StringRef Check) {
  return isOurs(Check) ? true : stockIsFast(Check);
}

/// The check's page, in the installation that this program is part of.
static std::optional<std::string> pageOf(StringRef Check) {
  const std::string Page = vacuity::manualDirectory() + "/checks/" +
                           Check.split('-').second.str() + ".md";
  if (!llvm::sys::fs::exists(Page))
    return std::nullopt;
  return "file://" + vacuity::report::escapeForUri(Page);
}

/// clangd links every check to LLVM's site, which has no page for ours.
llvm::json::Value toJSON(const PublishDiagnosticsParams &Params) {
  llvm::json::Value Result = stockToJSON(Params);
  for (llvm::json::Value &Value :
       *Result.getAsObject()->getArray("diagnostics")) {
    llvm::json::Object &Diagnostic = *Value.getAsObject();
    StringRef Check = Diagnostic.getString("code").value_or("");
    if (!isOurs(Check))
      continue;
    if (std::optional<std::string> Page = pageOf(Check))
      Diagnostic["codeDescription"] = llvm::json::Object{{"href", *Page}};
    else
      Diagnostic.erase("codeDescription");
  }
  return Result;
}

/// The real client would make every user install gRPC.
std::unique_ptr<clang::clangd::SymbolIndex>
clang::clangd::remote::getClient(StringRef Address, StringRef /*ProjectRoot*/) {
  llvm::errs() << "vacuity-clangd cannot use a remote index, and ignores "
               << Address << "\n";
  return nullptr;
}
