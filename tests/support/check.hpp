// Checks that print what they were given.
#pragma once

#include <boost/test/unit_test.hpp>
#include <initializer_list>
#include <string>
#include <utility>

#include "tests/support/process.hpp"

namespace nimprove::test {

inline void check_has(const std::string& text, const std::string& part) {
  BOOST_CHECK_MESSAGE(has(text, part), "expected '" << part << "' in:\n" << text);
}

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

/// For each input, `decide` gives the expected line. An expected "unknown: X" or "error: X" need only hold X.
template <class Decide>
void check_cases(const Decide& decide, Cases cases) {
  for (const auto& [input, expected] : cases) {
    const std::string found = decide(input);
    const std::size_t colon = expected.find(": ");
    const bool good = colon == std::string::npos
                          ? found == expected
                          : found.starts_with(expected.substr(0, colon)) && has(found, expected.substr(colon + 2));
    BOOST_CHECK_MESSAGE(good, input.substr(0, 500) << "\n  expected: " << expected << "\n  found:    " << found);
  }
}

}  // namespace nimprove::test
