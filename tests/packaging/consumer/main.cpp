#include <iostream>
#include <nimprove/solver.hpp>
#include <nimprove/verify.hpp>

int main() {
  std::cout << nimprove::nim_periods({2, 5, 7}).period << ' ' << nimprove::outcome_periods({2, 4, 7}).preperiod << ' '
            << nimprove::nim_values({2, 3, 7}, 5, nimprove::Play::misere).back() << ' '
            << nimprove::cold_heaps({2, 5, 7}, 14).back();

  const char* text =
      "params a\nassume a >= 1\nrange a = 1..5\ngame {a}\n"
      "theorem values: forall x: g(x) = floor(x / a) mod 2\nclaim small: a < 9";
  for (const auto decide : {nimprove::verify, nimprove::prove}) {
    for (const nimprove::StatementResult& result : decide(text, {})) {
      std::cout << ' ' << result.verdict;
      for (const auto& [name, value] : result.counterexample) std::cout << ' ' << name << '=' << value;
    }
  }
  std::cout << '\n';
}
