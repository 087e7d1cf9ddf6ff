#include "lib/analysis/Duplicates.h"

#include "lib/analysis/Stability.h"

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
  if (Statement.as<CallExpr>() && CalleeSummary(Statement) &&
      effectsOf(Statement).has(Effect::Asserts))
    return {&Statement};
  if (!Statement.has(Role::Assertion) || Statement.Use->spec().expectsDeath() ||
      Statement.Use->Claims == Form::NoThrow ||
      any_of(Statement.Use->Operands, [](const Node *N) { return !N->expr(); }))
    return {};
  return Statement.Use->Operands;
}

/// Equal for statements that may be alike. A macro may take more than its
/// operands, such as a type or an operator, so all but its messages counts.
static std::string textKeyOf(const Node &Statement) {
  const SourceManager &SM = Statement.ast().getSourceManager();
  const MacroUse *Use = Statement.Use;
  std::string Key;
  if (!Use || Statement.location().isMacroID()) {
    Key = identifierAt(SM.getFileLoc(Statement.location()), SM).str();
    for (const Node *Operand : judgedBy(Statement))
      (Key += ',') += Operand->text();
  } else {
    const StringRef Whole = Statement.text();
    Key = Whole.str();
    const auto IsMessage = [&](const Node &N) {
      return N.Is == ArgumentUse::Message ||
             (N.Parent->as<CallExpr>() && !isCallee(N) &&
              none_of(Use->Operands, [&](const Node *Operand) {
                return N.contains(*Operand) || Operand->contains(N);
              }));
    };
    for (const Node &N : Statement.all().drop_front())
      if (const StringRef Text = IsMessage(N) ? N.text() : Whole;
          Text.begin() > Whole.begin() && Text.end() < Whole.end())
        std::fill_n(Key.begin() + (Text.begin() - Whole.begin()), Text.size(),
                    ' ');
  }
  erase_if(Key, isSpace);
  return Key;
}

/// Whether \p Operand names a temporary of the macro, so that it is other code
/// in each use.
static bool namesTemporary(const Node &Operand) {
  return any_of(Operand.all(), [](const Node &N) {
    return isLocal(variableOf(N.Code)) &&
           !N.Owner->declarationOf(variableOf(N.Code)) &&
           variableOf(N.Code)->getLocation().isMacroID();
  });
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
                                         *std::get<1>(Pair)) ||
                         namesTemporary(*std::get<0>(Pair));
                }) &&
         !hasDirectiveIn(
             {SM.getFileLoc(A.location()), SM.getFileLoc(B.location())},
             A.unit());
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
      const NodeTest MayChangePointer = [](const Node &Mention) {
        return isWrite(Mention) || (Mention.location().isMacroID() &&
                                    !Mention.above(Role::Assertion));
      };
      if (!within(
               F.mentionsOf(Variable, IsPointer ? MayChangePointer : mayChange),
               {Original.End, &Copy})
               .empty() ||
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
    if (Statement->holds<LabelStmt>() || Statement->as<SwitchCase>())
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

/// The arms of a `?:`, or all those of a chain of `||` or of `&&`, each with
/// the operator before it. None unless \p N is the whole.
static SmallVector<std::pair<const Node *, const Node *>>
armsOf(const Node &N) {
  const Function &F = *N.Owner;
  if (const auto *Choice = N.as<ConditionalOperator>())
    return {{F.nodeOf(Choice->getTrueExpr()), &N},
            {F.nodeOf(Choice->getFalseExpr()), &N}};
  const auto *Whole = N.as<BinaryOperator>();
  const auto IsLink = [&](const Node *Part) {
    return Part && Part->as<BinaryOperator>() &&
           Part->as<BinaryOperator>()->getOpcode() == Whole->getOpcode();
  };
  if (!Whole || !Whole->isLogicalOp() ||
      (IsLink(N.Parent) && &N == N.Parent->firstChild()))
    return {};
  SmallVector<std::pair<const Node *, const Node *>> Arms;
  const Node *Rest = &N;
  for (; IsLink(Rest);
       Rest = F.nodeOf(asWritten(Rest->as<BinaryOperator>()->getLHS())))
    Arms.emplace_back(F.nodeOf(Rest->as<BinaryOperator>()->getRHS()), Rest);
  Arms.emplace_back(Rest, &N);
  std::reverse(Arms.begin(), Arms.end());
  return Arms;
}

std::vector<Duplicate> equalArms(const Function &F) {
  std::vector<Duplicate> Found;
  for (const Node &N : F.root().all().drop_front()) {
    StringMap<const Node *> Seen;
    for (const auto &[Copy, Operator] : armsOf(N))
      if (const Node *Original = Copy && !N.IsDead
                                     ? std::exchange(Seen[Copy->text()], Copy)
                                     : nullptr;
          Original && !isFromMacro(Operator->expr()->getExprLoc(), F.ast()) &&
          areWrittenAlike(*Original, *Copy) &&
          (N.as<ConditionalOperator>() ||
           (Copy->expr()->getType()->isScalarType() &&
            !truthOf(Copy->expr(), F.ast()) && onlyAsks(*Operator))) &&
          !Operator->hasDirective() && feedsVerdict(*Operator))
        Found.push_back({Copy, Original});
  }
  return Found;
}

bool isRecheck(const Duplicate &Pair) {
  const auto IsGiven = [](const Node &Mention) {
    return Mention.Parent->as<CallExpr>() && callsSubject(*Mention.Parent);
  };
  return any_of(Pair.Copy->all(), [&](const Node &N) {
    return !within(N.Owner->mentionsOf(variableOf(N.Code), IsGiven),
                   {Pair.Original->End, Pair.Copy})
                .empty();
  });
}

} // namespace vacuity
