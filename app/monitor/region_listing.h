#pragma once

#include "app/monitor/region_columns.h"

namespace rowscope {

// Which of a table's regions to list, and in what order.
struct RegionListing {
    // Words that must each be in a region's bounds, server, encoded name or state, in any letter case.
    std::string filter;
    std::size_t column = 0; // of regionColumns(); ties stay in key order, and unknown figures come last
    bool isDescending = false;
};

// Indexes into the table's regions.
std::vector<std::size_t> listRegions(const TableLoad& table, const RegionListing& listing, const KeyText& keys,
                                     const StopToken& stop);

// A header line and a line for each of `regions`, with exact figures, for a spreadsheet or a program.
std::string regionSheet(const TableLoad& table, std::span<const std::size_t> regions,
                        std::span<const RegionColumn> columns, char separator);

} // namespace rowscope
