// What one function does with values, worked out once and only when asked.

#ifndef VACUITY_LIB_MODEL_FACTS_SUMMARY_H
#define VACUITY_LIB_MODEL_FACTS_SUMMARY_H

#include "lib/model/facts/ValueSources.h"

namespace vacuity {

class Summary {
public:
  explicit Summary(const Function &F) : F(F) {}

  const Definitions &definitionsOf(const clang::ValueDecl &Variable);

  /// Who has a hand in what it returns.
  Makers result();
  /// Whether what it is given at \p Index may decide if the test passes, other
  /// than through its result.
  bool judges(unsigned Index);

  /// These are its own. With anyFunctionReached, they cover its callees too.
  llvm::ArrayRef<const Node *> throws();
  /// The functions that it calls or hands on.
  llvm::ArrayRef<const clang::FunctionDecl *> callees();

private:
  template <class T, class Compute>
  T once(std::optional<T> &Known, T Unknown, Compute Answer);

  const Function &F;
  llvm::DenseMap<const clang::ValueDecl *, std::unique_ptr<Definitions>>
      Variables;
  std::optional<Makers> Result;
  std::map<unsigned, std::optional<bool>> Judged;

  std::optional<std::vector<const clang::FunctionDecl *>> Callees;
};

Summary &summaryOf(const Function &F);

/// The last definition on each path to \p Mention, which names a variable.
/// Those that \p Told has from earlier questions are left out.
llvm::SmallVector<const Definition *, 2>
definitionsReaching(const Node &Mention, Definitions::Known *Told = nullptr);

/// Whether \p Wanted accepts a function that \p Code calls or hands on,
/// directly or through others. Its second argument is null for one whose body
/// the model has not read.
bool anyFunctionReached(
    llvm::ArrayRef<Node> Code,
    llvm::function_ref<bool(const clang::FunctionDecl &, const Function *)>
        Wanted);

} // namespace vacuity

#endif
