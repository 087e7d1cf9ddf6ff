#include "tools/vacuity/Shards.h"

#include "lib/support/BuildInfo.h"
#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Nesting.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

Expected<Shard> parseShard(StringRef Text) {
  Shard Part;
  if (to_integer(Text.split('/').first, Part.Index, 10) &&
      to_integer(Text.split('/').second, Part.Count, 10) && Part.Index >= 1 &&
      Part.Index <= Part.Count)
    return Part;
  return failure("invalid value '" + Text +
                 "' for --shard; expected I/N, with I from 1 to N");
}

json::Value describeShard(Shard Part, StringRef RunDigest,
                          const RunRecord &Record) {
  const std::string Bytes = toBytes(Record);
  return json::Object{{"index", Part.Index},
                      {"count", Part.Count},
                      {"run", RunDigest.str()},
                      {"release", version()},
                      {"record", encodeBase64(digest(Bytes) + Bytes)}};
}

namespace {
struct ShardFile {
  std::string Path;
  Shard Part;
  std::string RunDigest;
  RunRecord Record;
};
} // namespace

Expected<json::Value> readJsonFile(const std::string &Path) {
  Expected<std::string> Text = readText(*vfs::getRealFileSystem(), Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Value = parseJson(*Text);
  return Value ? std::move(Value)
               : failure("'" + Path +
                         "' is not valid JSON: " + toString(Value.takeError()));
}

static bool readRecord(StringRef Encoded, RunRecord &Record) {
  std::vector<char> Decoded;
  if (errorToBool(decodeBase64(Encoded, Decoded)))
    return false;
  const StringRef Sealed(Decoded.data(), Decoded.size());
  const StringRef Bytes = Sealed.substr(DigestLength);
  return Sealed.starts_with(digest(Bytes)) && fromBytes(Bytes, Record);
}

static Expected<ShardFile> readShard(const std::string &Path) {
  Expected<json::Value> Value = readJsonFile(Path);
  if (!Value)
    return Value.takeError();
  const json::Object *Report = Value->getAsObject();
  const json::Value *Described = Report ? Report->get("shard") : nullptr;
  if (!Described) {
    // A run that could not start says why.
    const json::Array *Gaps =
        Report ? Report->getArray("not_analysed") : nullptr;
    const json::Object *Gap =
        Gaps && Gaps->size() == 1 ? Gaps->front().getAsObject() : nullptr;
    if (Gap && Gap->getString("file") == "")
      return failure(Gap->getString("cause").value_or("") + " (so '" + Path +
                     "' is not a shard)");
    return failure("'" + Path +
                   "' is not a shard: the run that wrote it lacked '--shard "
                   "I/N --format json'");
  }

  ShardFile Read{Path, {}, {}, {}};
  std::string Release;
  std::string Encoded;
  json::Path::Root Root;
  json::ObjectMapper Fields(*Described, Root);
  if (Fields && Fields.map("release", Release) && Release != version())
    return failure(formatv("mismatched shard: '{0}' is from vacuity {1}, and "
                           "this is {2}; use one release for both",
                           Path, Release, version()));
  if (!Fields || !Fields.map("index", Read.Part.Index) ||
      !Fields.map("count", Read.Part.Count) ||
      !Fields.map("run", Read.RunDigest) || !Fields.map("record", Encoded) ||
      !readRecord(Encoded, Read.Record) || Read.Part.Index < 1 ||
      Read.Part.Index > Read.Part.Count)
    return failure("the shard '" + Path + "' is damaged; run it again");
  return Read;
}

Expected<RunRecord> mergeShards(ArrayRef<std::string> Paths) {
  std::map<unsigned, ShardFile> Shards;
  for (const std::string &Path : Paths) {
    Expected<ShardFile> Read = readShard(Path);
    if (!Read)
      return Read.takeError();
    const ShardFile &First = Shards.empty() ? *Read : Shards.begin()->second;
    if (Read->Part.Count != First.Part.Count)
      return failure(formatv("mismatched shards: '{0}' is one of {1}, and "
                             "'{2}' one of {3}; give each the same N",
                             First.Path, First.Part.Count, Path,
                             Read->Part.Count));
    if (Read->RunDigest != First.RunDigest)
      return failure(formatv("mismatched shards: '{0}' and '{1}' come from "
                             "different sources, flags, options or programs; "
                             "run all on the same checkout",
                             First.Path, Path));
    const unsigned Index = Read->Part.Index;
    if (const auto [At, IsNew] = Shards.try_emplace(Index, std::move(*Read));
        !IsNew)
      return failure(formatv(
          "shard {0} is repeated: in '{1}' and in '{2}'; name each once", Index,
          At->second.Path, Path));
  }
  if (Shards.empty())
    return failure(
        "no shard was named; name the reports of 'vacuity check --shard I/N'");

  const unsigned Count = Shards.begin()->second.Part.Count;
  for (unsigned Index = 1; Index <= Count; ++Index)
    if (Shards.count(Index) == 0)
      return failure(
          formatv("shard {0}/{1} is missing; name the report of each shard",
                  Index, Count));
  RunRecord Whole = std::move(Shards.begin()->second.Record);
  for (const auto &[Index, Other] : drop_begin(Shards)) {
    append_range(Whole.Results, Other.Record.Results);
    // A shard with nothing to run has not seen the runner's list.
    if (Other.Record.Notices.size() > Whole.Notices.size())
      Whole.Notices = Other.Record.Notices;
    append_range(Whole.Proved.Evidence, Other.Record.Proved.Evidence);
  }
  sortBy(Whole.Results, [](const ResultPair &Pair) { return Pair.Index; });
  return Whole;
}

} // namespace vacuity::gate
