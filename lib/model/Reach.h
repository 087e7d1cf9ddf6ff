// The edges of the call graph: what a node, a function or an object brings into
// play.

#ifndef VACUITY_LIB_MODEL_REACH_H
#define VACUITY_LIB_MODEL_REACH_H

#include "lib/model/Effects.h"

namespace vacuity {

/// It errs on the side of reaching too much, which keeps the checks silent.
class Reach {
public:
  explicit Reach(Model &Whole) : Whole(Whole) {}

  DirectEffects from(Vertex V);
  DirectEffects from(const Node &N);
  DirectEffects from(clang::QualType Type);

private:
  void addCode(const clang::Decl &D, DirectEffects &Direct);
  void addClass(const clang::CXXRecordDecl &Class, Aspect Part,
                DirectEffects &Direct);
  void addMacro(const Node &N, DirectEffects &Direct);
  void addDeclarations(const Node &N, DirectEffects &Direct);
  void addExpression(const Node &N, DirectEffects &Direct);
  void addCall(const Node &N, const Call &Called, DirectEffects &Direct);
  void addFunction(const clang::FunctionDecl &D, bool IsDeferred,
                   DirectEffects &Direct);
  void addByName(clang::DeclarationName Name, DirectEffects &Direct);
  void addInherited(const Node &N, clang::DeclarationName Name,
                    DirectEffects &Direct);
  void addType(clang::QualType Type, Aspect Part, DirectEffects &Direct,
               unsigned Depth = 0);
  void addTypeParameters(const Function &F, DirectEffects &Direct);
  bool mayAssertIfConfigured(const Function &F);
  bool mayBeAssertionMacro(const Node &N);

  Model &Whole;
  llvm::DenseMap<std::pair<const clang::Type *, unsigned>, DirectEffects>
      OfType;
};

/// Whether \p N is a call that ends the process or the test with a failure.
bool endsInFailure(const Node &N);

/// Whether \p N is a call of `exit` or its kin with zero.
bool endsInSuccess(const Node &N);

/// Whether \p N is a call or a macro that only prints or logs.
bool prints(const Node &N);

} // namespace vacuity

#endif
