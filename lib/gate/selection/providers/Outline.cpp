#include "lib/gate/selection/providers/Outline.h"

#include "lib/model/source/RawTokens.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {
namespace {

class OutlineReader {
public:
  explicit OutlineReader(StringRef Text) : Tokens(Text) {}

  Outline read() {
    bool InDirective = false;
    while (Tokens.next()) {
      if (Tokens.startsLine()) {
        InDirective = Tokens.is(tok::hash);
        const StringRef Directive = Tokens.enterDirective();
        followCondition(Directive);
        Into = &Found.InCode;
        if (Directive == "define" && Tokens.next())
          Into = &Found.InMacros[Tokens.identifier()];
      }
      Into->PastesTokens |= Tokens.is(tok::hashhash);
      if (InDirective)
        noteUse();
      else if (Depth == 0)
        readAtFileScope();
      else
        readInBraces();
    }
    return std::move(Found);
  }

private:
  /// What has been read of one declaration at file scope.
  struct Head {
    std::optional<Outline::Definition> Function;
    /// The last identifier, and the one before its `::`.
    StringRef Last;
    StringRef Scope;
    unsigned Parentheses = 0;
    bool IsStatic = false;
    bool IsScope = false;
    bool HasInitialiser = false;
  };

  /// The branches of an `#if` may each open the same brace.
  void followCondition(StringRef Directive) {
    if (Directive.starts_with("if"))
      DepthsAtIf.push_back(Depth);
    else if (Directive.starts_with("el") && !DepthsAtIf.empty())
      Depth = DepthsAtIf.back();
    else if (Directive == "endif" && !DepthsAtIf.empty())
      DepthsAtIf.pop_back();
  }

  bool isBeforeParenthesis() const {
    return Tokens.rest().ltrim().starts_with("(");
  }

  void noteUse() {
    if (const StringRef Name = Tokens.identifier(); !Name.empty())
      (isBeforeParenthesis() ? Into->Called : Into->Named).insert(Name);
  }

  void readInBraces() {
    noteUse();
    if (Tokens.is(tok::l_brace))
      ++Depth;
    else if (Tokens.is(tok::r_brace))
      --Depth;
  }

  void define() {
    if (!Now.Function || Now.IsStatic)
      return;
    if (Now.Function->Name == "main")
      Found.HasMain = true;
    else
      Found.Definitions.push_back(*Now.Function);
  }

  void readName(StringRef Name) {
    // A macro or an attribute may stand before the function's name.
    const bool NamesFunction =
        !Now.Function && !Now.Last.empty() && Now.Parentheses == 0 &&
        !Now.HasInitialiser && isBeforeParenthesis() &&
        any_of(Name, isLowercase) && !Name.starts_with("__");
    if (NamesFunction)
      Now.Function = {Name.str(), Now.Scope.str()};
    else if (!Now.Function || Now.Parentheses > 0 || Now.HasInitialiser)
      noteUse();
    if (Name == "default")
      define();
    Now.IsStatic |= Name == "static" && !Now.Function;
    Now.IsScope |= Name == "namespace" || Name == "extern";
    Now.Last = Name;
    Now.Scope = {};
  }

  void openBrace() {
    if (!Now.HasInitialiser)
      define();
    // What an unnamed namespace holds is static.
    if (!Now.IsScope || Now.Function || Now.HasInitialiser ||
        Now.Last == "namespace") {
      ++Depth;
      ++Found.Blocks;
    }
    Now = {};
  }

  void readAtFileScope() {
    if (const StringRef Name = Tokens.identifier(); !Name.empty())
      readName(Name);
    else if (Tokens.is(tok::l_brace))
      openBrace();
    else if (Tokens.is(tok::semi) || Tokens.is(tok::r_brace))
      Now = {};
    else if (Tokens.is(tok::coloncolon))
      Now.Scope = Now.Last;
    else if (Tokens.is(tok::l_paren))
      ++Now.Parentheses;
    else if (Tokens.is(tok::r_paren) && Now.Parentheses > 0)
      --Now.Parentheses;
    else if (Tokens.is(tok::comma) && Now.Function && Now.Parentheses == 1)
      Now.Function->HasSeveralParameters = true;
    else if (Tokens.is(tok::equal) && Now.Parentheses == 0)
      Now.HasInitialiser = true;
  }

  RawTokens Tokens;
  Outline Found;
  Uses *Into = &Found.InCode;
  Head Now;
  /// Of the braces that are not those of a named namespace or `extern "C"`.
  unsigned Depth = 0;
  SmallVector<unsigned> DepthsAtIf;
};

} // namespace

Outline outlineOf(StringRef Text) { return OutlineReader(Text).read(); }

} // namespace vacuity::gate
