#include "lib/support/Nesting.h"

#include "lib/support/Failure.h"

#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace vacuity {

static Error tooDeep() {
  return failure("it is nested more than " + Twine(MostNesting) +
                 " levels deep");
}

Expected<json::Value> parseJson(StringRef Text) {
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    IsInString ^= C == '"';
    if (IsInString)
      At += C == '\\';
    else if ((Depth += (C == '[' || C == '{') - (C == ']' || C == '}')) >
             MostNesting)
      return tooDeep();
  }
  return json::parse(Text);
}

/// The parser reads a node only when it is asked for.
static bool fits(yaml::Node *Node, int Levels) {
  if (auto *List = dyn_cast_if_present<yaml::SequenceNode>(Node))
    for (yaml::Node &Item : *List)
      if (Levels == 0 || !fits(&Item, Levels - 1))
        return false;
  if (auto *Map = dyn_cast_if_present<yaml::MappingNode>(Node))
    for (yaml::KeyValueNode &Pair : *Map)
      if (Levels == 0 || !fits(Pair.getKey(), Levels - 1) ||
          !fits(Pair.getValue(), Levels - 1))
        return false;
  return true;
}

Error validateYamlNesting(StringRef Text) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Text, Sources);
  for (yaml::Document &Document : Documents)
    if (!fits(Document.getRoot(), MostNesting))
      return tooDeep();
  return Error::success();
}

} // namespace vacuity
