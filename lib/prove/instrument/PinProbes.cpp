#include "lib/prove/instrument/PinProbes.h"

#include "lib/catalog/PinWords.h"
#include "lib/prove/instrument/Runtime.h"
#include "lib/prove/sandbox/Process.h"
#include "lib/prove/sandbox/Tree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {

std::string pinRuntime() {
  std::string Text = runtimeBasics();
  for (const auto &[Name, Value] : {std::pair("CATEGORY", OwnCategory),
                                    {"TYPE", MangledType},
                                    {"STANDARD", StandardType},
                                    {"MESSAGE", Message},
                                    {"LAST_WORDS", LastWords}})
    Text += formatv("#define VACUITY_{0} {1}\n", Name, unsigned(Value));
  Text += "#define VACUITY_STANDARD_HANDLERS";
  for (const StringRef Type : split(messageTable().StandardExceptions, ' '))
    Text += formatv(" VACUITY_HANDLER(std::{0})", Type);
  return Text + "\n" + runtimePart("pin");
}

/// Statements that note the details of the error `vacuity_error`.
static std::string noteDetails(const PinSite &Site) {
  std::string Text;
  for (const auto &[I, D] : enumerate(Site.Details)) {
    const char *Note =
        D.Kind == Detail::String
            ? "vacuity_text(VACUITY_ID, {0}, std::string({1}).c_str()); "
        : D.Kind == Detail::CString ? "vacuity_text(VACUITY_ID, {0}, {1}); "
        : D.Kind == Detail::OwnErrorCode
            ? "vacuity_own_code<{2} >(VACUITY_ID, {0}, {1}); "
        : D.Kind == Detail::ErrorCode
            ? "vacuity_code(VACUITY_ID, {0}, {1}); "
            : "vacuity_number(VACUITY_ID, {0}, (long){1}); ";
    Text += formatv(/*Validate=*/false, Note, I,
                    D.Kind == Detail::Errno ? "*vacuity_errno()"
                                            : "vacuity_error" + D.Access,
                    D.Enum);
  }
  return Text;
}

void writeProbe(PinSite &Site, bool IsCxx) {
  Probe &P = Site.Watch;
  P.Around = {Site.Subject};
  const std::string Details = noteDetails(Site);
  const std::string NoteException =
      "vacuity_exception(VACUITY_ID); " +
      (Details.empty()
           ? ""
           : "try { throw; } catch (const " + Site.TypeName +
                 " &vacuity_error) { " + Details + "} catch (...) {} ");
  const std::string Ending = "; vacuity_text(VACUITY_ID, " + utostr(NoError) +
                             ", \"\"); } catch (...) { " + NoteException +
                             "throw; } }";
  if (Site.Kind == PinSite::Throw) {
    P.Before = "([&] { try { ";
    P.After = Ending + "())";
  } else if (Site.Kind == PinSite::Callable) {
    P.Before = "([&] { try { (";
    P.After = ")()" + Ending + ")";
  } else if (Site.Kind == PinSite::Handler) {
    P.Around = {{Site.Whole.End, Site.Whole.End}};
    P.Before = " " + NoteException;
  } else if (Site.Kind == PinSite::Death) {
    P.Before = "{ vacuity_keep_last_words(VACUITY_ID); ";
    P.After = "; }";
  } else if (IsCxx) {
    // A header may be included twice.
    P.Declarations =
        "#ifndef VACUITY_SEE_VACUITY_ID\n#define VACUITY_SEE_VACUITY_ID\n"
        "template <class T> static T &&vacuity_see_VACUITY_ID(T "
        "&&vacuity_error) { " +
        Details + "return static_cast<T &&>(vacuity_error); }\n#endif\n";
    P.Before = "vacuity_see_VACUITY_ID(";
    P.After = ")";
  } else {
    // Criterion pastes a word to the first token of its argument.
    P.Before = "__extension__({ __auto_type vacuity_error = (";
    P.After = "); " + Details + "vacuity_error; })";
  }
}

bool showsErrno(const PinSite &Site, const SiteNotes &Notes, int Number) {
  for (const auto &[Field, Values] : Notes) {
    const Detail *Of =
        Field < Site.Details.size() ? &Site.Details[Field] : nullptr;
    for (const StringRef Value : Values) {
      int Code = 0;
      if (Value.contains(sys::StrError(Number)))
        return true;
      if (!Of || !to_integer(Value, Code) || std::abs(Code) != Number)
        continue;
      // A project's own code may have the same number by chance.
      if (Of->Kind == Detail::Errno ||
          (Of->Kind == Detail::ErrorCode &&
           Notes.count(OwnCategory + Field) == 0) ||
          (Of->Kind == Detail::Number && Number != EPERM))
        return true;
    }
  }
  return false;
}

std::vector<SiteNotes> readNotes(const std::string &Folder, size_t Count,
                                 StringRef Tree) {
  constexpr unsigned FieldsPerSite = 1000;
  std::vector<SiteNotes> Notes(Count);
  for (const std::string &Path : entriesOf(Folder)) {
    unsigned Number = 0;
    if (!to_integer(sys::path::filename(Path), Number, 10) ||
        Number / FieldsPerSite >= Count)
      continue;
    const unsigned Field = Number % FieldsPerSite;
    const std::string Bytes = join(split(contentsOf(Path), Tree), "/PROJECT");
    const StringRef Values =
        StringRef(Bytes).substr(Field == LastWords, Bytes.size() - 1);
    for (const StringRef Value : split(Values, StringRef("\0", 1)))
      Notes[Number / FieldsPerSite][Field].emplace(Value);
    if (Values.empty())
      Notes[Number / FieldsPerSite][Field].emplace();
  }
  return Notes;
}

} // namespace vacuity::prove
