#include "lib/catalog/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity {

static ErrorTable table() {
  ErrorTable T;
  T.Roots = "std::exception boost::exception QException Poco::Exception "
            "Glib::Exception kj::Exception CException";
  T.CodedExceptions = "{std,boost}::filesystem::filesystem_error "
                      "boost::system::system_error std::system_error";
  T.ExceptionCodes =
      "code err{,or}code err{,or}num{,ber} errno sqlstate statuscode";
  T.TrueOnFailure = "{std,boost::system}::error_{code,condition}";
  T.TrueOnFailureCodes = "value";
  T.SuccessPredicates = "{,is}ok {,is}success succeeded issuccessful hasvalue";
  T.FailurePredicates = "failed {is,has}error iserr isfailure hasfailed";
  T.ResultCodes = "code err{,or}code rawcode statuscode errc error status";
  T.ValueAccessors = "hasvalue";
  T.FailureKindWords = "error found corruption invalid timeout timed denied "
                       "aborted busy supported exists";
  T.ResultFactories =
      "make{,error}{code,condition} make{,un}expected makeerror";
  T.SuccessFactories = "ok okstatus success";
  T.FactoryEndings = "error failure err unexpected";
  T.ZeroOnSuccess = "std::errc";
  T.DetailWords = "err errs error errors errno errmsg errstr errbuf errcode "
                  "strerror msg message messages "
                  "reason diagnostic diagnostics stderr";
  T.SetsErrno = "accept{,4} access bind ch{dir,mod,own,root} "
                "clock_{get,set}time close{,dir} connect creat dup{,2,3} "
                "epoll_{create,create1,ctl,wait} eventfd exec{l,le,lp,v,ve,vp} "
                "faccessat fch{dir,mod,own} fcntl "
                "fdatasync flock fork {,f,l}stat{,64} fstatat fsync "
                "{,f}truncate get{peer,sock}name {get,set}sockopt "
                "{get,set}rlimit ioctl kill {,sym,un}link{,at} listen "
                "lseek{,64} madvise mk{dir,fifo,nod}{,at} mkstemp "
                "m{,un}lock mount mprotect msync munmap nanosleep open{,at,64} "
                "pipe{,2} poll {,p}{read,write}{,v} "
                "readlink{,at} recv{,from,msg} remove rename{,at} rmdir select "
                "sem_{init,post,wait,trywait,timedwait} "
                "send{,to,msg} set{env,uid,gid,sid} shm_{open,unlink} shutdown "
                "sigaction socket{,pair} statvfs "
                "unsetenv utime{,s} wait{,pid}";
  T.ReadsErrno = "__errno{,_location} __error _errno";
  T.KeepsException =
      "{std,boost}::current_exception {std,boost}::rethrow_exception "
      "std::{throw_with,rethrow_if}_nested";
  T.HandlerWords =
      "error exception fail failed failure fatal report rethrow abort";
  T.Throwers = "die throw rethrow raise panic";
  T.EmptyPatterns = "{,^}{.*,(.*),.*.*,.?}{,$} ^ $";
  return T;
}

const ErrorTable &errorTable() {
  static const ErrorTable Instance = table();
  return Instance;
}

std::string plainName(StringRef Name) {
  SmallVector<std::string> Words = splitWords(Name);
  if (Words.size() > 1 && (Words.front() == "get" || Words.front() == "m"))
    Words.erase(Words.begin());
  return join(Words, "");
}

bool namesSuccess(StringRef Name) {
  static const NameSet Last = "ok okay success noerr noerror esuccess";
  static const NameSet LastTwo = "no_err{,or} err{,or}_none";
  // F_OK and its kin are modes of access(), and NOT_OK is a failure.
  static const NameSet Spoilers = "not no f r w x";
  const SmallVector<std::string> Words = splitWords(Name);
  if (Words.empty())
    return false;
  const std::string Before = Words.size() > 1 ? Words[Words.size() - 2] : "";
  return LastTwo.contains(Before + "_" + Words.back()) ||
         (Last.contains(Words.back()) && !Spoilers.contains(Before));
}

} // namespace vacuity
