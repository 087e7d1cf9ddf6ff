#include "lib/gate/findings/LineHashes.h"

#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace vacuity::gate {

/// The hash is a polynomial in the first 100 UTF-16 units from the start of the
/// line, without spaces and tabs. Lines with equal hashes are numbered.
std::vector<std::string> hashLines(StringRef Text) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  constexpr UTF16 EndOfFile = 0xFFFF;
  SmallVector<UTF16> Written;
  convertUTF8ToUTF16String(
      json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text), Written);

  std::vector<UTF16> Units;
  std::vector<size_t> Starts{0};
  UTF16 Previous = 0;
  for (const UTF16 Unit : Written) {
    const bool EndsLine = Unit == '\r' || Unit == '\n';
    if (Unit != ' ' && Unit != '\t' && (Previous != '\r' || Unit != '\n')) {
      Units.push_back(EndsLine ? '\n' : Unit);
      if (EndsLine)
        Starts.push_back(Units.size());
    }
    Previous = Unit;
  }
  Units.push_back(EndOfFile);
  Units.resize(Units.size() + Window);

  std::vector<std::string> Hashes;
  Hashes.reserve(Starts.size());
  StringMap<unsigned> Copies;
  for (const size_t Start : Starts) {
    uint64_t Hash = 0;
    for (const UTF16 Unit : ArrayRef(Units).slice(Start, Window))
      Hash = (Hash * Base) + Unit;
    const std::string Digits = utohexstr(Hash, /*LowerCase=*/true);
    Hashes.push_back(Digits + ":" + utostr(++Copies[Digits]));
  }
  return Hashes;
}

void addLineHashes(RunRecord &Record, vfs::FileSystem &FS, StringRef Root) {
  StringMap<std::vector<report::ReportedFinding *>> ByFile;
  for (ResultPair &Pair : Record.Results)
    for (report::ReportedFinding &F : Pair.Head.Findings)
      ByFile[F.At.File].push_back(&F);
  for (const auto &[File, Findings] : ByFile)
    if (const auto Buffer = FS.getBufferForFile(pathOfShown(File, Root))) {
      const std::vector<std::string> Hashes = hashLines((*Buffer)->getBuffer());
      for (report::ReportedFinding *F : Findings)
        if (F->At.Line != 0 && F->At.Line <= Hashes.size())
          F->LineHash = Hashes[F->At.Line - 1];
    }
}

} // namespace vacuity::gate
