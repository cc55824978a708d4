// Internal. What a table's header says, as JSON and as text.
#pragma once

#include <string>

#include "pdb/table_file.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::io {

[[nodiscard]] Json table_json(const pdb::PdbHeader& header);

/// A picture of the pattern, the number of entries, and the mean and histogram of the distances.
[[nodiscard]] std::string table_text(const pdb::PdbHeader& header);

}  // namespace loyd::io
