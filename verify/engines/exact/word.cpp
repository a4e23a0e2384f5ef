#include "verify/engines/exact/word.hpp"

namespace nimprove::exact {

WordPtr word_of_digits(const std::string& digits) {
  const auto at = [digits](const Number& x) { return static_cast<solver::NimValue>(digits[*x.natural()] - '0'); };
  return std::make_shared<Word>(Word{digits.size(), at, {}});
}

WordPtr word_of_letter(solver::NimValue value) {
  return std::make_shared<Word>(Word{1, [value](const Number&) { return value; }, {}});
}

WordPtr concatenated(std::vector<WordPtr> words) {
  std::vector<Number> starts{0};
  for (std::size_t i = 0; i + 1 < words.size(); ++i) starts.push_back(starts.back() + *words[i]->length);
  Word whole;
  if (words.back()->length) whole.length = starts.back() + *words.back()->length;
  whole.periodicity = [start = starts.back(), last = words.back()] {
    const Periodicity tail = last->periodicity();
    return Periodicity{start + tail.start, tail.period};
  };
  whole.at = [starts = std::move(starts), words = std::move(words)](const Number& x) {
    const auto part = static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), x) - starts.begin()) - 1;
    return words[part]->at(x - starts[part]);
  };
  return std::make_shared<Word>(std::move(whole));
}

WordPtr repeated(const WordPtr& word, const std::optional<Number>& count) {
  return std::make_shared<Word>(Word{count ? std::optional(*count * *word->length) : std::nullopt,
                                     [word](const Number& x) { return word->at(mod(x, *word->length)); },
                                     [word] {
                                       return Periodicity{0, *word->length};
                                     }});
}

}  // namespace nimprove::exact
