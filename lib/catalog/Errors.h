// How libraries and their users spell errors, codes and success.

#ifndef VACUITY_LIB_CATALOG_ERRORS_H
#define VACUITY_LIB_CATALOG_ERRORS_H

#include "lib/catalog/Names.h"

namespace vacuity {

/// Names of members are written here in lower case, without separators and
/// without a leading "get"; see plainName.
struct ErrorTable {
  /// Exception types that stand for any error.
  NameSet Roots;
  /// Exception types that stand for many codes though they inherit the member.
  NameSet CodedExceptions;
  /// Members by which an exception tells its code.
  NameSet ExceptionCodes;
  /// Types that convert to true on failure, and their member for the code.
  NameSet TrueOnFailure;
  NameSet TrueOnFailureCodes;
  /// Members of a result that tell success, failure, and which failure.
  NameSet SuccessPredicates;
  NameSet FailurePredicates;
  NameSet ResultCodes;
  /// Members that make a result convert to true on success.
  NameSet ValueAccessors;
  /// Words that make a method such as IsNotFound() a test for one failure.
  NameSet FailureKindWords;
  /// Functions that make a result up rather than do something that can fail.
  NameSet ResultFactories;
  NameSet SuccessFactories;
  /// The last word of the name of such a function, as in NotFoundError().
  NameSet FactoryEndings;
  /// Enumerations in which success has no name, and is zero.
  NameSet ZeroOnSuccess;
  /// Words that mark a variable or function as holding an error's detail.
  NameSet DetailWords;
  /// Functions that return -1 and set errno, and those through which errno is
  /// read.
  NameSet SetsErrno;
  NameSet ReadsErrno;
  /// Functions that take hold of the exception in flight.
  NameSet KeepsException;
  /// Words that mark a function as one that deals with the current error.
  NameSet HandlerWords;
  /// Names of functions that throw whatever they are given.
  NameSet Throwers;
  /// Patterns that any output matches.
  NameSet EmptyPatterns;
};

const ErrorTable &errorTable();

/// "getErrorCode" and "error_code_" are both "errorcode".
std::string plainName(llvm::StringRef Name);

/// Whether a constant's name says success: DB_OK, kSuccess, NO_ERROR.
bool namesSuccess(llvm::StringRef Name);

} // namespace vacuity

#endif
