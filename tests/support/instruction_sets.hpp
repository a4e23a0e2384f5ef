// Runs a check once for each instruction set that the machine has.
#pragma once

#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <functional>

namespace nimprove::test {

inline void on_each_target(const std::function<void()>& work) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) { work(); }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace nimprove::test
