// Plain file descriptors, and the three that a process is expected to start with.
#pragma once

#include <string_view>

namespace nimprove::files {

/// Call this before a file is opened for writing. After `>&-`, that file would get the number of standard output, and
/// with it all that is printed. So each closed standard descriptor is taken by one to which every write fails.
/// Throws InputError.
void hold_standard_descriptors();

/// Writes all of the text. Returns 0, or the number of the error.
int write_all(int descriptor, std::string_view text);

}  // namespace nimprove::files
