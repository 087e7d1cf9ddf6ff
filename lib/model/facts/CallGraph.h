// What a node, a function or an object brings into play.

#ifndef VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H
#define VACUITY_LIB_MODEL_FACTS_CALLGRAPH_H

#include "lib/model/facts/Effects.h"

#include "llvm/ADT/PointerIntPair.h"

namespace vacuity {

/// Something whose effects are summed up once.
enum class Aspect : uint8_t {
  /// A function, or a variable's initialiser.
  Code,
  /// What an object of a class does unasked: its constructors, destructor,
  /// overrides, operators and members.
  Object,
  /// Every method of a class, any of which a template may call.
  Methods,
  /// Every function of the test code that overrides a method.
  Overrides,
};
using Vertex = llvm::PointerIntPair<const clang::Decl *, 2, Aspect>;

/// What one node does by itself, and what else it brings into play.
struct DirectEffects {
  struct Edge {
    Vertex To;
    /// Whether it is handed on to be run by someone else.
    bool IsDeferred;
  };
  EffectSet Own;
  llvm::SmallVector<Edge, 2> Edges;
  /// Why Own has Effect::Unknown, as the end of a sentence about the code.
  llvm::StringRef WhyUnknown;

  void addUnknown(llvm::StringRef Why) {
    Own.add(Effect::Unknown);
    WhyUnknown = Why;
  }
};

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
