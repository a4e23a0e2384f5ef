// Random games that are typed by their rules.
#pragma once

#include <random>
#include <string>

namespace nimprove::test {

/// In the pattern, '?' is a number from 0 to 2, '!' one from 1 to 3, and '~' a relation.
std::string filled(const std::string& pattern, std::mt19937& random);

/// On one to three heaps. Every move lowers the sum of the coordinates.
std::string random_game(std::mt19937& random);

}  // namespace nimprove::test
