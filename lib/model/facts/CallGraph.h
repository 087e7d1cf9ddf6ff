// What a node, a function or an object brings into play.

#ifndef VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H
#define VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H

#include "lib/model/facts/Effects.h"

namespace vacuity {

/// It errs on the side of reaching too much, which keeps the checks silent.
class CallGraph {
public:
  explicit CallGraph(Model &M) : M(M) {}

  DirectEffects from(Vertex V);
  DirectEffects from(const Node &N);
  DirectEffects from(clang::QualType Type);

private:
  void addCode(const clang::Decl &D, DirectEffects &Direct);
  void addClass(const clang::CXXRecordDecl &Class, Aspect Part,
                DirectEffects &Direct);

  void addOverrides(const clang::CXXMethodDecl &Method, DirectEffects &Direct);
  void addMacro(const Node &N, DirectEffects &Direct);
  void addDeclarations(const Node &N, DirectEffects &Direct);
  void addExpression(const Node &N, DirectEffects &Direct);
  void addCall(const Node &N, const Call &Called, DirectEffects &Direct);
  void addFunction(const clang::FunctionDecl &D, bool IsDeferred,
                   DirectEffects &Direct);
  void addByName(clang::DeclarationName Name, DirectEffects &Direct);
  void addInherited(const Node &N, clang::DeclarationName Name,
                    DirectEffects &Direct);
  void addType(clang::QualType Type, Aspect Part, DirectEffects &Direct);
  void addTypeParameters(const Function &F, DirectEffects &Into);
  llvm::ArrayRef<const clang::FunctionDecl *>
  companionsOf(const clang::CXXRecordDecl &Class);

  Model &M;
  llvm::DenseMap<std::pair<const clang::Type *, unsigned>, DirectEffects>
      OfType;
  std::optional<
      llvm::DenseMap<const clang::CXXRecordDecl *,
                     llvm::SmallVector<const clang::FunctionDecl *, 1>>>
      Companions;
};

/// The functions that \p F itself calls or hands on.
llvm::ArrayRef<const clang::FunctionDecl *> calleesOf(const Function &F);

/// Whether \p Wanted accepts a function that \p Code calls or hands on,
/// directly or through others. Its second argument is null for one whose body
/// the model has not read.
bool anyFunctionReached(
    llvm::ArrayRef<Node> Code,
    llvm::function_ref<bool(const clang::FunctionDecl &, const Function *)>
        Wanted);

} // namespace vacuity

#endif
