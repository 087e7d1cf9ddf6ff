// Carries summaries out of one unit's parse, and into another's.

#ifndef VACUITY_LIB_GATE_PARSE_SUMMARIES_H
#define VACUITY_LIB_GATE_PARSE_SUMMARIES_H

#include "lib/model/facts/Model.h"
#include "lib/project/units/Unit.h"

namespace vacuity::gate {

/// What the providers of a unit have exported. They must have their results.
class ImportedSummaries : public OtherUnits {
public:
  explicit ImportedSummaries(const Unit &Importer);

  const FunctionSummary *summaryOf(const clang::FunctionDecl &D) override;
  const FunctionSummary *
  summaryOfSubject(const clang::FunctionDecl &D) override;
  void askForSubject(const clang::FunctionDecl &D,
                     llvm::StringRef Word) override;
  IsListed listingOf(const clang::FunctionDecl &D) override;

  /// As UnitResult has it.
  std::set<std::pair<std::string, std::string>> AskedOfSubject;

private:
  const Unit &Importer;
  /// By USR. Empty where two definitions disagree.
  llvm::StringMap<std::optional<FunctionSummary>> Functions, Subjects;
  llvm::StringSet<> Listed;
};

/// Encodes what other units may ask about the code of \p M.
std::string exportSummaries(Model &M);
std::set<report::LearntAssertion> learntAssertions(Model &M);

} // namespace vacuity::gate

#endif
