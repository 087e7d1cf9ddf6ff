#include "checks/core/Module.h"

#include "checks/core/Check.h"

using namespace clang::tidy;
using namespace llvm;

namespace vacuity {

ArrayRef<CheckInfo> allChecks() {
  static constexpr CheckInfo All[] = {
#define VACUITY_CHECK(Class, Name, Summary) {Name, Summary},
#include "checks/Checks.def"
  };
  return All;
}

StringRef nearestCheck(StringRef Name) {
  return std::min_element(allChecks().begin(), allChecks().end(),
                          [&](const CheckInfo &A, const CheckInfo &B) {
                            return A.Name.edit_distance(Name) <
                                   B.Name.edit_distance(Name);
                          })
      ->Name;
}

std::string readSharedOption(ClangTidyContext &Context, StringRef Name,
                             StringRef Default) {
  // Read through a view, an option is known to --verify-config.
  const auto Read = [&](const std::string &Prefix, StringRef Fallback) {
    return std::string(ClangTidyCheck::OptionsView(
                           Prefix, Context.getOptions().CheckOptions, &Context)
                           .get(Name, Fallback));
  };
  std::string Value = Default.str();
  for (const CheckInfo &Info : allChecks())
    Value = Read((Info.Name + ".vacuity").str(), Value);
  return Read("vacuity", Value);
}

void Module::addCheckFactories(ClangTidyCheckFactories &Factories) {
  const auto Pool = std::make_shared<SessionPool>();
  const auto Add = [&](StringRef Name, auto *Create) {
    Factories.registerCheckFactory(
        Name, [Pool, Create](StringRef Name, ClangTidyContext *Context) {
          return Create({Name, *Context, Pool->sessionFor(*Context)});
        });
  };
#define VACUITY_CHECK(Class, Name, Summary) Add(Name, &create##Class##Check);
#include "checks/Checks.def"
}

} // namespace vacuity
