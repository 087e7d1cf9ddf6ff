// A function as its author wrote it: a tree in which each use of a framework's
// macro is one node, with its arguments as children.

#ifndef VACUITY_LIB_MODEL_TREE_FUNCTION_H
#define VACUITY_LIB_MODEL_TREE_FUNCTION_H

#include "lib/model/ast/Declarations.h"
#include "lib/model/ast/Expressions.h"
#include "lib/model/ast/Spelling.h"
#include "lib/model/source/SourceModel.h"

#include "clang/AST/StmtCXX.h"

#include <memory>

namespace vacuity {

class ControlFlow;
class Function;

struct Node;
struct Test;

/// One use of a framework's macro, or a call of a function in its table.
struct MacroUse {
  Expansion Invocation;
  /// The statements or expressions that it expands to.
  llvm::SmallVector<const clang::Stmt *, 1> Roots;
  /// What it judges, in the order written: first those that its form promises,
  /// then any length or tolerance. No message is among them. It is never empty
  /// if a child is marked as an operand.
  llvm::SmallVector<const Node *, 2> Operands;
  /// The macro's form, or the comparison that it took apart: in
  /// `CHECK(a == b)` the operands are `a` and `b`, and this is Equal. It is
  /// Opaque, which promises no operand, if one that the form needs is missing.
  Form Claims = Form::Opaque;
  /// The type of error that it expects, if it names one.
  clang::QualType Expected;
  /// Whether its message states a reason, or may.
  bool HasReason = false;
  /// Whether it fails only by throwing, and what, if the `throw` is in sight.
  bool FailsByThrowing = false;
  clang::QualType Thrown;
  bool IsCall = false;
  /// Whether its meaning was read from its body, and is in no table or option.
  bool IsInferred = false;
  /// What another unit said, if its claim comes from there.
  const FunctionSummary *Summary = nullptr;
  /// Whether its failure counts only through what its function returns.
  bool FailsByResult = false;
  /// Its value if it holds, where to have a value is all that it does.
  std::optional<int64_t> Passes;
  bool LeavesOnFailure = false;

  const Macro &spec() const { return *Invocation.Spec; }
  bool isFatal() const { return LeavesOnFailure || spec().isFatal(); }
  /// The operands beyond those of a claim on values: lengths and tolerances.
  llvm::ArrayRef<const Node *> qualifiers() const {
    return llvm::ArrayRef<const Node *>(Operands).drop_front(
        isAboutValues(Claims) ? operandsOf(Claims) : Operands.size());
  }
  /// Whether it is an `assert` that NDEBUG has emptied.
  bool isCompiledOut() const {
    return spec().Owner->CompilesOut && spec().Claims == Form::True &&
           Operands.empty();
  }
};

/// What a child of a macro's node is to the macro.
enum class ArgumentUse : uint8_t { Code, Operand, Message };

/// Nodes lie in the order in which they are written, each before its
/// descendants, so that their addresses can be compared. Parentheses and what
/// the compiler adds to a value have no node.
struct Node {
  /// Null for the root and for macros.
  const clang::Stmt *Code = nullptr;
  const MacroUse *Use = nullptr;
  const Function *Owner = nullptr;
  const Node *Parent = nullptr;
  /// Just past its last descendant.
  const Node *End = nullptr;
  /// The nearest lambda around it, or else the root.
  const Node *Scope = nullptr;
  /// The variable or member that it is the initial value of.
  const clang::ValueDecl *Initialises = nullptr;
  ArgumentUse Is = ArgumentUse::Code;
  /// Whether it never runs, or runs where it cannot affect the test.
  bool IsDead = false;

  template <class T> const T *as() const {
    return llvm::dyn_cast_or_null<T>(Code);
  }
  const clang::Expr *expr() const { return as<clang::Expr>(); }
  bool has(Role Wanted) const { return Use && Use->spec().Is == Wanted; }

  /// Itself and its descendants.
  llvm::ArrayRef<Node> all() const { return {this, End}; }
  llvm::SmallVector<const Node *> children() const;
  /// The first of them: the block of a `try` or a handler, or a plain
  /// function's body. Null if it has none.
  const Node *firstChild() const {
    return End == this + 1 ? nullptr : this + 1;
  }
  /// The sibling before it, if any.
  const Node *previous() const;
  /// The sibling after it, if any.
  const Node *next() const { return End == Parent->End ? nullptr : End; }
  /// Whether it is the node of \p S.
  bool is(const clang::Stmt *S) const;
  bool contains(const Node &Other) const {
    return Owner == Other.Owner && this <= &Other && &Other < End;
  }

  /// Whether it or a descendant is a \p T, or a macro with the role \p Wanted.
  template <class... T> bool holds() const {
    return llvm::any_of(all(),
                        [](const Node &N) { return (N.as<T>() || ...); });
  }
  bool holds(Role Wanted) const {
    return llvm::any_of(all(), [&](const Node &N) { return N.has(Wanted); });
  }

  /// The nearest ancestor that satisfies \p Wanted, even outside a lambda.
  const Node *findAbove(llvm::function_ref<bool(const Node &)> Wanted) const;
  /// The nearest ancestor that is a \p T.
  template <class T> const Node *above() const {
    return findAbove([](const Node &N) { return N.as<T>() != nullptr; });
  }
  /// The nearest macro around it that has the role \p Wanted.
  const Node *above(Role Wanted) const {
    return findAbove([&](const Node &N) { return N.has(Wanted); });
  }
  /// The declaration of its scope. Null in an initialiser.
  const clang::FunctionDecl *callable() const;
  bool isLoop() const;
  /// The condition of a branch or a loop.
  const clang::Expr *condition() const;

  clang::SourceLocation location() const;
  clang::SourceRange range() const;
  llvm::StringRef text() const;
  /// Whether its text has an `#if`, an `#else` or their kin.
  bool hasDirective() const;
  SourceModel &unit() const;
  clang::ASTContext &ast() const { return unit().ast(); }
  FileClassifier &files() const { return unit().files(); }
};

/// Whether there is an `#if`, an `#else` or their kin in \p Range.
bool hasDirectiveIn(clang::SourceRange Range, SourceModel &Unit);

/// Nodes of one function, in order.
using NodeList = llvm::ArrayRef<const Node *>;
/// It can capture nothing, so that its answers can be kept.
using NodeTest = bool (*)(const Node &);

/// The list that \p Lists has for \p Wanted, or an empty one. It is not copied.
template <class Map, class Key>
llvm::ArrayRef<typename Map::mapped_type::value_type> listAt(const Map &Lists,
                                                             Key Wanted) {
  const auto Found = Lists.find(Wanted);
  if (Found == Lists.end())
    return {};
  return Found->second;
}

/// The part of \p Nodes that lies in \p Code.
NodeList within(NodeList Nodes, llvm::ArrayRef<Node> Code);
/// The nodes in \p Code that \p Wanted accepts. It is asked once for each node
/// of their function, and later calls only search the answers.
NodeList nodesIn(llvm::ArrayRef<Node> Code, NodeTest Wanted);

/// Whether \p N runs in the child process of a death test.
bool isInDeathTest(const Node &N);

/// When a function runs.
enum class Duty : uint8_t {
  Helper,
  Test,
  Main,
  /// Also constructors, and the initialisers of members.
  SetUp,
  /// Also destructors.
  TearDown,
  SuiteSetUp,
  SuiteTearDown,
  StaticInitialiser,
};

/// A function with its lambdas, or the initialiser of a global or a member. A
/// template is seen once, as written.
class Function {
public:
  Function(SourceModel &Unit, const clang::DeclaratorDecl &Declaration);
  ~Function();

  const clang::DeclaratorDecl &declaration() const { return Declaration; }
  /// The class of a method or of a member's initialiser.
  const clang::CXXRecordDecl *parentClass() const;
  const Node &root() const { return Nodes.front(); }
  SourceModel &unit() const { return Unit; }
  clang::ASTContext &ast() const { return Unit.ast(); }
  FileClassifier &files() const { return Unit.files(); }

  /// The node of \p S, or of what is left of it without parentheses and
  /// implicit casts. Null for code that a framework's macro wrote.
  const Node *nodeOf(const clang::Stmt *S) const;
  /// The places where \p Variable is named, in order.
  llvm::ArrayRef<const Node *>
  mentionsOf(const clang::ValueDecl *Variable) const;
  /// Those that \p Wanted accepts, which is asked once for each.
  NodeList mentionsOf(const clang::ValueDecl *Variable, NodeTest Wanted) const;
  /// The calls of \p Callee, in order.
  llvm::ArrayRef<const Node *> callsOf(const clang::FunctionDecl *Callee) const;
  /// The initial value of one of its variables, or else the declaration, loop
  /// or handler that introduces it.
  const Node *declarationOf(const clang::ValueDecl *Variable) const;
  /// The live nodes that are a \p T, or uses of macros with the role \p Wanted.
  template <class T> NodeList find() const {
    return nodesIn(root().all(),
                   [](const Node &N) { return !N.IsDead && N.as<T>(); });
  }
  NodeList find(Role Wanted) const;
  std::vector<const Node *>
  findIf(llvm::function_ref<bool(const Node &)> Wanted) const;
  /// The paths through the function or lambda that \p Inside belongs to.
  const ControlFlow &flowAround(const Node &Inside) const;

  /// Counts the steps of a search along its paths or values. False once all its
  /// searches together have taken too many, which sets ExceededLimit.
  bool takeSteps(uint64_t Count = 1) const;

  Duty Runs = Duty::Helper;
  const Test *AsTest = nullptr;
  bool IsTestCode = false;
  /// Whether it holds a compile error, so that code may be missing from it.
  bool IsBroken = false;
  /// How deeply its statements and expressions nest, macros included.
  unsigned Depth = 0;
  /// Why questions about it go unanswered, once they have taken too many steps.
  mutable std::string ExceededLimit;
  /// Classes that it defines, whose methods are functions of their own.
  llvm::SmallVector<const clang::CXXRecordDecl *, 0> LocalClasses;

private:
  friend class TreeBuilder;
  struct Lookups;
  const Lookups &lookups() const;

  SourceModel &Unit;
  const clang::DeclaratorDecl &Declaration;
  std::vector<Node> Nodes;
  std::vector<MacroUse> Uses;
  mutable uint64_t StepsTaken = 0;
  mutable std::unique_ptr<Lookups> Known;
};

} // namespace vacuity

#endif
