// How libraries and their users spell errors, codes and success.

#ifndef VACUITY_LIB_CATALOG_ERRORS_H
#define VACUITY_LIB_CATALOG_ERRORS_H

#include "lib/catalog/Names.h"

namespace vacuity {

/// Names of members are written here in lower case, without separators and
/// without a leading "get"; see plainName.
struct ErrorTable {
  /// Exception types that stand for any error.
  NameSet Roots = "std::exception boost::exception QException Poco::Exception "
                  "Glib::Exception kj::Exception CException";
  /// Exception types that stand for many codes though they inherit the member.
  NameSet CodedExceptions = "{std,boost}::filesystem::filesystem_error "
                            "boost::system::system_error std::system_error";
  /// Members by which an exception tells its code.
  NameSet ExceptionCodes =
      "code err{,or}code err{,or}num{,ber} errno sqlstate statuscode";
  /// Members by which it tells its reason in words.
  NameSet ExceptionReasons = "cause reason";
  /// Types that convert to true on failure, and their member for the code.
  NameSet TrueOnFailure = "{std,boost::system}::error_{code,condition}";
  NameSet TrueOnFailureCodes = "value";
  /// Members of a result that tell success, failure, and which failure.
  NameSet SuccessPredicates =
      "{,is}ok {,is}success succeeded issuccessful hasvalue";
  NameSet FailurePredicates = "failed {is,has}error iserr isfailure hasfailed";
  NameSet ResultCodes =
      "code err{,or}code rawcode statuscode errc error status";
  /// Members that make a result convert to true on success.
  NameSet ValueAccessors = "hasvalue";
  NameSet Values = "value";
  /// Words that make a method such as IsNotFound() a test for one failure.
  NameSet FailureKindWords =
      "error found corruption invalid timeout timed denied "
      "aborted busy supported exists";
  /// Functions that make a result up rather than do something that can fail.
  NameSet ResultFactories =
      "make{,error}{code,condition} make{,un}expected makeerror";
  NameSet SuccessFactories = "ok okstatus success";
  /// The last word of the name of such a function, as in NotFoundError().
  NameSet FactoryEndings = "error failure err unexpected";
  /// Enumerations in which success has no name, and is zero.
  NameSet ZeroOnSuccess = "std::errc";
  /// Words that mark a variable or function as holding an error's detail.
  NameSet DetailWords =
      "err errs error errors errno errmsg errstr errbuf errcode "
      "strerror msg message messages "
      "reason diagnostic diagnostics stderr";
  /// Functions that return -1 and set errno, and those through which errno is
  /// read.
  NameSet SetsErrno =
      "accept{,4} access bind ch{dir,mod,own,root} "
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
  NameSet ReadsErrno = "__errno{,_location} __error _errno";
  /// Functions that take hold of the exception in flight.
  NameSet KeepsException =
      "{std,boost}::current_exception {std,boost}::rethrow_exception "
      "std::{throw_with,rethrow_if}_nested";
  /// Words that mark a function as one that deals with the current error.
  NameSet HandlerWords =
      "error exception fail failed failure fatal report rethrow abort";
  /// Names of functions that throw whatever they are given.
  NameSet Throwers = "die throw rethrow raise panic";
  /// Patterns that any output matches.
  NameSet EmptyPatterns = "{,^}{.*,(.*),.*.*,.?}{,$} ^ $";
};

inline const ErrorTable &errorTable() {
  static const ErrorTable Instance;
  return Instance;
}

/// "getErrorCode" and "error_code_" are both "errorcode".
std::string plainName(llvm::StringRef Name);

/// Whether a constant's name says success: DB_OK, kSuccess, NO_ERROR.
bool namesSuccess(llvm::StringRef Name);

} // namespace vacuity

#endif
