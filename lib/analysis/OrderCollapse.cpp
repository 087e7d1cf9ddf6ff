#include "lib/analysis/OrderCollapse.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Promise = OrderCollapse::Promise;

static constexpr llvm::StringLiteral Annotation = "vacuity::ordered";

namespace {
/// A value of the subject's that has lost its order.
struct Collapsed {
  const Node *At;
  const Node *Producer;
  /// The variables that hold it now. If there is none, At is the value.
  SmallVector<const ValueDecl *, 2> Holders;
  /// The variable that still has the original order, if any.
  const ValueDecl *Original = nullptr;
  /// Whether the sort runs the subject's code, and so may be what is tested.
  bool SortsBySubject = false;
};
} // namespace

/// Standard algorithms and customisation point objects alike.
static bool isCallOf(const Node &N, const NameSet &Names) {
  const std::optional<Call> Called = callOf(N.Code);
  return Called && (isNamed(Called->Callee, Names) ||
                    (Called->Object &&
                     isNamed(variableOf(asWritten(Called->Object)), Names)));
}

static bool takesIterators(const Node &Call) {
  const ArrayRef<const Expr *> Arguments = callOf(Call.Code)->Arguments;
  return Arguments.size() == 2 &&
         Arguments[0]->getType() == Arguments[1]->getType();
}

/// Whether \p Source is the subject's work, or a helper's that fetches from it.
static bool isFetched(const ValueSource &Source) {
  const CalleeSummary Helper(*Source.At);
  if (!Source.maker().has(Maker::Helper) || !Helper)
    return Source.maker().has(Maker::Subject);
  return Source.How == Definition::Kind::Output
             ? Helper.effects().has(Effect::CallsSubject)
             : Helper.result().has(Maker::Subject);
}

/// The producer of what \p Range is, or iterates over, in the call \p At. It is
/// also found through a copy made from iterators. If the range is a copy of
/// another variable, \p Original is set to that.
static const Node *producerOfRange(const Expr *Range, const Node &At,
                                   const ValueDecl *&Original) {
  const Expr *Mention = rootMentionOf(Range);
  const Node *Value = At.Owner->nodeOf(Mention ? Mention : Range);
  if (!Value)
    return nullptr;
  const SmallVector<ValueSource, 2> Sources = sourcesOf(*Value);
  for (const ValueSource &Source : Sources)
    if (Source.Holder != variableOf(Mention))
      Original = Source.Holder;
  const Node *Made = Sources.size() == 1 ? Sources.front().At : nullptr;
  if (Made && Made->as<CXXConstructExpr>() && takesIterators(*Made))
    if (const Node *Copied = At.Owner->nodeOf(
            rootMentionOf(callOf(Made->Code)->Arguments.front()))) {
      Original = variableOf(Copied->Code);
      Value = Copied;
    }
  return producerOf(*Value, isFetched);
}

/// Whether the sort itself runs the subject's code, and so may be the point.
static bool exercisesSubject(const Node &Sort, const ValueDecl &Sorted) {
  const CXXRecordDecl *Container = classOf(Sorted.getType());
  FileClassifier &Files = Sort.files();
  return (Container && Files.originOf(*Container) == Origin::Subject) ||
         any_of(Sort.all().drop_front(), [&](const Node &N) {
           const auto *Reference = N.as<DeclRefExpr>();
           const CXXRecordDecl *Class = N.expr() && N.Parent == &Sort
                                            ? classOf(N.expr()->getType())
                                            : nullptr;
           return (Reference && isa<FunctionDecl>(Reference->getDecl()) &&
                   Files.originOf(*Reference->getDecl()) == Origin::Subject) ||
                  (Class && Files.originOf(*Class) == Origin::Subject);
         });
}

static std::optional<Collapsed> collapseAt(const Node &N) {
  const std::optional<Call> Called = callOf(N.Code);
  if (!Called || N.IsDead)
    return std::nullopt;
  const ValueDecl *Original = nullptr;
  if (isCallOf(N, libraryTable().Sorts)) {
    const bool IsMethod = N.as<CXXMemberCallExpr>() != nullptr;
    const Expr *Range = IsMethod                    ? Called->Object
                        : Called->Arguments.empty() ? nullptr
                                                    : Called->Arguments.front();
    const ValueDecl *Sorted = rootOf(Range);
    const Node *Producer =
        isLocal(Sorted) ? producerOfRange(Range, N, Original) : nullptr;
    return Producer ? std::optional(Collapsed{&N,
                                              Producer,
                                              {Sorted},
                                              Original,
                                              exercisesSubject(N, *Sorted)})
                    : std::nullopt;
  }
  const QualType Made =
      Called->Object ? Called->Object->getType() : N.expr()->getType();
  if (!takesIterators(N) || (!Called->Object && !N.as<CXXConstructExpr>()) ||
      !isNamed(classOf(Made), libraryTable().Sets))
    return std::nullopt;
  const Node *Producer =
      producerOfRange(Called->Arguments.front(), N, Original);
  if (!Producer)
    return std::nullopt;
  return Collapsed{
      &N, Producer,
      Called->Object ? SmallVector<const ValueDecl *, 2>{rootOf(Called->Object)}
                     : fateOf(N).Holders,
      rootOf(Called->Arguments.front())};
}

/// Whether \p E is the container itself or one of its elements by position.
static bool showsOrder(const Expr *E, const Node &Use) {
  const Node *Operand = Use.Owner->nodeOf(withoutCasts(E));
  if (!Operand || !Operand->contains(Use))
    return false;
  const LibraryTable &Library = libraryTable();
  for (const Node *N = &Use; N != Operand; N = N->Parent) {
    const Node &Outer = *N->Parent;
    const auto *Member = Outer.as<MemberExpr>();
    const auto *Operator = Outer.as<CXXOperatorCallExpr>();
    if (Outer.as<ArraySubscriptExpr>() ||
        (Operator && Operator->getOperator() == OO_Subscript) ||
        isCallOf(Outer, Library.SequenceComparisons))
      return true;
    if (Member)
      return Library.ElementAccessors.contains(
                 identifierOf(Member->getMemberDecl())) ||
             (Library.IteratorAccessors.contains(
                  identifierOf(Member->getMemberDecl())) &&
              !Outer.findAbove([&](const Node &Above) {
                return Operand->contains(Above) && Above.as<CallExpr>() &&
                       !callOf(Above.Code)->Object &&
                       !isCallOf(Above, Library.SequenceComparisons);
              }));
    if (Outer.as<CallExpr>())
      return false;
  }
  return true;
}

static bool comparesInOrder(const Node &Assertion, const Node &Use) {
  if (Assertion.Use && Assertion.Use->spec().Owner->ComparesSequences.matches(
                           Assertion.Use->spec().Name))
    return true;
  return any_of(claimsOf(Assertion), [&](const Claim &C) {
    if (C.Relation == Form::Matches)
      return !C.IsNegated &&
             isNamed(calleeOf(C.Right), matcherTable().Ordered) &&
             showsOrder(C.Left, Use);
    if (C.Relation == Form::True)
      return isNamed(calleeOf(C.Left), libraryTable().SequenceComparisons) &&
             showsOrder(C.Left, Use);
    return C.Right && C.Relation != Form::NotEqual &&
           (showsOrder(C.Left, Use) || showsOrder(C.Right, Use));
  });
}

static bool claimsSorted(const Node &Assertion, const Node &Use) {
  return any_of(claimsOf(Assertion), [&](const Claim &C) {
    const Node *Asked = Assertion.Owner->nodeOf(C.Left);
    return C.Relation == Form::True && Asked && Asked->contains(Use) &&
           isCallOf(*Asked, libraryTable().SortedPredicates);
  });
}

static bool isOrderedAssertion(const Node &N, const OrderPromises &Promises) {
  if (!N.Use)
    return isNamed(calleeOf(N.Code), Promises.Assertions) ||
           (hasAnnotation(calleeOf(N.Code), Annotation) && !callsSubject(N));
  return N.has(Role::Assertion) &&
         (Promises.Assertions.matches(N.Use->spec().Name) ||
          any_of(macrosBehind(N.location(), N.ast().getSourceManager()),
                 [&](StringRef Name) {
                   return Promises.Assertions.matches(Name);
                 }) ||
          any_of(N.all().drop_front(), [&](const Node &Part) {
            return !Part.Use && isOrderedAssertion(Part, Promises);
          }));
}

static const Node *judgeOf(const Node &Use, const OrderPromises &Promises) {
  const Node *Judge = Use.findAbove(
      [&](const Node &N) { return N.Use || isOrderedAssertion(N, Promises); });
  if (!Judge || !Judge->Use)
    return Judge && Judge->Parent->has(Role::Assertion) ? Judge->Parent : Judge;
  return any_of(Judge->Use->Operands,
                [&](const Node *Operand) { return Operand->contains(Use); })
             ? Judge
             : nullptr;
}

/// What promises the order that an assertion on \p Use cannot see.
static std::optional<OrderCollapse>
judge(const Node &Use, const Collapsed &Value, const OrderPromises &Promises) {
  const Node *Assertion = judgeOf(Use, Promises);
  // Compared with the original, the sorted copy is the expected value.
  if (!Assertion || any_of(Assertion->all(), [&](const Node &N) {
        return !Value.At->contains(N) &&
               ((Value.Original && variableOf(N.Code) == Value.Original) ||
                (callsSubject(N) &&
                 calleeOf(N.Code) == calleeOf(Value.Producer->Code)));
      }))
    return std::nullopt;
  OrderCollapse Found = {Assertion, Value.At, Value.Producer,
                         Promise::Assertion};
  const Test *T = Use.Owner->AsTest;
  if (Value.SortsBySubject && !(T && promisesKeptOrder(T->OwnName)))
    return std::nullopt;
  if (claimsSorted(*Assertion, Use) || isOrderedAssertion(*Assertion, Promises))
    return Found;
  const FunctionDecl *Producer = calleeOf(Value.Producer->Code);
  if (isNamed(Producer, Promises.Producers) ||
      hasAnnotation(Producer, Annotation))
    Found.By = Promise::Producer;
  else if (T && promisesOrder(T->OwnName))
    Found.By = Promise::TestName;
  else
    return std::nullopt;
  return comparesInOrder(*Assertion, Use) ? std::optional(Found) : std::nullopt;
}

/// Whether the test also looks at the order that the subject gave.
static bool seesOriginalOrder(const Collapsed &Value,
                              const OrderPromises &Promises) {
  const Function &F = *Value.At->Owner;
  const auto Sees = [&](const Node *Use) {
    const Node *Assertion = judgeOf(*Use, Promises);
    return Assertion && !Value.At->contains(*Use) &&
           (claimsSorted(*Assertion, *Use) ||
            comparesInOrder(*Assertion, *Use) ||
            isOrderedAssertion(*Assertion, Promises));
  };
  const auto SeesBeforeTheSort = [&](const Node &N) {
    if (&N == Value.Producer)
      return Step::EndPath;
    return variableOf(N.Code) == Value.Holders.front() && Sees(&N)
               ? Step::Found
               : Step::Continue;
  };
  return any_of(F.mentionsOf(Value.Original), Sees) ||
         (!Value.Holders.empty() && Value.Holders.front() &&
          F.flowAround(*Value.At).before(*Value.At, SeesBeforeTheSort).Found);
}

/// A helper may as well make the test's input, or the value that it expects.
/// What it gives is a result only if it is compared with literals alone.
static bool isResult(const Collapsed &Value, const OrderPromises &Promises) {
  const auto MeetsOtherValues = [&](const Node &Use) {
    if (!variableOf(Use.Code) ||
        !is_contained(Value.Holders, variableOf(Use.Code)))
      return Step::Continue;
    const Node *Assertion = judgeOf(Use, Promises);
    return Assertion && Assertion->Use &&
                   none_of(Assertion->Use->Operands,
                           [&](const Node *Operand) {
                             return makersOf(*Operand, Value.Holders)
                                 .has(Maker::Helper, Maker::Subject,
                                      Maker::Parameter, Maker::Unknown);
                           })
               ? Step::Continue
               : Step::Found;
  };
  return callsSubject(*Value.Producer) ||
         (!Value.Holders.empty() && !Value.At->Owner->flowAround(*Value.At)
                                         .after(*Value.At, MeetsOtherValues)
                                         .Found);
}

SmallVector<OrderCollapse, 0> orderCollapsesIn(const Function &F,
                                               const OrderPromises &Promises) {
  SmallVector<OrderCollapse, 0> Collapses;
  for (const Node &N : F.root().all()) {
    const std::optional<Collapsed> Value = collapseAt(N);
    if (!Value || !isResult(*Value, Promises))
      continue;
    std::optional<OrderCollapse> Found = judge(N, *Value, Promises);
    if (!Found && !Value->Holders.empty())
      F.flowAround(N).after(N, [&](const Node &Use) {
        if (!variableOf(Use.Code) ||
            !is_contained(Value->Holders, variableOf(Use.Code)))
          return Step::Continue;
        if ((Found = judge(Use, *Value, Promises)))
          return Step::Found;
        // Given to anything but an assertion, it may be put in another order.
        const bool IsRead =
            judgeOf(Use, Promises) ||
            (!accessOf(Use).changesValue() && !fateOf(Use).ReachesSubject &&
             !Use.findAbove([](const Node &Above) {
               return isCallOf(Above, libraryTable().Reorders);
             }));
        return IsRead ? Step::Continue : Step::EndPath;
      });
    if (Found && !seesOriginalOrder(*Value, Promises))
      Collapses.push_back(*Found);
  }
  return Collapses;
}

} // namespace vacuity
