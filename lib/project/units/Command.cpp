#include "lib/project/units/Command.h"

#include "lib/project/units/toolchain/Dialects.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "clang/Driver/Driver.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace clang::options;

namespace vacuity {

bool isCompiler(StringRef Word) {
  if (Word.contains('=') || Word.starts_with("-"))
    return false;
  StringRef Name = sys::path::filename(Word);
  Name.consume_back(".exe");
  Name = Name.rtrim("0123456789.-");
  return is_contained<StringRef>(
      {"cc", "c++", "gcc", "g++", "clang", "clang++", "cl", "icx", "icpx"},
      Name.substr(Name.rfind('-') + 1));
}

/// Takes `ccache`, `env NAME=VALUE` and the like off the front of \p Line.
static ArrayRef<std::string> takeWrappers(ArrayRef<std::string> &Line) {
  const auto NamesCompiler = [](StringRef Word) {
    return isCompiler(Word) || (isNvcc(Word) && !Word.contains('='));
  };
  const ArrayRef<std::string> Wrappers = Line.take_until([&](StringRef Word) {
    return NamesCompiler(Word) || Word == "-c" || Word == "-x" ||
           Word == "-o" || Word.starts_with("-I") || Word.starts_with("-D");
  });
  if (Wrappers.size() == Line.size() || !NamesCompiler(Line[Wrappers.size()]))
    return {};
  Line = Line.drop_front(Wrappers.size());
  return Wrappers;
}

/// The variable that names header folders for the language of \p Input alone.
static StringRef includeVariableOf(StringRef Input,
                                   const opt::InputArgList &Flags,
                                   StringRef DriverMode) {
  namespace types = clang::driver::types;
  types::ID Type = types::lookupTypeForTypeSpecifier(
      Flags.getLastArgValue(OPT_x).str().c_str());
  if (Type == types::TY_INVALID || Type == types::TY_Nothing) {
    Type = types::lookupTypeForExtension(sys::path::extension(Input).substr(1));
    if (DriverMode == "g++")
      Type = types::lookupCXXTypeForCType(Type);
  }
  if (types::isObjC(Type))
    return types::isCXX(Type) ? "OBJCPLUS_INCLUDE_PATH" : "OBJC_INCLUDE_PATH";
  return types::isCXX(Type) ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH";
}

/// Turns the folders in \p Variable into flags, which the caches go by.
static void addFoldersOf(StringRef Variable, StringRef Flag,
                         ArrayRef<std::string> Wrappers, Command &Cmd) {
  std::string Folders = sys::Process::GetEnv(Variable).value_or("");
  for (const StringRef Word : Wrappers)
    if (Word.split('=').first == Variable)
      Folders = Word.split('=').second;
  SmallVector<StringRef> List;
  if (!Folders.empty())
    StringRef(Folders).split(List, ':');
  for (const StringRef Folder : List)
    Cmd.Flags.push_back((Flag + (Folder.empty() ? "." : Folder)).str());
}

static Error expandResponseFiles(std::vector<std::string> &Line,
                                 StringRef Directory) {
  auto Words = to_vector(
      map_range(Line, [](const std::string &Word) { return Word.c_str(); }));
  BumpPtrAllocator Strings;
  cl::ExpansionContext Expansion(Strings, cl::TokenizeGNUCommandLine);
  if (Error E = Expansion.setCurrentDir(Directory).expandResponseFiles(Words))
    return E;
  Line = std::vector<std::string>(Words.begin(), Words.end());
  return Error::success();
}

/// Whether the flag is about something that the build makes or loads, or makes
/// Clang refuse code that the build's compiler takes.
static bool isBesideThePoint(const opt::Arg &Flag, StringRef Spelling) {
  const opt::Option &Option = Flag.getOption();
  if (Option.hasFlag(Unsupported) || Option.hasFlag(LinkerInput))
    return true;
  if (Option.matches(OPT_Wp_COMMA))
    return Spelling.starts_with("-Wp,-M");
  for (const ID Kind : {OPT_INPUT,
                        OPT_UNKNOWN,
                        OPT_W_Group,
                        OPT_o,
                        OPT_Action_Group,
                        OPT_M_Group,
                        OPT_g_Group,
                        OPT_pedantic_Group,
                        OPT_include_pch,
                        OPT_save_temps_EQ,
                        OPT__serialize_diags,
                        OPT__SLASH_Fo,
                        OPT__SLASH_Yu,
                        OPT__SLASH_Yc,
                        OPT__SLASH_Fp,
                        OPT__SLASH_showIncludes,
                        OPT__SLASH_Tc,
                        OPT__SLASH_Tp,
                        OPT_v,
                        OPT_H})
    if (Option.matches(Kind))
      return true;
  return any_of(ArrayRef<StringRef>{"-fmodules", "-fmodule-map",
                                    "-fmodule-name", "-fmodule-output",
                                    "-fplugin", "-fpass-plugin", "-ftime-",
                                    "-fprofile-", "-fsanitize-ignorelist",
                                    "-fsanitize-blacklist", "-fdiagnostics-"},
                [&](StringRef Prefix) { return Spelling.starts_with(Prefix); });
}

/// Rewrites the pairs of -Xclang flags with which builds use precompiled
/// headers and plugins.
static void simplifyFrontendFlags(SmallVectorImpl<const char *> &Words) {
  for (size_t I = 0; I + 3 < Words.size(); ++I) {
    if (StringRef(Words[I]) != "-Xclang" ||
        StringRef(Words[I + 2]) != "-Xclang")
      continue;
    const StringRef Flag = Words[I + 1];
    if (Flag == "-include")
      Words[I] = Words[I + 2] = nullptr;
    else if (Flag == "-include-pch" || Flag == "-load" ||
             Flag == "-add-plugin" || Flag.starts_with("-plugin"))
      std::fill_n(Words.begin() + I, 4, nullptr);
    else
      continue;
    I += 3;
  }
  erase(Words, nullptr);
}

/// The headers in the precompiled header that CMake wrote at \p Path. It would
/// make system headers of them, and so hide their findings.
static std::vector<std::string> headersPrecompiledByCMake(StringRef Path) {
  std::vector<std::string> Headers;
  if (sys::path::stem(Path) != "cmake_pch")
    return Headers;
  const std::string Text =
      expectedToOptional(readText(*vfs::getRealFileSystem(), Path))
          .value_or("");
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front("#include "))
      Headers.emplace_back(Line.trim("\"<>\r"));
  return Headers;
}

/// The headers that \p Flag reads in precompiled form. Meson names only the
/// result, which is Clang's or GCC's own and may not be built yet.
static std::vector<std::string>
precompiledHeadersOf(const opt::Arg &Flag, const opt::InputArgList &All,
                     StringRef Directory, const FlagEdits &Edits) {
  std::vector<std::string> Results;
  if (Flag.getOption().matches(OPT_include_pch)) {
    Results.emplace_back(Flag.getValue());
  } else if (Flag.getOption().matches(OPT_include)) {
    if (auto Headers =
            headersPrecompiledByCMake(absolutePath(Flag.getValue(), Directory));
        !Headers.empty())
      return Headers;
    for (const std::string &Folder : All.getAllArgValues(OPT_I))
      Results.push_back(Folder + "/" + Flag.getValue() + ".gch");
  }
  for (const std::string &Result : Results)
    if (Edits.Precompiled)
      if (const auto At =
              Edits.Precompiled->find(absolutePath(Result, Directory));
          At != Edits.Precompiled->end())
        return {At->second};
  return {};
}

/// None of these makes a compiler run or load anything else.
static void addDriverFlag(const opt::Arg &Flag, StringRef Spelling,
                          Command &Cmd) {
  const opt::Option &Option = Flag.getOption();
  std::vector<std::string> &Flags = Cmd.DriverFlags;
  for (const auto &[Kind, Name] :
       {std::pair{OPT__sysroot_EQ, "--sysroot="},
        {OPT_isysroot, "--sysroot="},
        {OPT_gcc_toolchain, "--gcc-toolchain="},
        {OPT_gcc_install_dir_EQ, "--gcc-install-dir="},
        {OPT_stdlibxx_isystem, "-stdlib++-isystem"}})
    if (Option.matches(Kind) && *Flag.getValue())
      Flags.push_back(Name + absolutePath(Flag.getValue(), Cmd.Directory));
  for (const auto &[Kind, Name] : {std::pair{OPT_target, "--target="},
                                   {OPT_gcc_triple_EQ, "--gcc-triple="},
                                   {OPT_stdlib_EQ, "-stdlib="},
                                   {OPT_x, "-x"}})
    if (Option.matches(Kind))
      Flags.push_back(std::string(Name) + Flag.getValue());
  if (Spelling.starts_with("-nostdinc") || Spelling == "-nostdlibinc" ||
      Spelling == "--no-default-config" || Spelling == "-fsycl" ||
      (Spelling.starts_with("-m") &&
       Option.getKind() != opt::Option::SeparateClass &&
       !Spelling.contains('/')) ||
      Spelling.ends_with("-specs=nano.specs") ||
      Spelling.ends_with("-specs=picolibc.specs"))
    Flags.emplace_back(Spelling);
}

Expected<Command> makeCommand(const clang::tooling::CompileCommand &Build,
                              StringRef Input, const FlagEdits &Edits) {
  if (Build.CommandLine.empty())
    return failure("its command in the compilation database is empty; make the "
                   "database again");
  ArrayRef<std::string> Written = Build.CommandLine;
  const ArrayRef<std::string> Wrappers = takeWrappers(Written);
  std::vector<std::string> Line(
      Written.begin(), std::find(Written.begin() + 1, Written.end(), "--"));
  erase_if(Line, [&](const std::string &Word) {
    // CMake writes module maps only during the build.
    return is_contained(Edits.Removed, Word) ||
           (StringRef(Word).ends_with(".modmap") && Word.front() == '@' &&
            !sys::fs::exists(absolutePath(Word.substr(1), Build.Directory)));
  });

  if (Error E = expandResponseFiles(Line, Build.Directory))
    return E;
  if (Line.empty())
    return failure(
        "'RemovedArgs' in .clang-tidy leaves nothing of its command");
  Line = inClangsDialect(Line, Build.Directory);
  Line.insert(Line.begin() + 1, Edits.Before.begin(), Edits.Before.end());
  append_range(Line, Edits.After);
  if (Error E = expandResponseFiles(Line, Build.Directory))
    return E;
  SmallVector<const char *> Words;
  for (const std::string &Word : drop_begin(Line))
    Words.push_back(Word.c_str());
  simplifyFrontendFlags(Words);

  const StringRef Mode = clang::driver::getDriverMode(Line[0], Words);
  const bool IsCL = clang::driver::IsClangCL(Mode);
  unsigned MissingAt = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Flags = clang::getDriverOptTable().ParseArgs(
      Words, MissingAt, MissingCount,
      opt::Visibility(IsCL ? CLOption : ClangOption));
  if (MissingCount != 0)
    return failure(Twine("the flag '") + Words[MissingAt] +
                   "' in its command lacks a value; correct the build, or drop "
                   "the flag with 'RemovedArgs' in .clang-tidy");

  Command Cmd;
  Cmd.Directory = Build.Directory;
  Cmd.Input = Input;
  Cmd.Flags = {Line[0]};
  for (auto At = Flags.begin(); At != Flags.end(); ++At) {
    const opt::Arg &Flag = **At;
    const StringRef Spelling = Words[Flag.getIndex()];
    if (Spelling.starts_with("@"))
      return failure("its command names the response file '" +
                     Spelling.drop_front() +
                     "', which does not exist; build the project first");
    addDriverFlag(Flag, Spelling, Cmd);
    const std::vector<std::string> Precompiled =
        precompiledHeadersOf(Flag, Flags, Cmd.Directory, Edits);
    if (!Precompiled.empty()) {
      for (const std::string &Header : Precompiled)
        Cmd.Flags.insert(Cmd.Flags.end(), {"-include", Header});
    } else if (Flag.getOption().matches(OPT_D) ||
               Flag.getOption().matches(OPT_U)) {
      Cmd.Macros.push_back((Flag.getOption().matches(OPT_D) ? "-D" : "-U") +
                           std::string(Flag.getValue()));
    } else if (!isBesideThePoint(Flag, Spelling)) {
      const auto Next = std::next(At);
      Cmd.Flags.insert(Cmd.Flags.end(), Words.begin() + Flag.getIndex(),
                       Next == Flags.end()
                           ? Words.end()
                           : Words.begin() + (*Next)->getIndex());
    }
  }
  addFoldersOf("CPATH", "-I", Wrappers, Cmd);
  if (!IsCL)
    addFoldersOf(includeVariableOf(Input, Flags, Mode), "-isystem", Wrappers,
                 Cmd);
  // Tests run on the host, and Clang would parse for the device first.
  if (Flags.hasArg(OPT_fsycl))
    Cmd.Flags.emplace_back("--offload-host-only");
  return Cmd;
}

std::vector<std::string> Command::line() const {
  InitializeAllTargetInfos();
  // Clang reads Microsoft's inline assembly with these.
  LLVM_NATIVE_TARGETMC();
  InitializeNativeTargetAsmParser();
  std::vector<std::string> Line = Flags;
  clang::tooling::addTargetAndModeForProgramName(Line, Flags.front());
  Line.insert(Line.begin() + 1, "-resource-dir=" + resourceDirectory());
  append_range(Line, Macros);
  Line.insert(Line.end(), {"-w", "--", Input});
  return Line;
}

std::vector<std::string> Command::settings() const {
  std::vector<std::string> Parts{Directory, sys::path::extension(Input).str(),
                                 AsAnalyzer ? "analyzer" : "compiler"};
  append_range(Parts, Flags);
  return Parts;
}

std::string Command::key(StringRef Root) const {
  std::vector<std::string> Parts = settings();
  append_range(Parts, Macros);
  Parts.push_back(Input);
  for (const Command &Interface : Modules)
    Parts.push_back(Interface.key(Root));
  for (std::string &Part : Parts)
    Part = withoutRoot(Part, Root);
  return digestAll(Parts);
}

} // namespace vacuity
