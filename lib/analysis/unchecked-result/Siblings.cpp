#include "lib/analysis/unchecked-result/Siblings.h"

#include "lib/analysis/handlers/Handlers.h"
#include "lib/catalog/TestNames.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// What the test expects of the status of \p Call, as text.
static std::string expectedStatusOf(const Node &Call) {
  const Fate Status = fateOf(Call);
  std::string Key = Status.Branches.empty() ? "" : "if";
  for (const Node *Assertion : ArrayRef(Status.Assertions).take_front())
    for (const Claim &C : claimsOf(*Assertion)) {
      Key += static_cast<char>('a' + static_cast<int>(C.Relation));
      for (const Expr *Side : {C.Left, C.Right})
        if (const std::optional<int64_t> Value = constantOf(Side, Call.ast()))
          Key += itostr(*Value);
    }
  return Key;
}

/// The first use of what \p Call has left in \p Output. \p Call itself if the
/// paths are not known.
static const Node *firstRead(const ValueDecl &Output, const Node &Call) {
  const SearchResult Paths =
      Call.Owner->flowAround(Call).after(Call, [&](const Node &N) {
        if (variableOf(N.Code) != &Output)
          return Step::Continue;
        const Access Use = accessOf(N);
        return Use.Is == Access::Kind::Assign ||
                       (Use.Is == Access::Kind::PassOut &&
                        calleeOf(Use.Operation->Code) == calleeOf(Call.Code))
                   ? Step::EndPath
                   : Step::Found;
      });
  return Paths.Unknown ? &Call : Paths.Found;
}

/// Whether \p Read is in an assertion right after the statement of \p Call, and
/// so asks for that call's own doing.
static bool isAssertedNext(const Node &Read, const Node &Call) {
  const Node *Assertion = Read.above(Role::Assertion);
  const Node *Before = Assertion ? Assertion->previous() : nullptr;
  if (Before && Before->has(Role::Assertion) && !Before->contains(Call))
    Before = Before->previous();
  return Before && Before->contains(Call);
}

std::vector<UncheckedCall> unreadOutputs(const Function &F) {
  using Slot = std::tuple<const FunctionDecl *, unsigned, std::string>;
  std::map<Slot, SmallVector<UncheckedCall, 2>> BySlot;
  for (const Node *N : F.find<CallExpr>()) {
    const Call Called = *callOf(N->Code);
    if (!callsSubject(*N) || F.callsOf(Called.Callee).size() < 3 ||
        N->above<CXXTryStmt>() || N->findAbove(expectsThrow))
      continue;
    for (unsigned I = 0; I < Called.Arguments.size(); ++I) {
      const auto *Address =
          dyn_cast<UnaryOperator>(asWritten(Called.Arguments[I]));
      const ValueDecl *Output = variableOf(asWritten(
          Address && Address->getOpcode() == UO_AddrOf ? Address->getSubExpr()
          : Called.Arguments[I]->isLValue()            ? Called.Arguments[I]
                                                       : nullptr));
      if (isLocal(Output) && Output->getType()->isArithmeticType() &&
          Called.canWrite(I) && I < Called.Callee->getNumParams() &&
          !Called.Callee->getParamDecl(I)->getType()->isVoidPointerType())
        BySlot[{Called.Callee, I, expectedStatusOf(*N)}].push_back(
            {N, nullptr, Output});
    }
  }
  std::vector<UncheckedCall> Found;
  for (auto &[Key, Calls] : BySlot) {
    SmallVector<UncheckedCall, 1> Unread;
    SmallVector<const Node *> Asserted;
    for (const UncheckedCall &Each : Calls)
      if (const Node *Read = firstRead(*Each.Output, *Each.Call); !Read)
        Unread.push_back(Each);
      else if (isAssertedNext(*Read, *Each.Call))
        Asserted.push_back(Each.Call);
    if (Unread.size() == 1 && Asserted.size() >= 2 &&
        !isUsedUnseen(*Unread.front().Output, F))
      Found.push_back(
          {Unread.front().Call, Asserted.front(), Unread.front().Output});
  }
  sort(Found, [](const UncheckedCall &A, const UncheckedCall &B) {
    return A.Call < B.Call;
  });
  return Found;
}

std::vector<UncheckedCall> uncheckedLastCalls(Model &M) {
  constexpr size_t LeastSiblings = 4;
  constexpr size_t SiblingsForEachOther = 10;
  struct Calls {
    SmallVector<const Node *, 1> Followed;
    SmallVector<const Node *, 1> Others;
  };
  MapVector<const FunctionDecl *, Calls> ByCallee;
  for (const Test &T : M.tests())
    for (const Node *N : T.Body->find<CallExpr>())
      if (isDiscarded(*N) && N->Parent->as<CompoundStmt>() &&
          N->location().isFileID() && calleeOf(N->Code) &&
          effectsOf(*N).has(Effect::CallsSubject)) {
        Calls &Of = ByCallee[calleeOf(N->Code)->getCanonicalDecl()];
        (N->next() && N->next()->has(Role::Assertion) ? Of.Followed : Of.Others)
            .push_back(N);
      }
  std::vector<UncheckedCall> Found;
  for (const auto &[Callee, Of] : ByCallee) {
    if (Of.Followed.size() < LeastSiblings ||
        Of.Followed.size() < (Of.Others.size() - 1) * SiblingsForEachOther ||
        Callee->param_empty() || namesCleanUp(identifierOf(Callee)))
      continue;
    for (const Node *Last : Of.Others) {
      // A setter at the end puts a setting back, to what is no new input.
      const NodeList Own =
          within(Last->Owner->callsOf(Callee), Last->Parent->all());
      const bool HasNewInput = Last->holds<clang::StringLiteral>();
      if (Last->End == Last->Owner->root().End && Own.size() > 1 &&
          HasNewInput && !Last->Parent->Parent->Parent &&
          !effectsAround(*Last->Owner->AsTest).canFail() &&
          !identifierOf(Callee).starts_with_insensitive("set"))
        Found.push_back({Last, Of.Followed.front()});
    }
  }
  return Found;
}

} // namespace vacuity
