// What the text of a file that has not been parsed says about its tests.

#ifndef VACUITY_LIB_GATE_SELECTION_TESTFILES_H
#define VACUITY_LIB_GATE_SELECTION_TESTFILES_H

#include "lib/project/units/Workspace.h"

namespace vacuity::gate {

class TestFiles {
public:
  explicit TestFiles(Workspace &WS) : WS(WS) {}

  /// False only if no check can report anything in \p U.
  bool mayHaveFindings(const Unit &U);

  bool isFramework(const SourceFile &File);
  bool hasFramework(const Closure &Files);
  /// Whether it is the project's, and has the path or the macros of test code.
  bool looksLikeTestCode(const SourceFile &File);

  /// Whether the result of \p U has no test or no assertion, though its source
  /// looks like test code, and has more than the `main` of a framework.
  bool lacksTests(const Unit &U);

  /// Whether leaving \p File out would leave tests unchecked. It knows the
  /// macros of the headers that the head's graph has read.
  bool hasTests(const SourceFile &File);

private:
  /// What using a macro may come to.
  struct Expansion {
    bool DefinesTests = false;
    bool Asserts = false;

    void add(Expansion Other) {
      DefinesTests |= Other.DefinesTests;
      Asserts |= Other.Asserts;
    }
  };
  Expansion expandMacro(llvm::StringRef Name, const ModelOptions &Model);
  Expansion expandBody(llvm::StringRef Body, const ModelOptions &Model);
  bool mayHaveFindings(const SourceFile &File, const Unit &U);

  Workspace &WS;
  llvm::DenseMap<std::pair<const SourceFile *, const Configuration *>, bool>
      Matters;
  llvm::DenseMap<const SourceFile *, bool> Frameworks;
  std::map<const ModelOptions *, llvm::StringMap<Expansion>> Expansions;
};

} // namespace vacuity::gate

#endif
