#include "lib/gate/project/Command.h"

#include "lib/support/BuildInfo.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "clang/Driver/Driver.h"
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

namespace vacuity::gate {

bool isCompiler(StringRef Word) {
  if (Word.contains('=') || Word.starts_with("-"))
    return false;
  StringRef Name = sys::path::filename(Word);
  Name.consume_back(".exe");
  Name = Name.rtrim("0123456789.-");
  return is_contained<StringRef>(
      {"cc", "c++", "gcc", "g++", "clang", "clang++", "cl"},
      Name.substr(Name.rfind('-') + 1));
}

/// Drops `ccache`, `env NAME=VALUE` and the like from the front of \p Line, and
/// turns the variables that name header folders into flags.
static std::vector<std::string> unwrap(ArrayRef<std::string> Line) {
  const auto *Compiler = find_if(Line, [](StringRef Word) {
    return isCompiler(Word) || Word == "-c" || Word == "-x" || Word == "-o" ||
           Word.starts_with("-I") || Word.starts_with("-D");
  });
  if (Compiler == Line.end() || !isCompiler(*Compiler))
    Compiler = Line.begin();
  std::vector<std::string> Words(Compiler,
                                 std::find(Compiler, Line.end(), "--"));

  for (const auto &[Variable, Flag] :
       {std::pair<StringRef, StringRef>{"CPATH", "-I"},
        {"C_INCLUDE_PATH", "-isystem"},
        {"CPLUS_INCLUDE_PATH", "-isystem"}}) {
    std::string Folders = sys::Process::GetEnv(Variable).value_or("");
    for (const StringRef Word : make_range(Line.begin(), Compiler))
      if (Word.split('=').first == Variable)
        Folders = Word.split('=').second;
    for (const StringRef Folder : split(Folders, ':'))
      if (!Folder.empty())
        Words.push_back((Flag + Folder).str());
  }
  return Words;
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
                          std::vector<std::string> &Flags) {
  const opt::Option &Option = Flag.getOption();
  if (Option.matches(OPT__sysroot_EQ) || Option.matches(OPT_isysroot))
    Flags.push_back(std::string("--sysroot=") + Flag.getValue());
  else if (Option.matches(OPT_target))
    Flags.push_back(std::string("--target=") + Flag.getValue());
  else if (Option.matches(OPT_x))
    Flags.push_back(std::string("-x") + Flag.getValue());
  else if (Spelling.starts_with("-nostdinc") ||
           Spelling.starts_with("-stdlib=") ||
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
  std::vector<std::string> Line = unwrap(Build.CommandLine);
  erase_if(Line, [&](const std::string &Word) {
    // CMake writes module maps only during the build.
    return is_contained(Edits.Removed, Word) ||
           (StringRef(Word).ends_with(".modmap") && Word.front() == '@' &&
            !sys::fs::exists(absolutePath(Word.substr(1), Build.Directory)));
  });

  SmallVector<const char *> Words;
  for (const ArrayRef<std::string> Part :
       {ArrayRef(Edits.Before), ArrayRef(Line).drop_front(),
        ArrayRef(Edits.After)})
    for (const std::string &Word : Part)
      Words.push_back(Word.c_str());
  BumpPtrAllocator Strings;
  cl::ExpansionContext Expansion(Strings, cl::TokenizeGNUCommandLine);
  if (Error E =
          Expansion.setCurrentDir(Build.Directory).expandResponseFiles(Words))
    return E;
  simplifyFrontendFlags(Words);

  const bool IsCL =
      clang::driver::IsClangCL(clang::driver::getDriverMode(Line[0], Words));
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
  // This also turns off the warnings that are errors in Clang alone.
  Cmd.Flags = {Line[0], "-Wno-everything"};
  for (auto At = Flags.begin(); At != Flags.end(); ++At) {
    const opt::Arg &Flag = **At;
    const StringRef Spelling = Words[Flag.getIndex()];
    if (Spelling.starts_with("@"))
      return failure("its command names the response file '" +
                     Spelling.drop_front() +
                     "', which does not exist; build the project first");
    addDriverFlag(Flag, Spelling, Cmd.DriverFlags);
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
  return Cmd;
}

std::vector<std::string> Command::line() const {
  InitializeAllTargetInfos();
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

} // namespace vacuity::gate
