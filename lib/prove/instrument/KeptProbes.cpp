#include "lib/prove/instrument/KeptProbes.h"

#include "lib/prove/instrument/Probes.h"
#include "lib/prove/instrument/Runtime.h"
#include "lib/support/Digest.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

enum class ProbeState : uint8_t { Untried, Built, Refused };

struct KeptFile {
  /// Of its text and of all its probes.
  std::string Digest;
  /// For each of those.
  std::vector<ProbeState> States;
  /// The numbers that are its own, which its probes take in order.
  std::vector<unsigned> TestNumbers;
  std::vector<unsigned> ProbeNumbers;
};

struct KeptProbes {
  std::map<std::string, KeptFile> Files;
  unsigned TestLimit = 1;
  unsigned ProbeLimit = 1;
};

auto fields(KeptFile &F) {
  return std::tie(F.Digest, F.States, F.TestNumbers, F.ProbeNumbers);
}
auto fields(KeptProbes &K) {
  return std::tie(K.Files, K.TestLimit, K.ProbeLimit);
}

} // namespace

static unsigned numberAt(size_t Index, std::vector<unsigned> &Own,
                         unsigned &Limit) {
  if (Index == Own.size())
    Own.push_back(Limit++);
  return Own[Index];
}

Expected<BuiltProbes> buildWithKeptProbes(ProjectBuild &Work,
                                          std::vector<Probe> Probes,
                                          const std::vector<bool> &IsNeeded) {
  KeptProbes Kept;
  KeptBuild *Build = Work.Box->kept();
  if (Build && !fromBytes(Build->Last.Notes, Kept))
    Kept = {};
  std::map<std::string, std::vector<size_t>> PerFile;
  for (const auto &[Id, P] : enumerate(Probes))
    if (!P.File.empty())
      PerFile[P.File].push_back(Id);
  // Other flags may accept what these have refused.
  Encoder Flags;
  for (const clang::tooling::CompileCommand &Command : Work.WS->Proj.Commands)
    Flags.add(Command.CommandLine);
  const std::string OfFlags = digest(Flags.Bytes);

  for (const auto &[File, Ids] : PerFile) {
    Encoder Inputs{OfFlags + Work.source(File).Text};
    for (const size_t Id : Ids)
      Inputs.add(Probes[Id]);
    KeptFile &Its = Kept.Files[File];
    if (const std::string Digest = digest(Inputs.Bytes);
        std::exchange(Its.Digest, Digest) != Digest)
      Its.States.assign(Ids.size(), ProbeState::Untried);
    size_t Tests = 0;
    size_t Others = 0;
    for (const auto &[Id, State] : zip(Ids, Its.States)) {
      Probe &P = Probes[Id];
      P.Number = P.IsEssential
                     ? numberAt(Tests++, Its.TestNumbers, Kept.TestLimit)
                     : numberAt(Others++, Its.ProbeNumbers, Kept.ProbeLimit);
      if (State == ProbeState::Refused ||
          (State == ProbeState::Untried && !IsNeeded[Id]))
        P.File.clear();
    }
  }

  BuiltProbes Built{{}, {}, Kept.TestLimit, Kept.ProbeLimit};
  if (Error E =
          buildWithProbes(Work, Probes, breakRuntime()).moveInto(Built.IsBuilt))
    return E;
  for (const auto &[File, Ids] : PerFile)
    for (const auto &[Id, State] : zip(Ids, Kept.Files[File].States))
      if (!Probes[Id].File.empty())
        State = Built.IsBuilt[Id] ? ProbeState::Built : ProbeState::Refused;
  if (Build)
    Build->Last.Notes = toBytes(Kept);
  for (const auto &[Id, P] : enumerate(Probes)) {
    Built.IsBuilt[Id] = Built.IsBuilt[Id] && IsNeeded[Id];
    Built.Numbers.push_back(P.Number);
  }
  return Built;
}

} // namespace vacuity::prove
