// Says in few words what the rows of a table come to: one formula for the period, and which instances are left out.
#pragma once

#include "verify/discover/findings.hpp"

namespace nimprove::discover {

/// The instances in the findings' ranges that meet the assumptions, in order. Of very many, only the first.
std::vector<Point> points_of(const Family& family, const Findings& found, const Limits& limits);

bool has(const Region& region, const Point& point);

/// The shortest formulas that agree with the rows at those instances. Every row has a solution.
Summary summary_of(const Family& family, const Findings& found, const Limits& limits);

/// For several parameters: puts one row in the place of all that have no solution. Those are in the variables of their
/// cases, which tell a reader nothing, so it names the first instances that no other row has.
void gather_unsolved(const Family& family, Findings& found, const Limits& limits);

}  // namespace nimprove::discover
