#include "lib/model/facts/UnseenNames.h"

#include "lib/model/facts/Model.h"
#include "lib/model/source/RawTokens.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Places = StringMap<SmallVector<const char *, 1>>;

static Places unseenNamesIn(FileID File, const Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  DenseSet<const char *> Seen;
  const auto See = [&](SourceLocation Loc) {
    if (Loc.isValid())
      Seen.insert(SM.getCharacterData(SM.getSpellingLoc(Loc)));
  };
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all()) {
      if (const auto *Reference = N.as<DeclRefExpr>())
        See(Reference->getLocation());
      else if (const auto *Member = N.as<MemberExpr>())
        See(Member->getMemberLoc());
      else if (const auto *Declared = N.as<DeclStmt>())
        for (const Decl *D : Declared->decls())
          See(D->getLocation());
    }
  Places Unseen;
  for (RawTokens Tokens(SM.getBufferData(File)); Tokens.next();)
    if (const StringRef Name = Tokens.identifier();
        !Name.empty() && !Seen.contains(Name.begin()))
      Unseen[Name].push_back(Name.begin());
  return Unseen;
}

bool isNamedUnseen(const NamedDecl &D, Model &M, StringRef Text) {
  const SourceManager &SM = M.ast().getSourceManager();
  const FileID File = SM.getFileID(SM.getExpansionLoc(D.getLocation()));
  const Places &Unseen =
      M.once(File.getHashValue(), [&] { return unseenNamesIn(File, M); });
  if (Text.empty())
    Text = SM.getBufferData(File);
  const ArrayRef<const char *> All = listAt(Unseen, identifierOf(&D));
  return std::any_of(lower_bound(All, Text.begin()),
                     lower_bound(All, Text.end()), [&](const char *Place) {
                       return none_of(D.redecls(), [&](const Decl *Each) {
                         return SM.getCharacterData(SM.getSpellingLoc(
                                    Each->getLocation())) == Place;
                       });
                     });
}

bool isUsedUnseen(const ValueDecl &Variable, const Function &F) {
  return isNamedUnseen(Variable, modelOf(F), F.root().text());
}

} // namespace vacuity
