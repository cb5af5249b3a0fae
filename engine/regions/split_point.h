#pragma once

#include "engine/storage/store_file.h"

namespace rowscope {

// The row that best halves what the files hold of `rows`, found from their indexes. None if that is too little to
// tell: one block of each file, or one row.
std::optional<Bytes> middleRow(const StoreFiles& files, const KeyRange& rows);

} // namespace rowscope
