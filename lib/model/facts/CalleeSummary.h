// What a called function does, wherever its body is.

#ifndef VACUITY_LIB_MODEL_FACTS_CALLEESUMMARY_H
#define VACUITY_LIB_MODEL_FACTS_CALLEESUMMARY_H

#include "lib/model/facts/Effects.h"
#include "lib/model/facts/ValueSources.h"
#include "lib/model/tree/FunctionSummary.h"

namespace vacuity {

class CalleeSummary {
public:
  /// \p D may be null.
  CalleeSummary(const clang::FunctionDecl *D, Model &M);
  explicit CalleeSummary(const Node &Call);

  /// Whether this unit or another has read its body. Ask this first.
  explicit operator bool() const { return Here || Elsewhere; }

  bool isTestCode() const { return Elsewhere || Here->IsTestCode; }
  EffectSet effects() const;
  /// Who has a hand in what it returns.
  Makers result() const;
  /// Whether what it is given at \p Index may decide if the test passes, other
  /// than through its result.
  bool judges(unsigned Index) const;
  bool alwaysFails() const;
  /// Whether its result is how it tells its caller that the test has failed.
  bool failsByResult() const;

private:
  const Function *Here = nullptr;
  const FunctionSummary *Elsewhere = nullptr;
};

/// The names of the classes that \p D throws, and of the failures that it
/// returns, with those of the functions in sight that it calls. For the
/// subject, they are known only after Model::askForSubject.
std::set<std::string> errorsThrownBy(const clang::FunctionDecl &D, Model &M);
std::set<std::string> errorsReturnedBy(const clang::FunctionDecl &D, Model &M);

/// All the answers above about \p F, which is a function, for other units.
FunctionSummary summarise(const Function &F);

} // namespace vacuity

#endif
