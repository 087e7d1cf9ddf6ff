#include "lib/analysis/Duplicates.h"

#include "lib/analysis/Stability.h"
#include "lib/model/source/Configurations.h"
#include "lib/model/tree/Access.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The operands of an assertion on values, or the call of a helper that
/// asserts. Empty for any other statement.
static SmallVector<const Node *, 2> judgedBy(const Node &Statement) {
  if (Statement.IsDead ||
      (Statement.location().isMacroID() && !Statement.has(Role::Assertion)))
    return {};
  if (Statement.as<CallExpr>() && functionCalledBy(Statement) &&
      effectsOf(Statement).has(Effect::Asserts))
    return {&Statement};
  if (!Statement.has(Role::Assertion) || Statement.Use->spec().expectsDeath() ||
      any_of(Statement.Use->Operands, [](const Node *N) { return !N->expr(); }))
    return {};
  return Statement.Use->Operands;
}

/// Equal for statements that may be alike.
static std::string textKeyOf(const Node &Statement) {
  const SourceManager &SM = Statement.ast().getSourceManager();
  std::string Key = identifierAt(SM.getFileLoc(Statement.location()), SM).str();
  for (const Node *Operand : judgedBy(Statement))
    (Key += ',') += Operand->text();
  erase_if(Key, isSpace);
  return Key;
}

static bool areAlike(const Node &A, const Node &B) {
  const SourceManager &SM = A.ast().getSourceManager();
  // A macro of the project may assert twice, or take more than the operands.
  if ((A.location().isMacroID() || B.location().isMacroID()) &&
      (SM.getFileLoc(A.location()) == SM.getFileLoc(B.location()) ||
       textOf(SM.getExpansionRange(A.location()).getAsRange(), A.ast()) !=
           textOf(SM.getExpansionRange(B.location()).getAsRange(), A.ast())))
    return false;
  return (!A.Use || (A.Use->Claims == B.Use->Claims &&
                     A.Use->Expected == B.Use->Expected)) &&
         judgedBy(A).size() == judgedBy(B).size() &&
         all_of(zip(judgedBy(A), judgedBy(B)),
                [](const auto &Pair) {
                  return areWrittenAlike(*std::get<0>(Pair),
                                         *std::get<1>(Pair));
                }) &&
         !hasConditionalDirective(
             textOf({SM.getFileLoc(A.location()), SM.getFileLoc(B.location())},
                    A.ast()));
}

/// Whether \p Statement is an assertion that runs no code but the library's.
static bool changesNothing(const Node &Statement) {
  const SmallVector<const Node *, 2> Operands = judgedBy(Statement);
  return !Operands.empty() && all_of(Operands, [](const Node *Operand) {
    const QualType Type = Operand->expr()->getType();
    return isRepeatable(*Operand) &&
           (Type->isScalarType() || isPlainlyReflexive(Type, Operand->files()));
  });
}

/// Whether \p Copy is about locals alone, which are as they were at \p
/// Original.
static bool isAboutUnchangedLocals(const Node &Copy, const Node &Original) {
  const Function &F = *Copy.Owner;
  const bool AsksForNonNull = all_of(claimsOf(Copy), [&](const Claim &C) {
    return C.Relation == Form::True || C.Relation == Form::NotEqual;
  });
  for (const Node *Operand : judgedBy(Copy))
    for (const Node &N : Operand->all()) {
      const ValueDecl *Variable = variableOf(N.Code);
      const auto *Unary = N.as<UnaryOperator>();
      if (isa<CallExpr, MemberExpr, ArraySubscriptExpr>(N.Code) ||
          (Unary && Unary->getOpcode() == UO_Deref))
        return false;
      if (!Variable || truthOf(N.expr(), F.ast()))
        continue;
      // A comparison of pointers may be one of what they point to.
      const bool IsPointer = Variable->getType()->isPointerType();
      if (!Variable->getType()->isScalarType() ||
          (IsPointer && (!AsksForNonNull || claimsOf(Copy).empty() ||
                         (claimsOf(Copy).front().Right &&
                          !isNull(claimsOf(Copy).front().Right, F.ast()) &&
                          !isNull(claimsOf(Copy).front().Left, F.ast())))))
        return false;
      const ArrayRef<const Node *> All = F.mentionsOf(Variable);
      if (std::any_of(lower_bound(All, Original.End), lower_bound(All, &Copy),
                      [&](const Node *Mention) {
                        return accessOf(*Mention).Is != Access::Kind::Read ||
                               (IsPointer ? Mention->location().isMacroID() &&
                                                !Mention->above(Role::Assertion)
                                          : isHandedOver(*Mention));
                      }) ||
          isShared(*Variable, F))
        return false;
    }
  return true;
}

static bool namesVariable(const Node &Statement) {
  return any_of(judgedBy(Statement), [](const Node *Operand) {
    return !truthOf(Operand->expr(), Operand->ast()) &&
           any_of(Operand->all(), [](const Node &N) {
             return variableOf(N.Code) && !N.above<UnaryExprOrTypeTraitExpr>();
           });
  });
}

static void findPlainRepeats(ArrayRef<const Node *> Block,
                             std::vector<Duplicate> &Found) {
  StringMap<const Node *> Seen;
  // Just past the last statement that may have changed something.
  const Node *Calm = Block.front();
  for (const Node *Statement : Block) {
    if (any_of(Statement->all(), [&](const Node &N) {
          return N.as<LabelStmt>() || (&N == Statement && N.as<SwitchCase>());
        }))
      Seen.clear();
    const SmallVector<const Node *, 2> Operands = judgedBy(*Statement);
    if (!Operands.empty() && all_of(Operands, [](const Node *Operand) {
          return isRepeatable(*Operand);
        })) {
      const Node *Original =
          std::exchange(Seen[textKeyOf(*Statement)], Statement);
      if (Original && namesVariable(*Statement) &&
          areAlike(*Original, *Statement) &&
          (Original->End >= Calm ||
           isAboutUnchangedLocals(*Statement, *Original)))
        Found.push_back({Statement, Original});
    }
    if (!changesNothing(*Statement))
      Calm = Statement->End;
  }
}

/// The nodes that \p Statement judges, if it only asks with them.
static SmallVector<const Node *> questionIn(const Node &Statement) {
  SmallVector<const Node *> Parts;
  for (const Node *Operand : judgedBy(Statement)) {
    if (!onlyAsks(*Operand))
      return {};
    for (const Node &N : Operand->all())
      Parts.push_back(&N);
  }
  return Parts;
}

/// A run of statements of one shape is a table, in which one repeat is a slip.
static void findRepeatInTable(ArrayRef<const Node *> Rows,
                              std::vector<Duplicate> &Found) {
  if (Rows.size() < 3)
    return;
  StringMap<const Node *> Seen;
  SmallVector<Duplicate, 1> Repeats;
  for (const Node *Row : Rows)
    if (const Node *Original = std::exchange(Seen[textKeyOf(*Row)], Row))
      Repeats.push_back({Row, Original});
  if (Repeats.size() != 1)
    return;
  const auto [Copy, Original] = Repeats.front();
  const SmallVector<const Node *> Parts = questionIn(*Copy);
  SmallPtrSet<const Node *, 4> Varying;
  for (const Node *Row : Rows)
    for (const auto &[Own, Other] : zip(Parts, questionIn(*Row)))
      if (declarationNamedBy(Own->Code) != declarationNamedBy(Other->Code) ||
          (Own->children().empty() && Own->text() != Other->text()))
        Varying.insert(Own);
  // If the rows differ only in what they expect, the calls have a state.
  const auto IsInput = [](const Node *N) {
    return N->above<CallExpr>() != nullptr;
  };
  const bool IsAdjacent = *(find(Rows, Copy) - 1) == Original;
  if (any_of(Varying, IsInput) &&
      (IsAdjacent || (Varying.size() == 1 && !isCallee(**Varying.begin()) &&
                      !variableOf((*Varying.begin())->Code))) &&
      areAlike(*Original, *Copy) && none_of(Found, [&](const Duplicate &D) {
        return D.Copy == Repeats.front().Copy;
      }))
    Found.push_back(Repeats.front());
}

static void findRepeatsInTables(ArrayRef<const Node *> Block,
                                std::vector<Duplicate> &Found) {
  SmallVector<const Node *> Rows;
  SmallVector<Stmt::StmtClass> Shape;
  for (const Node *Statement : Block) {
    SmallVector<Stmt::StmtClass> Own;
    for (const Node *Part : questionIn(*Statement))
      Own.push_back(Part->Code->getStmtClass());
    if (Own != Shape) {
      findRepeatInTable(Rows, Found);
      Rows.clear();
      Shape = std::move(Own);
    }
    if (!Shape.empty())
      Rows.push_back(Statement);
  }
  findRepeatInTable(Rows, Found);
}

std::vector<Duplicate> repeatedStatements(const Function &F) {
  std::vector<Duplicate> Found;
  for (const Node *Compound : F.find<CompoundStmt>()) {
    SmallVector<const Node *> Block = Compound->children();
    erase_if(Block, [](const Node *N) {
      return N->as<NullStmt>() && !N->as<NullStmt>()->hasLeadingEmptyMacro();
    });
    if (Block.size() < 2)
      continue;
    findPlainRepeats(Block, Found);
    findRepeatsInTables(Block, Found);
  }
  return Found;
}

static bool feedsVerdict(const Node &Choice) {
  const Fate Later = fateOf(Choice);
  return !Later.Assertions.empty() ||
         any_of(Later.Branches,
                [](const Node *N) { return effectsWithin(*N).canFail(); }) ||
         ((isCallee(Choice) || Later.ReachesSubject) &&
          effectsOf(*Choice.Owner).canFail());
}

std::vector<Duplicate> equalArms(const Function &F) {
  const SourceManager &SM = F.ast().getSourceManager();
  std::vector<Duplicate> Found;
  for (const Node &N : F.root().all()) {
    const auto *Choice = N.as<ConditionalOperator>();
    const auto *Logic = N.as<BinaryOperator>();
    if (N.IsDead || (!Choice && !(Logic && Logic->isLogicalOp())) ||
        !macrosBehind(N.expr()->getExprLoc(), SM).empty())
      continue;
    const Node *Copy =
        F.nodeOf(Choice ? Choice->getFalseExpr() : Logic->getRHS());
    const Expr *Rest =
        asWritten(Choice ? Choice->getTrueExpr() : Logic->getLHS());
    while (Copy && Rest) {
      const auto *Chain = Logic ? dyn_cast<BinaryOperator>(Rest) : nullptr;
      if (Chain && Chain->getOpcode() != Logic->getOpcode())
        Chain = nullptr;
      const Node *Original = F.nodeOf(Chain ? Chain->getRHS() : Rest);
      Rest = Chain ? asWritten(Chain->getLHS()) : nullptr;
      if (Original && areWrittenAlike(*Original, *Copy) &&
          Original->text() == Copy->text() &&
          (Choice || (Copy->expr()->getType()->isScalarType() &&
                      !truthOf(Copy->expr(), F.ast()) && onlyAsks(N))) &&
          !hasConditionalDirective(N.text()) && feedsVerdict(N))
        Found.push_back({Copy, Original});
    }
  }
  return Found;
}

bool isRecheck(const Duplicate &Pair) {
  const auto IsGiven = [&](const Node *Mention) {
    return Mention >= Pair.Original->End && Mention < Pair.Copy &&
           Mention->Parent->as<CallExpr>() && callsSubject(*Mention->Parent);
  };
  return any_of(Pair.Copy->all(), [&](const Node &N) {
    const ValueDecl *Variable = variableOf(N.Code);
    return Variable && any_of(N.Owner->mentionsOf(Variable), IsGiven);
  });
}

} // namespace vacuity
