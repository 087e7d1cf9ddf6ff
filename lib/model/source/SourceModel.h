// What is known of a unit before any function is read.

#ifndef VACUITY_LIB_MODEL_SOURCE_SOURCEMODEL_H
#define VACUITY_LIB_MODEL_SOURCE_SOURCEMODEL_H

#include "lib/model/source/MacroOrigins.h"
#include "lib/model/source/Memo.h"
#include "lib/model/source/OtherUnits.h"
#include "lib/model/source/Recursion.h"

#include "clang/AST/ASTContext.h"

namespace vacuity {

class SourceModel : public Memo, public Recursion {
public:
  SourceModel(clang::ASTContext &AST, FileClassifier &Files,
              const ModelOptions &Options, OtherUnits *Others)
      : AST(AST), Files(Files), Options(Options), Others(Others),
        Origins(AST.getSourceManager(), Files, Options) {}

  clang::ASTContext &ast() const { return AST; }
  FileClassifier &files() const { return Files; }
  const ModelOptions &options() const { return Options; }
  MacroOrigins &origins() { return Origins; }

  /// As once(), for an answer that needs those for other keys. While it is
  /// worked out, a recursive call gets \p Meanwhile.
  template <class A, class Compute>
  const auto &onceUnlessRecursive(A Key, Compute Answer,
                                  decltype(Answer()) Meanwhile = {}) {
    using Slot = std::optional<decltype(Answer())>;
    Slot &Known = *once(Key, [] { return std::make_unique<Slot>(); });
    if (!Known) {
      Known = std::move(Meanwhile);
      Known = deeper(Answer);
    }
    return *Known;
  }

  /// What another unit says of \p D, if that is test code with no body here.
  const FunctionSummary *summaryElsewhere(const clang::FunctionDecl *D) {
    if (!Others || !D)
      return nullptr;
    return once(D, [&] {
      return !D->isDefined() && Files.originOf(*D) == Origin::TestCode
                 ? Others->summaryOf(*D)
                 : nullptr;
    });
  }
  const FunctionSummary *summaryOfSubject(const clang::FunctionDecl &D) const {
    return Others && !D.isDefined() ? Others->summaryOfSubject(D) : nullptr;
  }
  void askForSubject(const clang::FunctionDecl &D, llvm::StringRef Word) const {
    if (Others && !D.isDefined() && Files.originOf(D) == Origin::Subject)
      Others->askForSubject(D, Word);
  }
  IsListed listingElsewhere(const clang::FunctionDecl &D) const {
    return Others ? Others->listingOf(D) : IsListed::No;
  }

  /// The bodies of the unit's test code. Fill it before any function is read.
  std::vector<const clang::Stmt *> TestBodies;

private:
  clang::ASTContext &AST;
  FileClassifier &Files;
  const ModelOptions &Options;
  OtherUnits *Others;
  MacroOrigins Origins;
};

} // namespace vacuity

#endif
