// What a function of the test code demands, as data that can be compared with
// another version of it.

#ifndef VACUITY_LIB_GATE_FINDINGS_WEAKENING_PROFILE_H
#define VACUITY_LIB_GATE_FINDINGS_WEAKENING_PROFILE_H

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace vacuity::gate {

/// One thing that is said of some code. The code is as it was written.
struct Condition {
  enum class Kind : uint8_t {
    /// The subject against the object. Truth is inequality with zero.
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// They differ by the number at most.
    Near,
    /// The subject holds the text that is the object.
    Contains,
    AnyOf,
    /// The subject is a status that is not success.
    Failed,
    /// The subject throws one of Types, or anything if there are none. The
    /// object pins the error further.
    Throws,
    /// The subject dies with the words that are the object.
    Dies,
    /// The subject is a helper, which may assert.
    Call,
    /// A failure that marks a place which must not be reached.
    Marker,
    Other,
  };
  Kind Is = Kind::Other;
  std::string Subject;
  std::string Object;
  /// The object's value if it is a constant, or the tolerance.
  std::optional<double> Number = std::nullopt;
  /// The type of an error, and then its bases.
  std::vector<std::string> Types = {};
  std::vector<Condition> Alternatives = {};
};

/// A condition that must hold for the test to pass.
struct Demand {
  Condition What;
  std::string Text;
  /// The function that was called last before it, which tells one `rc == 0`
  /// from another.
  std::string After;
  /// The place of its node in the function, and its offsets in the file.
  unsigned Index = 0;
  unsigned Begin = 0;
  unsigned End = 0;
  /// Whether it is in a loop or a lambda, and so may stand for several.
  bool Repeats = false;
  /// In the base: whether the change removes the code that it is about.
  bool LostSubject = false;
};

/// A way to pass without meeting the demands from First up to Last.
struct Bypass {
  enum class Kind : uint8_t { Skip, Return, Guard, Jump };
  Kind Is = Kind::Skip;
  /// It is taken if all of these hold.
  std::vector<Condition> When;
  std::string Text;
  unsigned First = 0;
  unsigned Last = 0;
};

struct FunctionProfile {
  std::string Name;
  /// A test's name without its suite.
  std::string OwnName;
  std::string File;
  unsigned Line = 0;
  unsigned Begin = 0;
  unsigned End = 0;
  /// Of its body, without white space.
  std::string Digest;
  bool IsTest = false;
  /// Whether the framework runs it around the tests.
  bool IsHook = false;
  bool IsDisabled = false;
  bool MayFail = false;
  /// Whether other code names it; and whether none does, though it would have
  /// to for it to run.
  bool IsMentioned = false;
  bool IsOrphan = false;
  bool HasDirective = false;
  /// In the base: whether the change removes any code that it uses.
  bool LostSubject = false;
  std::vector<Demand> Demands;
  std::vector<Bypass> Bypasses;
};

inline auto fields(Condition &C) {
  return std::tie(C.Is, C.Subject, C.Object, C.Number, C.Types, C.Alternatives);
}
inline auto fields(Demand &D) {
  return std::tie(D.What, D.Text, D.After, D.Index, D.Begin, D.End, D.Repeats,
                  D.LostSubject);
}
inline auto fields(Bypass &B) {
  return std::tie(B.Is, B.When, B.Text, B.First, B.Last);
}
inline auto fields(FunctionProfile &F) {
  return std::tie(F.Name, F.OwnName, F.File, F.Line, F.Begin, F.End, F.Digest,
                  F.IsTest, F.IsHook, F.IsDisabled, F.MayFail, F.IsMentioned,
                  F.IsOrphan, F.HasDirective, F.LostSubject, F.Demands,
                  F.Bypasses);
}

} // namespace vacuity::gate

#endif
