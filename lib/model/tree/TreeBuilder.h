// Builds a Function's tree from Clang's AST.

#ifndef VACUITY_LIB_MODEL_TREE_TREEBUILDER_H
#define VACUITY_LIB_MODEL_TREE_TREEBUILDER_H

#include "lib/model/tree/HomeMade.h"

#include "llvm/ADT/MapVector.h"

namespace vacuity {

/// It keeps its own stack, so that deep nesting cannot overflow the real one.
class TreeBuilder {
public:
  explicit TreeBuilder(Function &Target);
  void run();

  /// What \p S wraps, if it is of a kind that has no node.
  static const clang::Stmt *lookThrough(const clang::Stmt &S);

private:
  struct Work {
    const clang::Stmt *Code;
    unsigned Parent;
    unsigned Depth;
    const clang::ValueDecl *Initialises = nullptr;
    /// Whether Parent is a macro, and this is still part of its expansion.
    bool InMacro = false;
    bool InTry = false;
  };
  /// Something that the user wrote in, or just after, a macro's parentheses.
  struct Part {
    unsigned Index;
    /// Among the arguments. Invalid for what follows the macro.
    clang::SourceLocation Where;
    bool InTry;
  };
  /// What is known of a use until the nodes stop moving.
  struct Draft {
    MacroUse Use;
    llvm::SmallVector<Part, 2> Parts;
    llvm::SmallVector<Binary, 0> Operators;
  };

  void visit(Work Item);
  void enterMacro(Work &Item, const Expansion &Owner);
  bool leaveMacro(const Work &Item);
  void visitMacroCode(const Work &Item);
  void visitUserCode(const Work &Item);
  void visitCall(const Work &Item, const Expansion &Called);
  bool visitHomeMade(const Work &Item, const Expansion &Configured);
  void finishHomeMade(MacroUse &Use, unsigned Index, const HomeMadeUse &Found);
  void pushChildren(const Work &Item, Work Template);
  unsigned addNode(const Work &Item);
  void link();
  void finish(Draft &Pending, const Node &Head);
  Form chooseForm(const Draft &Pending, llvm::ArrayRef<Part> Arguments);
  void chooseOperands(Draft &Pending, llvm::ArrayRef<Part> Arguments);

  Function &Target;
  MacroOrigins &Origins;
  std::vector<Work> Stack;
  std::vector<unsigned> Parents;
  /// By their nodes.
  llvm::MapVector<unsigned, Draft> Drafts;
  /// The home-made uses by their nodes, and their parts that are ordinary code.
  std::vector<std::pair<unsigned, HomeMadeUse>> HomeMadeUses;
  llvm::DenseSet<clang::SourceLocation> PlainMacros;
  llvm::SmallPtrSet<const clang::Stmt *, 8> PlainCode;
};

} // namespace vacuity

#endif
