// Random theorem files whose statements are true or nearly true.
#pragma once

#include <random>
#include <string>

namespace nimprove::test {

/// Every file has a small range, so that the exact evaluator can give a second opinion.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string file();
  /// Several statements about one game, of which the later may rest on the earlier.
  std::string linked_statements();
  /// A formula in the parameters a and b and the variable x, without a game or an inner quantifier.
  std::string formula(int depth);

 private:
  std::string pick(std::initializer_list<std::string> choices);
  bool one_in(unsigned n) { return random_() % n == 0; }
  std::string fixed_term();
  std::string divisor();
  std::string term(int depth);
  std::string bracket();
  std::string set(int depth);
  std::string law();
  std::string counting();
  std::string game();
  std::string fold(const std::string& left, const std::string& right);
  std::string premise_that_fixes_a(unsigned value);
  std::string perturbed(std::string text, std::size_t from);

  std::mt19937 random_;
};

}  // namespace nimprove::test
