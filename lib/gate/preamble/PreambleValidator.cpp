#include "lib/gate/preamble/PreambleValidator.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

bool isStandardHeader(StringRef Name) {
  return !Name.contains('.') &&
         tooling::stdlib::Header::named("<" + Name.str() + ">");
}

namespace {

constexpr unsigned CommandLine = 0;

/// Tells which macros each conditional names, and numbers the files.
class MacroWatcher : public PPCallbacks {
public:
  explicit MacroWatcher(Preprocessor &PP)
      : PP(PP), Sources(PP.getSourceManager()) {}

  void If(SourceLocation At, SourceRange Condition,
          ConditionValueKind Value) override {
    if (Value == CVK_NotEvaluated || !isWatched(At))
      return;
    const char *End = Sources.getCharacterData(
        Sources.getExpansionRange(Condition.getEnd()).getEnd());
    StringRef Text(Sources.getCharacterData(At),
                   std::max(End - Sources.getCharacterData(At), ptrdiff_t(0)));
    // The range may end at the start of the last token.
    while (isAsciiIdentifierContinue(*Text.end()))
      Text = StringRef(Text.data(), Text.size() + 1);
    const auto IsLetter = [](char C) { return isAsciiIdentifierContinue(C); };
    for (Text = Text.drop_while(IsLetter);
         !(Text = Text.drop_until(IsLetter)).empty();
         Text = Text.drop_while(IsLetter))
      if (const StringRef Word = Text.take_while(IsLetter);
          !llvm::isDigit(Word.front()) && Word != "defined")
        tested(At, *PP.getIdentifierInfo(Word));
  }
  void Elif(SourceLocation At, SourceRange Condition, ConditionValueKind Value,
            SourceLocation) override {
    If(At, Condition, Value);
  }
  void Ifdef(SourceLocation At, const Token &Name,
             const MacroDefinition &) override {
    if (isWatched(At))
      tested(At, *Name.getIdentifierInfo());
  }
  void Ifndef(SourceLocation At, const Token &Name,
              const MacroDefinition &Definition) override {
    Ifdef(At, Name, Definition);
  }
  void Defined(const Token &Name, const MacroDefinition &Definition,
               SourceRange Range) override {
    if (Range.getBegin().isMacroID())
      Ifdef(Sources.getExpansionLoc(Range.getBegin()), Name, Definition);
  }

protected:
  virtual bool isWatched(SourceLocation At) const = 0;
  virtual void tested(SourceLocation At, const IdentifierInfo &Macro) = 0;
  virtual std::optional<unsigned> indexOf(FileEntryRef File) = 0;

  std::string nameOf(FileEntryRef File) const {
    SmallString<256> Name(File.getName());
    PP.getFileManager().makeAbsolutePath(Name);
    sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
    return std::string(Name);
  }

  bool isInPreambleText(SourceLocation At) const {
    return Sources.getFilename(At).contains(PreambleFolder);
  }

  std::optional<unsigned> indexAt(SourceLocation At) {
    const OptionalFileEntryRef File =
        Sources.getFileEntryRefForID(Sources.getFileID(At));
    if (!File || File->getName().contains(PreambleFolder))
      return CommandLine;
    return indexOf(*File);
  }

  /// Where \p Macro was defined, if it is defined now.
  SmallVector<SourceLocation> definitionsOf(const IdentifierInfo &Macro) const {
    SmallVector<SourceLocation> Places;
    if (PP.getMacroInfo(&Macro))
      for (const MacroDirective *D = PP.getLocalMacroDirectiveHistory(&Macro);
           D; D = D->getPrevious())
        if (isa<DefMacroDirective>(D))
          Places.push_back(D->getLocation());
    return Places;
  }

  Preprocessor &PP;
  const SourceManager &Sources;
};

class TraceRecorder : public MacroWatcher {
public:
  TraceRecorder(Preprocessor &PP, PreambleTrace &Trace)
      : MacroWatcher(PP), Trace(Trace) {
    if (Trace.Files.empty())
      Trace.Files.emplace_back();
    for (const auto &[I, File] : enumerate(Trace.Files)) {
      IndicesBelow[File.Name] = I;
      for (const StringRef Macro : split(StringRef(File.Tests).rtrim(), ' '))
        Awaited[Macro].push_back({unsigned(I), !File.IsTestedByUser});
    }
  }

  void InclusionDirective(SourceLocation At, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const clang::Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    const unsigned Target = *indexOf(*File);
    if (Sources.getFileID(At) != Sources.getMainFileID()) {
      const unsigned From = *indexAt(At);
      Trace.Files[From].Includes.push_back(Target);
    } else if (!IsAngled || !isStandardHeader(Name) || Kind == SrcMgr::C_User) {
      Trace.Required.push_back(Target);
    }
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    const auto Found = Awaited.find(Name.getIdentifierInfo()->getName());
    if (Found == Awaited.end())
      return;
    for (const Test &Earlier : Found->second)
      if (!Earlier.IsSystem || !Sources.isInSystemHeader(Name.getLocation()))
        require(*indexAt(Name.getLocation()), {Earlier.File},
                /*IsOptional=*/true);
    Awaited.erase(Found);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!PP.isParsingIfOrElifDirective() ||
        !isInPreambleText(Macro.getMacroInfo()->getDefinitionLoc()))
      return;
    const unsigned Tester =
        *indexAt(Sources.getExpansionLoc(Name.getLocation()));
    Trace.Files[Tester].Tests +=
        "=" + Name.getIdentifierInfo()->getName().str() + " ";
  }

private:
  struct Test {
    unsigned File;
    bool IsSystem;
  };

  bool isWatched(SourceLocation) const override { return true; }

  std::optional<unsigned> indexOf(FileEntryRef File) override {
    const auto [At, IsNew] =
        Indices.try_emplace(&File.getFileEntry(), Trace.Files.size());
    if (!IsNew)
      return At->second;
    std::string Name = nameOf(File);
    if (const auto Below = IndicesBelow.find(Name); Below != IndicesBelow.end())
      At->second = Below->second;
    else
      Trace.Files.push_back({std::move(Name), {}, {}});
    return At->second;
  }

  /// System headers are written to be included in any order.
  bool areBothSystem(SourceLocation A, SourceLocation B) const {
    return Sources.isInSystemHeader(A) && Sources.isInSystemHeader(B);
  }

  void require(unsigned Later, std::vector<unsigned> Earlier, bool IsOptional) {
    if (!is_contained(Earlier, Later) && !is_contained(Earlier, CommandLine) &&
        Orders.emplace(Later, Earlier, IsOptional).second)
      Trace.Orders.push_back({Later, std::move(Earlier), IsOptional});
  }

  void tested(SourceLocation At, const IdentifierInfo &Macro) override {
    const unsigned Tester = *indexAt(At);
    if (Noted.insert({Tester, &Macro}).second)
      Trace.Files[Tester].Tests += Macro.getName().str() + " ";
    const bool IsSystem = Sources.isInSystemHeader(At);
    Trace.Files[Tester].IsTestedByUser |= !IsSystem;
    const SmallVector<SourceLocation> Places = definitionsOf(Macro);
    if (Places.empty())
      return Awaited[Macro.getName()].push_back({Tester, IsSystem});
    if (any_of(Places, [&](SourceLocation P) { return areBothSystem(At, P); }))
      return;
    std::vector<unsigned> Definers;
    for (const SourceLocation Position : Places)
      Definers.push_back(*indexAt(Position));
    require(Tester, std::move(Definers), /*IsOptional=*/false);
  }

  PreambleTrace &Trace;
  DenseMap<const FileEntry *, unsigned> Indices;
  StringMap<unsigned> IndicesBelow;
  DenseSet<std::pair<unsigned, const IdentifierInfo *>> Noted;
  /// The macros that were tested while undefined, or in a layer below.
  StringMap<SmallVector<Test, 1>> Awaited;
  std::set<std::tuple<unsigned, std::vector<unsigned>, bool>> Orders;
};

class PreambleValidator : public MacroWatcher {
public:
  PreambleValidator(Preprocessor &PP, const PreambleTrace &Trace,
                    std::string &Conflict)
      : MacroWatcher(PP), Trace(Trace), Conflict(Conflict),
        ReadAt(Trace.Files.size(), Never), Misled(Trace.Files.size()) {
    for (const auto &[I, File] : enumerate(Trace.Files)) {
      Indices[File.Name] = I;
      for (const StringRef Macro : split(StringRef(File.Tests).rtrim(), ' '))
        Testers[Macro].push_back(I);
    }
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    ++Step;
    if (const std::optional<unsigned> Index =
            File ? indexOf(*File) : std::nullopt)
      read(*Index);
  }

  void FileChanged(SourceLocation At, FileChangeReason,
                   SrcMgr::CharacteristicKind, FileID Previous) override {
    // The command line's includes follow its macros, and precede the main file.
    if (Previous.isValid() && Sources.getFileID(At) == Sources.getMainFileID())
      read(CommandLine);
  }

  void MacroDefined(const Token &Name, const MacroDirective *Now) override {
    const MacroDirective *Before = Now->getPrevious();
    if (!Before || !Before->isDefined())
      return changed(Name, Before);
    // The same again changes nothing, if it was there from the start, or comes
    // from the second reading of a header with no guard.
    const std::optional<unsigned> Definer = indexAt(Before->getLocation());
    if (Definer &&
        (Definer == CommandLine || Definer == indexAt(Name.getLocation())) &&
        Before->getMacroInfo()->isIdenticalTo(*Now->getMacroInfo(), PP, true))
      return;
    if (!isInPreambleText(Before->getLocation()))
      return changed(Name, Before);
    // The preamble begins with the macros that the unit begins with, but their
    // values may differ.
    const StringRef Macro = Name.getIdentifierInfo()->getName();
    for (const unsigned File : Testers.lookup("=" + Macro.str()))
      Misled[File] = Macro;
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &Before,
                      const MacroDirective *) override {
    if (Before)
      changed(Name, Before.getLocalDirective());
  }

  void EndOfMainFile() override {
    for (const unsigned File : Trace.Required)
      if (ReadAt[File] == Never)
        object("it does not include '" + Trace.Files[File].Name + "'");
    for (const PreambleTrace::Order &Order : Trace.Orders) {
      unsigned First = Never;
      for (const unsigned File : Order.Earlier)
        First = std::min(First, ReadAt[File]);
      if (First > ReadAt[Order.Later] && !(Order.IsOptional && First == Never))
        object("it includes '" + Trace.Files[Order.Later].Name + "' before '" +
               Trace.Files[Order.Earlier.front()].Name + "'");
    }
  }

private:
  static constexpr unsigned Never = ~0U;

  bool isWatched(SourceLocation At) const override {
    return !Sources.isInSystemHeader(At) ||
           Sources.isWrittenInBuiltinFile(At) ||
           Sources.isWrittenInCommandLineFile(At);
  }

  std::optional<unsigned> indexOf(FileEntryRef File) override {
    const auto At = Indices.find(nameOf(File));
    return At == Indices.end() ? std::nullopt : std::optional(At->second);
  }

  void object(const Twine &Why) {
    if (Conflict.empty())
      Conflict = ("the preamble does not fit: " + Why).str();
  }

  void read(unsigned File) {
    if (ReadAt[File] != Never)
      return;
    ReadAt[File] = Step;
    if (!Misled[File].empty())
      object("it sets '" + Misled[File] + "' for '" + Trace.Files[File].Name +
             "'");
    for (const unsigned Included : Trace.Files[File].Includes)
      read(Included);
  }

  void changed(const Token &Name, const MacroDirective *Before) {
    if (!isWatched(Name.getLocation()))
      return;
    const StringRef Macro = Name.getIdentifierInfo()->getName();
    if (const auto Here = indexAt(Name.getLocation());
        Here && is_contained(Trace.Required, *Here))
      object("'" + Trace.Files[*Here].Name + "' changes '" + Macro +
             "' when it is read a second time");
    for (const unsigned File : Testers.lookup(Macro))
      Misled[File] = Macro;
    if (const auto File =
            Before ? indexAt(Before->getLocation()) : std::nullopt)
      if (*File != CommandLine)
        Misled[*File] = Macro;
  }

  void tested(SourceLocation, const IdentifierInfo &Macro) override {
    const SmallVector<SourceLocation> Places = definitionsOf(Macro);
    if (!Places.empty() && all_of(Places, [&](SourceLocation Position) {
          const std::optional<unsigned> File = indexAt(Position);
          return File && *File != CommandLine && ReadAt[*File] == Never;
        }))
      object("it tests '" + Macro.getName() + "' before that is defined");
  }

  const PreambleTrace &Trace;
  std::string &Conflict;
  StringMap<unsigned> Indices;
  StringMap<SmallVector<unsigned, 2>> Testers;
  /// Counts the unit's includes. A file's own includes are read in its step.
  unsigned Step = 0;
  std::vector<unsigned> ReadAt;
  /// A macro that was set after the preamble read the file.
  std::vector<StringRef> Misled;
};

} // namespace

std::unique_ptr<PPCallbacks> recordTrace(Preprocessor &PP,
                                         PreambleTrace &Trace) {
  return std::make_unique<TraceRecorder>(PP, Trace);
}

std::unique_ptr<PPCallbacks> validatePreamble(Preprocessor &PP,
                                              const PreambleTrace &Trace,
                                              std::string &Conflict) {
  return std::make_unique<PreambleValidator>(PP, Trace, Conflict);
}

} // namespace vacuity::gate
