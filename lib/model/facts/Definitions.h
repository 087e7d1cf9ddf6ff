// Reaching definitions: which writes to a variable each of its uses can see.

#ifndef VACUITY_LIB_MODEL_FACTS_DEFINITIONS_H
#define VACUITY_LIB_MODEL_FACTS_DEFINITIONS_H

#include "lib/model/tree/Access.h"
#include "lib/model/tree/ControlFlow.h"

#include <deque>
#include <map>

namespace vacuity {

/// Something that gives a variable its value, or a part of it.
struct Definition {
  enum class Kind : uint8_t {
    /// Code out of sight: the caller, a `throw`, or whoever has an alias.
    Unseen,
    /// A declaration with no initial value.
    Declaration,
    /// It gets Value as a whole. A structured binding gets a part of it.
    Assignment,
    /// It is each element of Value in turn.
    Element,
    /// A call gets it to write to.
    Output,
    /// It is changed in part, or by a statement that is expected to throw.
    Change,
    /// It keeps its value, and can be read under another name from here on.
    ConstAlias,
  };
  Kind Is = Kind::Unseen;
  /// Null for the value that the variable has when the function starts.
  const Node *At = nullptr;
  const Node *Value = nullptr;
  /// Where the variable is named, if its earlier value may live on.
  const Node *Keeps = nullptr;
};

/// The definitions of one variable in one function, lambdas included. Nobody
/// knows when a lambda runs or an alias is used, so what they write reaches
/// every use, and what they read is reached by every definition.
///
/// Clang has liveness and initialisation on its CFG, but nothing that links a
/// use to its definitions, or knows that a call may write to its argument.
class Definitions {
public:
  Definitions(const Function &F, const clang::ValueDecl &Variable);

  /// What earlier questions have been told.
  using Known = llvm::SmallPtrSet<const void *, 8>;

  /// The last definition on each path to \p Mention, but for those in \p Told.
  llvm::SmallVector<const Definition *, 2> reaching(const Node &Mention,
                                                    Known &Told) const;
  /// The mentions that may read what \p Write, or the variable's declaration,
  /// leaves in it. All that read it, if \p Write is no known definition.
  llvm::SmallVector<const Node *> usesAfter(const Node &Write) const;
  /// Whether there is one.
  bool isRead(const Node &Write) const;

private:
  /// A value that the variable may have: what one definition gives it, or any
  /// of several others. Sharing these keeps the links as few as the branches.
  struct Version {
    std::optional<Definition> Own;
    llvm::SmallVector<Version *, 0> Inputs;
    llvm::SmallVector<Version *, 1> Feeds;
    llvm::SmallVector<const Node *, 1> Uses;
    /// Whether it may be the value at the start of the function.
    bool MayBeInitial = false;
    /// Whether it, or a version that it feeds, has a use.
    bool IsRead = false;
  };
  using BlockKey = std::pair<const ControlFlow *, unsigned>;

  void addDeclaration(const Node &At);
  void addWrite(const Node &Mention);
  void add(Definition D, bool IsFloating);
  Version *anyOf(llvm::ArrayRef<Version *> Inputs);
  void addUse(Version &Read, const Node &Mention);
  Version *search(const Node &Mention);
  Version *lastIn(const ControlFlow &Flow, ControlFlow::Position Before) const;
  Version *atStartOf(const ControlFlow &Flow, unsigned Start);

  const Function &F;
  const clang::ValueDecl &Variable;
  /// The function or lambda that the variable belongs to.
  const Node *Home;
  std::deque<Version> Versions;
  /// The definitions. The first is the value at the start of the function.
  llvm::SmallVector<Version *> All;
  /// Those that are tied to no place on the paths.
  llvm::SmallVector<Version *> Floating;
  Version *AnyAtAll = nullptr;
  Version *AnyFloating = nullptr;
  llvm::DenseMap<const Node *, Version *> ByNode;
  llvm::DenseMap<const Node *, Version *> Reaching;
  /// For each block, the definitions in it by the index of their step.
  llvm::DenseMap<BlockKey, std::map<unsigned, Version *>> InBlock;
  llvm::DenseMap<BlockKey, Version *> AtStart;
};

const Definitions &definitionsOf(const clang::ValueDecl &Variable,
                                 const Function &F);

/// The last definition on each path to \p Mention, which names a variable.
/// Those that \p Told has from earlier questions are left out.
llvm::SmallVector<const Definition *, 2>
definitionsReaching(const Node &Mention, Definitions::Known *Told = nullptr);

} // namespace vacuity

#endif
