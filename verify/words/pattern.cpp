#include "verify/words/pattern.hpp"

namespace nimprove::words {

Linear length_of(const Word& word) {
  Linear total;
  for (const Run& run : word) total = total + run.length();
  return total;
}

std::string spelt(const Word& word, const Number& t) {
  constexpr int longest = 10'000'000;
  if (length_of(word).at(t) > longest) throw Unshown("a word is too long to spell out");
  std::string letters;
  for (const Run& run : word) {
    for (Number left = run.letters.empty() ? 0 : run.count.at(t); left > 0; left -= 1) letters += run.letters;
  }
  return letters;
}

}  // namespace nimprove::words
