// What the fuzzers share. Each may end with one of the errors that the program reports, and with no other.
#pragma once

#include <cstddef>
#include <cstdint>

#include "verify/engines/exact/no_value.hpp"

namespace nimprove::fuzz {

/// Gives `work` the input as a source, and limits that keep it short.
template <class Work>
int try_input(const std::uint8_t* bytes, std::size_t size, const Work& work) {
  try {
    work(Source("input", {reinterpret_cast<const char*>(bytes), size}), Limits().at_most(2000));
  } catch (const InputError&) {        // NOLINT(bugprone-empty-catch)
  } catch (const exact::Undecided&) {  // NOLINT(bugprone-empty-catch)
  } catch (const NumberTooLarge&) {    // NOLINT(bugprone-empty-catch)
  }
  return 0;
}

}  // namespace nimprove::fuzz
