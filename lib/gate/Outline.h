// Divides the text of a file into what look like tests, and the rest.

#ifndef VACUITY_LIB_GATE_OUTLINE_H
#define VACUITY_LIB_GATE_OUTLINE_H

#include "lib/model/source/Options.h"

#include <string>
#include <vector>

namespace vacuity::gate {

struct Outline {
  /// A test macro with its block, on lines of their own and with no directive.
  struct Piece {
    /// The offsets of its first token and of its closing brace.
    size_t First = 0;
    size_t Last = 0;
    /// Of its text, the comments round it, and its place in the rest.
    std::string Digest;
  };

  std::vector<Piece> Pieces;
  /// The digest of all else.
  std::string Rest;
};

Outline outlineOf(const std::string &Text, const ModelOptions &Options);

/// Overwrites the code of \p Part in \p Text. Comments, lines and offsets stay.
void leaveOut(const Outline::Piece &Part, std::string &Text);

} // namespace vacuity::gate

#endif
