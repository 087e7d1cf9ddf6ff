#include "lib/catalog/Library.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity {

static LibraryTable table() {
  LibraryTable T;
  T.Namespaces = "std __gnu_cxx __gnu_debug __cxxabiv1";
  T.CHeaders = "{aio,alloca,assert,complex,ctype,dirent,dlfcn,endian,err,errno,"
               "fcntl,fenv,fnmatch,ftw,getopt,glob,grp,"
               "iconv,inttypes,langinfo,libgen,locale,malloc,math,netdb,poll,"
               "pthread,pwd,regex,sched,search,semaphore,"
               "setjmp,signal,spawn,stdarg,stdatomic,stdio,stdlib,string,"
               "strings,syslog,termios,threads,time,uchar,"
               "unistd,utime,wchar,wctype}.h sys bits arpa net netinet linux";
  T.Aborts = "abort std::terminate raise __builtin_{trap,debugtrap,abort} "
             "__assert{,_fail,_rtn}";
  T.Exits = "exit _exit _Exit quick_exit";
  T.Prints = "print_{message,error} "
             "{,v}{,f}printf {,f}puts putchar {,f}putc perror fflush fwrite "
             "syslog std::print{,ln} std::{endl,flush}";
  T.Streams = "std::{cout,cerr,clog,wcout,wcerr,wclog}";
  T.LogWords = "log logger print printf println warn warning debug trace info";
  T.AssertionWords = "assert asserts assertion check dcheck expect require "
                     "verify ensure fail failed failure "
                     "fatal panic must should test ok eq equal equals compare "
                     "qverify qverify2 qcompare qfail";
  T.AssertionVerbs = "assert check expect require verify";
  T.Holders = "std::{unique_ptr,shared_ptr,weak_ptr,optional,default_delete,"
              "make_unique,make_shared,move,vector,allocator}";
  T.CallableWrappers = "{std,boost}::function std::move_only_function";
  T.Sorts = "qsort {std,std::ranges,boost::range}::{,stable_}sort "
            "absl::c_{,stable_}sort std::{,forward_}list::sort";
  T.SortedPredicates =
      "{std,std::ranges,boost::algorithm}::is_sorted absl::c_is_sorted";
  T.Reorders = "{std,std::ranges}::{reverse,shuffle,random_shuffle,rotate,"
               "transform,swap,iter_swap,next_permutation}";
  T.SequenceComparisons = "{std,std::ranges}::equal absl::c_equal memcmp";
  T.Sets =
      "std::{,unordered_}{set,multiset} absl::{flat_hash,node_hash,btree}_set";
  T.FixedSize = "std::{array,bitset,tuple,pair,initializer_list}";
  T.SizeQueries =
      "size ssize length empty count Size Length Count isEmpty IsEmpty";
  T.IteratorAccessors = "{,c}{,r}{begin,end} data";
  T.ElementAccessors = "at front back";
  T.Emptiers = "clear reserve erase pop pop_back pop_front";
  T.CursorWords = "next valid step read fetch more pop getline";
  T.RangeWords = "assign adaptors views "
                 "range irange xrange iota enumerate zip linspace arange "
                 "indices reverse reversed span";
  T.PositionSearches = {{"std::basic_string::{,r}find "
                         "std::basic_string::find_{first,last}{,_not}_of",
                         "std::string::npos"},
                        {"std::basic_string_view::{,r}find "
                         "std::basic_string_view::find_{first,last}{,_not}_of",
                         "std::string_view::npos"}};
  T.Changing = "std::{atomic,__atomic_base,weak_ptr,__weak_ptr,function,future,"
               "shared_future,__basic_future}";
  T.ComparedByAddress = "std::{unique_ptr,shared_ptr,allocator,less,hash,equal_"
                        "to} __gnu_cxx::__normal_iterator";
  T.Pure = "strlen abs std::{get,size,begin,end,abs}";
  T.Forwarders = "std::{move,forward,as_const}";
  T.Inserters = "std::{,back_,front_}inserter";
  T.Copies = "std::copy{,_n,_backward}";
  T.LoggingChecks = "^CHECK";
  T.LinkTimeWrappers = "^__wrap_";
  return T;
}

const LibraryTable &libraryTable() {
  static const LibraryTable Instance = table();
  return Instance;
}

bool isCLibraryHeader(StringRef Path) {
  const NameSet &Headers = libraryTable().CHeaders;
  return Headers.contains(sys::path::filename(Path)) ||
         Headers.contains(sys::path::filename(sys::path::parent_path(Path)));
}

bool isOwnHeader(StringRef Path) { return Path.contains("include/vacuity/"); }

} // namespace vacuity
