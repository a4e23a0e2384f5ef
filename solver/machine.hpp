// How much of the machine this process may use. A batch system or a container often grants only a part of it.
#pragma once

#include <cstdint>

namespace nimprove::solver {

/// In bytes: the least of physical memory, the process's resource limits, its control group's limit and Slurm's grant.
std::uint64_t usable_memory();

/// The cores in the process's affinity mask, or fewer if its control group has a quota of processor time, or
/// Slurm grants fewer.
unsigned available_cores();

/// The threads that fit under a limit on address space, such as `ulimit -v` sets. Each reserves a stack and a heap.
unsigned most_threads();

}  // namespace nimprove::solver
