#include "solver/game.hpp"

namespace nimprove::solver {

Game::Game(std::vector<Heap> moves, Convention convention, Seed seed)
    : moves_(std::move(moves)), convention_(convention), seed_(std::move(seed)) {
  NIMPROVE_ASSERT(seed_.empty() || boundary().is_plain(), "a game with a seed is in normal play");
  std::sort(moves_.begin(), moves_.end());
  moves_.erase(std::unique(moves_.begin(), moves_.end()), moves_.end());
  if (moves_.empty()) throw std::invalid_argument("a game needs at least one move");
  if (moves_.front() == 0) throw std::invalid_argument("a move must be at least 1");
  if (moves_.back() >= heap_ceiling) throw std::invalid_argument("a move must be below 2^62");
}

Game Game::up_to(Heap last) const {
  last += seed_.size();
  if (max_move() <= last) return *this;
  std::vector<Heap> kept(moves_.begin(), std::upper_bound(moves_.begin(), moves_.end(), last));
  // This stands for all longer moves, which matter in the sink convention.
  if (boundary().moves_pass_zero || kept.empty()) kept.push_back(last + 1);
  return Game(std::move(kept), convention_, seed_);
}

}  // namespace nimprove::solver
