// What a node, a function or an object brings into play.

#ifndef VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H
#define VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H

#include "lib/model/facts/Effects.h"

namespace vacuity {

/// These err on the side of reaching too much, which keeps the checks silent.
DirectEffects directEffectsOf(Vertex V, Model &M);
DirectEffects directEffectsOf(const Node &N);
DirectEffects directEffectsOf(clang::QualType Type, Model &M);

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
