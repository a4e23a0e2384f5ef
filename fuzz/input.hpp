// What the fuzzers share. Each may end with one of the errors that the program reports, and with no other.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verify/engines/exact/budget.hpp"

namespace nimprove::fuzz {

/// Gives `work` the input as a source, and a budget that keeps it short.
template <class Work>
int try_input(const std::uint8_t* bytes, std::size_t size, const Work& work) {
  try {
    work(lang::Source("input", {reinterpret_cast<const char*>(bytes), size}), exact::Budget().at_most(2000));
  } catch (const lang::InputError&) {      // NOLINT(bugprone-empty-catch)
  } catch (const exact::Undefined&) {      // NOLINT(bugprone-empty-catch)
  } catch (const exact::Undecided&) {      // NOLINT(bugprone-empty-catch)
  } catch (const lang::NumberTooLarge&) {  // NOLINT(bugprone-empty-catch)
  }
  return 0;
}

}  // namespace nimprove::fuzz
