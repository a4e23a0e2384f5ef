// Games in which a move may split a heap. They are in normal play.
#include "solver/tables/splitting.hpp"
#include "solver/tables/all_but.hpp"
#include "verify/engines/exact/games/kinds.hpp"
#include "verify/engines/exact/games/tabulated_game.hpp"

namespace nimprove::exact {
namespace {

using solver::Octal;

class SplittingGame : public TabulatedGame {
 public:
  SplittingGame(std::unique_ptr<solver::ValueTable> table, Budget& budget)
      : TabulatedGame(std::move(table), solver::Convention::normal, {}, budget) {}

  Number remoteness(const Number& /*heap*/) final { throw no_remoteness(); }
  void stream_remoteness(solver::Heap /*end*/, const solver::RemotenessSink& /*sink*/) final { throw no_remoteness(); }

 private:
  static Undecided no_remoteness() {
    return Undecided{
        "the remoteness of a splitting game is not computed: that of two heaps does not follow from theirs"};
  }
};

class OctalGame final : public SplittingGame {
 public:
  OctalGame(Octal code, solver::Parts parts, Budget& budget)
      : SplittingGame(solver::splitting_table(code, parts), budget), code_(std::move(code)), parts_(parts) {}

  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    for (std::size_t taken = 1; taken < code_.digits.size() && taken <= heap; ++taken) {
      if ((code_.digits[taken] & (taken == heap ? Octal::leaves_none : Octal::leaves_one)) != 0)
        visitor(heap - taken, heap - taken);
    }
  }

  [[nodiscard]] Splits splits_of(const Number& heap) const override {
    Splits splits{{}, parts_ == solver::Parts::unequal};
    for (std::size_t taken = 0; taken < code_.digits.size() && taken + 2 <= heap; ++taken) {
      if ((code_.digits[taken] & Octal::leaves_two) != 0) splits.totals.push_back(heap - taken);
    }
    return splits;
  }

 private:
  Octal code_;
  solver::Parts parts_;
};

class LaskerGame final : public SplittingGame {
 public:
  explicit LaskerGame(Budget& budget) : SplittingGame(solver::lasker_table(), budget) {}

  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override {
    if (heap > 0) visitor(0, heap - 1);
  }
  [[nodiscard]] Splits splits_of(const Number& heap) const override { return {{heap}}; }
};

}  // namespace

GamePtr octal_game(const Octal& code, Budget& budget) {
  return std::make_shared<OctalGame>(code, solver::Parts::any, budget);
}

GamePtr grundy_game(Budget& budget) {
  return std::make_shared<OctalGame>(Octal{{Octal::leaves_two}}, solver::Parts::unequal, budget);
}

GamePtr lasker_game(Budget& budget) { return std::make_shared<LaskerGame>(budget); }

}  // namespace nimprove::exact
