#include "lib/model/source/FileClassifier.h"

#include "lib/catalog/Library.h"
#include "lib/model/ast/Declarations.h"

#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

FileClassifier::FileClassifier(Preprocessor &PP, const ModelOptions &Options)
    : PP(PP), SM(PP.getSourceManager()), Options(Options) {}

std::string FileClassifier::absolutePath(FileID ID) const {
  const auto Entry = SM.getFileEntryRefForID(ID);
  if (!Entry)
    return {};
  SmallString<256> Path(Entry->getName());
  SM.getFileManager().makeAbsolutePath(Path);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return sys::path::convert_to_slash(Path);
}

/// The path from the root, or from the folder that both have in common.
StringRef FileClassifier::projectPath(StringRef Absolute) {
  if (!Root) {
    vfs::FileSystem &Disk = SM.getFileManager().getVirtualFileSystem();
    const std::string Main = absolutePath(SM.getMainFileID());
    StringRef Folder = sys::path::parent_path(Main);
    while (!Folder.empty() && !Disk.exists(Folder + "/.git"))
      Folder = sys::path::parent_path(Folder);
    SmallString<256> Found(Folder.empty() ? "." : Folder);
    SM.getFileManager().makeAbsolutePath(Found);
    sys::path::remove_dots(Found, /*remove_dot_dot=*/true);
    Root = sys::path::convert_to_slash(Found) + "/";
  }
  const auto Differs = std::mismatch(Absolute.begin(), Absolute.end(),
                                     Root->begin(), Root->end());
  const StringRef Common =
      Absolute.take_front(Differs.first - Absolute.begin());
  return Absolute.substr(Common.rfind('/') + 1);
}

FileClassifier::File &FileClassifier::file(FileID ID) {
  if (ID.isInvalid())
    ID = SM.getMainFileID();
  std::unique_ptr<File> &Known = Files[ID];
  if (Known)
    return *Known;
  Known = std::make_unique<File>();
  File &F = *Known;
  F.Path = absolutePath(ID);
  F.IsSystem =
      F.Path.empty() ||
      SrcMgr::isSystem(SM.getSLocEntry(ID).getFile().getFileCharacteristic());
  F.Owner = frameworkOfFile(F.Path);
  if (F.Owner && !F.Owner->FileMark.empty() &&
      !SM.getBufferData(ID).contains(F.Owner->FileMark))
    F.Owner = nullptr;
  if (!F.Owner && F.IsSystem && plainProgram().ownsFile(F.Path))
    F.Owner = &plainProgram();
  F.IsLibrary = F.Path.empty() || F.Owner == &plainProgram() ||
                isOwnHeader(F.Path) || (F.IsSystem && isCLibraryHeader(F.Path));
  return F;
}

FileClassifier::File &FileClassifier::fileAt(SourceLocation Loc) {
  return file(SM.getFileID(SM.getExpansionLoc(Loc)));
}

const TextEvidence &FileClassifier::evidence(FileID ID) {
  File &F = file(ID);
  if (!F.Evidence)
    F.Evidence = scanText(SM.getBufferData(ID), Options);
  return *F.Evidence;
}

bool FileClassifier::isTestCode(FileID ID) {
  File &F = file(ID);
  if (F.IsTestCode)
    return *F.IsTestCode;
  const FileID Main = SM.getMainFileID();
  const bool HasFramework = includedFrameworks().front() != &plainProgram();
  if (!F.HasTestPath)
    F.HasTestPath = Options.isTestPath(projectPath(F.Path));
  bool Is = *F.HasTestPath || (ID == Main && HasFramework);
  if (!Is && !F.IsSystem) {
    const TextEvidence &Text = evidence(ID);
    Is = Text.DefinesPlainTests ||
         (ID != Main && HasFramework && Text.suggestsTestCode());
  }
  // While parsing, a framework may be yet to come.
  if (Is || HasFramework || Parsed)
    F.IsTestCode = Is;
  return Is;
}

Origin FileClassifier::originOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return Origin::Library;
  const FileID ID = SM.getFileID(SM.getExpansionLoc(Loc));
  const File &F = file(ID);
  if (F.IsLibrary)
    return Origin::Library;
  if (F.Owner)
    return Origin::Framework;
  return isTestCode(ID) ? Origin::TestCode : Origin::Subject;
}

static bool isInLibraryNamespace(const Decl &D) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return libraryTable().Namespaces.contains(identifierOf(Outermost));
}

Origin FileClassifier::originOf(const Decl &D) {
  const Decl *Written = &D;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (Function->getBuiltinID() != 0 ||
        Function->isReplaceableGlobalAllocationFunction())
      return Origin::Library;
    // Whoever defines a function owns it. Without a body, test code that
    // declares it again claims it.
    const FunctionDecl &Pattern = patternOf(*Function);
    Written = Pattern.getDefinition() ? Pattern.getDefinition()
                                      : Pattern.getFirstDecl();
    if (!Pattern.getDefinition() &&
        originOf(Written->getLocation()) == Origin::Subject)
      for (const FunctionDecl *Again : Pattern.redecls())
        if (!Again->getFriendObjectKind() &&
            originOf(Again->getLocation()) == Origin::TestCode)
          Written = Again;
  } else if (const CXXRecordDecl *Class =
                 patternOf(dyn_cast<CXXRecordDecl>(&D))) {
    Written = Class;
  }
  if (isSystem(Written->getLocation()) && isInLibraryNamespace(*Written))
    return Origin::Library;
  return originOf(Written->getLocation());
}

bool FileClassifier::isRead(SourceLocation Loc) {
  if (Loc.isInvalid() || isSystem(Loc))
    return false;
  const Origin Whose = originOf(Loc);
  if (Whose != Origin::Subject)
    return Whose == Origin::TestCode;
  const FileID ID = SM.getFileID(SM.getExpansionLoc(Loc));
  // What looks like the subject now may yet turn out to be test code.
  if (!Parsed && (ID == SM.getMainFileID() || evidence(ID).suggestsTestCode()))
    return true;
  return (ReadsMainFile && ID == SM.getMainFileID()) ||
         evidence(ID).MentionsGenerator;
}

bool FileClassifier::isExcluded(SourceLocation Loc) {
  const auto [At, IsNew] =
      Exclusions.try_emplace(projectPath(fileAt(Loc).Path));
  if (IsNew)
    At->second = Options.isExcluded(At->first());
  return At->second;
}

bool FileClassifier::hasOtherBranch(SourceLocation Loc) {
  const auto [ID, Offset] = SM.getDecomposedExpansionLoc(Loc);
  File &F = file(ID);
  if (!F.Blocks)
    F.Blocks = conditionalBlocks(SM.getBufferData(ID));
  for (const ConditionalBlock &Block : *F.Blocks)
    if (Block.Begin < Offset && Offset < Block.End)
      return Block.HasElse;
  return false;
}

const Framework *FileClassifier::frameworkSpelling(SourceLocation Loc) {
  return Loc.isValid() ? file(SM.getFileID(SM.getSpellingLoc(Loc))).Owner
                       : nullptr;
}

bool FileClassifier::definesMacro(StringRef Name) const {
  return PP.isMacroDefined(Name);
}

StringRef FileClassifier::fileDefining(StringRef Name) const {
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  return Info && Info->getDefinitionLoc().isValid()
             ? SM.getBufferData(SM.getFileID(Info->getDefinitionLoc()))
             : StringRef();
}

bool FileClassifier::uses(const Framework &Candidate) {
  return any_of(Candidate.Markers.identifiers(),
                [&](const auto &Marker) {
                  return definesMacro(Marker.getKey());
                }) &&
         (Candidate.Signs.empty() ||
          is_contained(evidence(SM.getMainFileID()).Signs, &Candidate));
}

ArrayRef<const Framework *> FileClassifier::includedFrameworks() {
  if (Parsed && !Included.empty())
    return Included;
  Included.clear();
  for (const Framework *Candidate : allFrameworks())
    if (uses(*Candidate))
      Included.push_back(Candidate);
  if (Included.empty())
    Included.push_back(&plainProgram());
  return Included;
}

std::string FileClassifier::advice(const Framework &Words, StringRef Text) {
  const auto NameIn = [](StringRef Code) { return Code.split('(').first; };
  if (!Words.findMacro(NameIn(Text.split('|').first)))
    return Text.str();
  // A copy of the framework may lie in a file that its table does not know.
  for (const Framework *Definer :
       {&Words, static_cast<const Framework *>(nullptr)})
    for (const StringRef Choice : split(Text, '|'))
      for (const std::string &Code :
           {Choice.str(), (Words.Prefix + Choice).str()})
        if (const MacroInfo *Info =
                PP.getMacroInfo(PP.getIdentifierInfo(NameIn(Code)));
            Info && frameworkSpelling(Info->getDefinitionLoc()) == Definer)
          return Code;
  return {};
}

bool FileClassifier::canInclude(StringRef Header) const {
  vfs::FileSystem &Disk = SM.getFileManager().getVirtualFileSystem();
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  return std::any_of(Search.angled_dir_begin(), Search.search_dir_end(),
                     [&](const DirectoryLookup &Folder) {
                       return Folder.isNormalDir() &&
                              Disk.exists(Folder.getName() + "/" + Header);
                     });
}

} // namespace vacuity
