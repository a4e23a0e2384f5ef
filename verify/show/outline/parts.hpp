// The outline of each kind of evidence that needs more than a sentence.
#pragma once

#include "verify/show/outline/outline.hpp"

namespace nimprove::outline {

struct Writer {
  /// Repeated items are left out, and a long list is cut short.
  void add(List list, std::size_t not_given = 0);

  // arithmetic.cpp
  void add_foundations(const lang::Theory& own, const decide::ArithmeticProof& proof);
  void add_arithmetic(const lang::Theory& own, const decide::ArithmeticProof& proof);
  // words.cpp
  void add_words(const decide::WordProof& proof);

  const lang::Theory& theory;
  const decide::Result& result;
  const decide::Options* options;  ///< Null if there is no time for more proofs.
  Outline blocks = {};
};

inline Sentence quoted(const Span& span) { return '`' + span.brief() + '`'; }

}  // namespace nimprove::outline
