#pragma once

#include "engine/read/region_reader.h"
#include "engine/regions/region.h"
#include "engine/regions/table_definition.h"

namespace rowscope {

// Reads `rows` of the snapshot as the scan asks, opening only the files that can matter. The scan must outlive it.
std::unique_ptr<ScanReader> openScanReader(const RegionSnapshot& snapshot, const TableDefinition& layout,
                                           const Scan& scan, const KeyRange& rows, Timestamp now);
// The same for a scan without a filter, whose cells are the stored ones.
std::unique_ptr<RegionReader> openRegionReader(const RegionSnapshot& snapshot, const TableDefinition& layout,
                                               const Scan& scan, const KeyRange& rows, Timestamp now);

// Reads all of `sources` that lies in `rows`, for writing out again.
std::unique_ptr<RegionReader> openRewriteReader(const FamilySources& sources, Sequence readPoint, const KeyRange& rows,
                                                Visibility visibility);

} // namespace rowscope
