// What the standard library and the C library do.

#ifndef VACUITY_LIB_CATALOG_LIBRARY_H
#define VACUITY_LIB_CATALOG_LIBRARY_H

#include "lib/catalog/Names.h"

namespace vacuity {

/// Methods that return a position, which is not zero when nothing is found.
struct PositionSearch {
  NameSet Methods;
  llvm::StringRef NotFound;
};

struct LibraryTable {
  NameSet Namespaces = "std __gnu_cxx __gnu_debug __cxxabiv1";
  /// The names of the C library's headers, and of folders that hold only such.
  NameSet CHeaders =
      "{aio,alloca,assert,complex,ctype,dirent,dlfcn,endian,err,errno,"
      "fcntl,fenv,fnmatch,ftw,getopt,glob,grp,"
      "iconv,inttypes,langinfo,libgen,locale,malloc,math,netdb,poll,"
      "pthread,pwd,regex,sched,search,semaphore,"
      "setjmp,signal,spawn,stdarg,stdatomic,stdio,stdlib,string,"
      "strings,syslog,termios,threads,time,uchar,"
      "unistd,utime,wchar,wctype}.h sys bits arpa net netinet linux";
  /// Functions that end the process in failure, or do so unless given zero.
  NameSet Aborts =
      "abort std::terminate raise __builtin_{trap,debugtrap,abort} "
      "__assert{,_fail,_rtn}";
  NameSet Exits = "exit _exit _Exit quick_exit";
  NameSet Forks = "fork vfork";
  NameSet Prints =
      "print_{message,error} "
      "{,v}{,f}printf {,f}puts putchar {,f}putc perror fflush fwrite "
      "syslog std::print{,ln} std::{endl,flush}";
  NameSet Streams = "std::{cout,cerr,clog,wcout,wcerr,wclog}";
  /// Words in the names of classes that hold text.
  NameSet TextWords = "string";
  /// Words that mark anybody's function or macro as one that logs.
  NameSet LogWords =
      "log logger print printf println warn warning debug trace info";
  /// Words that mark anybody's macro as one that may assert.
  NameSet AssertionWords =
      "assert asserts assertion check dcheck expect require "
      "verify ensure fail failed failure "
      "fatal panic must should test ok eq equal equals compare "
      "qverify qverify2 qcompare qfail";
  /// Those of them that can mean nothing else.
  NameSet AssertionVerbs = "assert check expect require verify";
  /// What Arduino and ESP-IDF call in place of `main`, each with a function
  /// that the same file then defines.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> EntryPoints = {
      {"setup", "loop"}, {"app_main", "app_main"}};
  /// Templates that only hold an object, and call none of its methods.
  NameSet Holders =
      "std::{unique_ptr,shared_ptr,weak_ptr,optional,default_delete,"
      "make_unique,make_shared,move,vector,allocator}";
  NameSet CallableWrappers = "{std,boost}::function std::move_only_function";
  NameSet Sorts = "qsort {std,std::ranges,boost::range}::{,stable_}sort "
                  "absl::c_{,stable_}sort std::{,forward_}list::sort";
  NameSet SortedPredicates =
      "{std,std::ranges,boost::algorithm}::is_sorted absl::c_is_sorted";
  NameSet Reorders =
      "{std,std::ranges}::{reverse,shuffle,random_shuffle,rotate,"
      "transform,swap,iter_swap,next_permutation}";
  NameSet SequenceComparisons = "{std,std::ranges}::equal absl::c_equal memcmp";
  NameSet Sets =
      "std::{,unordered_}{set,multiset} absl::{flat_hash,node_hash,btree}_set";
  NameSet FixedSize = "std::{array,bitset,tuple,pair,initializer_list}";
  /// Functions and methods that give a container's extent, and its iterators.
  NameSet SizeQueries =
      "size ssize length empty count Size Length Count isEmpty IsEmpty";
  NameSet IteratorAccessors = "{,c}{,r}{begin,end} data";
  NameSet ElementAccessors = "at front back";
  /// Methods that change a container but put nothing into it.
  NameSet Emptiers = "clear reserve erase pop pop_back pop_front";
  /// Words that mark a function as stepping through a result.
  NameSet CursorWords = "next valid step read fetch more pop getline";
  /// Words that mark a function as making a range out of its arguments.
  NameSet RangeWords = "assign adaptors views "
                       "range irange xrange iota enumerate zip linspace arange "
                       "indices reverse reversed span";
  std::vector<PositionSearch> PositionSearches = {
      {"std::basic_string::{,r}find "
       "std::basic_string::find_{first,last}{,_not}_of",
       "std::string::npos"},
      {"std::basic_string_view::{,r}find "
       "std::basic_string_view::find_{first,last}{,_not}_of",
       "std::string_view::npos"}};
  /// Those of them that look past the characters that they are given.
  Pattern SkippingSearches = "_not_";
  /// Types whose const methods may answer differently each time.
  NameSet Changing =
      "std::{atomic,__atomic_base,weak_ptr,__weak_ptr,function,future,"
      "shared_future,__basic_future}";
  /// Templates whose `==` does not depend on that of their arguments.
  NameSet ComparedByAddress =
      "std::{unique_ptr,shared_ptr,allocator,less,hash,equal_"
      "to} __gnu_cxx::__normal_iterator";
  /// Functions whose result depends on their arguments alone.
  NameSet Pure = "strlen abs std::{get,size,begin,end,abs}";
  NameSet NotNegative = "rand random lrand48";
  /// Functions that compare as many bytes as their last argument says.
  NameSet ComparesBytes =
      "{,__builtin_}memcmp bcmp {,__builtin_}strn{,case}cmp";
  /// Functions that return zero if their first two arguments are equal.
  NameSet ThreeWayComparisons =
      "{str,strn,strcase,strncase,mem,wcs,wcsn,wmem}cmp";
  NameSet ComparesTexts = "str{,n}cmp";
  /// Functions that give null if their first argument lacks their second.
  NameSet FindsText = "strstr";
  /// Functions that pass their first argument on.
  NameSet Forwarders = "std::{move,forward,as_const}";
  /// Algorithms that write through the iterator that they are given last.
  NameSet Copies = "std::copy{,_n,_backward}";
  /// Functions that make an iterator that adds to a container.
  NameSet Inserters = "std::{,back_,front_}inserter";
  /// Macros of logging libraries that are named like a framework's assertions.
  Pattern LoggingChecks = "^CHECK";
  /// Conditions that are written to be false, or true, without white space.
  Pattern FalseConditions = "^(0|false|FALSE)(&&|$)|^!\"";
  Pattern TrueConditions = "^(1|true|TRUE)(&&[#\"][^&|]*)?$";
  /// Assertions that NDEBUG reduces to their operand, whose value is dropped.
  NameSet OnlyEvaluated = "BOOST_VERIFY{,_MSG}";
  /// Macros that a compiler, a system, a library or a configure script may
  /// define, though no file of the project does.
  Pattern DefinedElsewhere =
      "^_|(^|_)(HAVE|NO|OS)_|^(N?DEBUG|GTEST_.*|BOOST_.*|CATCH_.*|QT?_.*)$|"
      "WIN(32|64|DOWS)|MSVC|MINGW|CYGWIN|APPLE|DARWIN|MACOS|ANDROID|LINUX|"
      "UNIX|POSIX|BSD|SOLARIS|EMSCRIPTEN|^[^_]*$|^[^A-Z]*$";
  /// Containers that are empty unless something is put into them.
  NameSet Containers = "std::{vector,deque,list,forward_list,basic_string} "
                       "std::{,unordered_}{,multi}{set,map}";
  /// The exit status by which Automake, Meson and CTest know a skip.
  int SkipStatus = 77;
  /// Functions that the linker calls in place of others.
  Pattern LinkTimeWrappers = "^__wrap_";
};

inline const LibraryTable &libraryTable() {
  static const LibraryTable Instance;
  return Instance;
}

/// Whether \p Path, a system header, belongs to the C library or the compiler.
bool isCLibraryHeader(llvm::StringRef Path);

/// Whether \p Path is one of the headers that vacuity installs.
bool isOwnHeader(llvm::StringRef Path);

} // namespace vacuity

#endif
