// The values of a theory's columns at each instance of its range.
#pragma once

#include "verify/sweep/options.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::sweep {

/// Visits the instances of the range in order, unless that would mean solving games.
void preview_instances(const lang::Theory& theory, const Options& options,
                       const std::function<void(const Instance&)>& visitor);

/// Streams one record for each instance, in order: the parameters, then the columns. Returns why some values or rows
/// are missing, if any are. Throws InputError at the first instance where a column is undefined.
std::optional<std::string> tabulate(const lang::Theory& theory, const Options& options,
                                    const std::function<void(std::span<const Record>)>& sink);

}  // namespace nimprove::sweep
