// The folder of an export. An export that fails or is interrupted must not take the place of a good one.
#pragma once

#include <set>

#include "cli/io/file_writer.hpp"
#include "verify/export/export.hpp"

namespace nimprove::cli {

/// Every member throws InputError.
class ExportFolder {
 public:
  /// Creates the folder, and refuses it if a file that must be replaced is protected.
  ExportFolder(std::filesystem::path folder, const exports::Export& proofs, const FileWriter& writer, Console& console);

  /// Writes what has been exported, and removes what is left of the earlier export. But unless all that was asked for
  /// is there, an earlier export that proves more stays.
  void update(bool is_complete) const;

 private:
  std::filesystem::path folder_;
  const exports::Export& proofs_;
  const FileWriter& writer_;
  Console& console_;
  std::vector<exports::File> earlier_;
};

}  // namespace nimprove::cli
