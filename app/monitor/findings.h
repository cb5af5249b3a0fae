#pragma once

#include "app/monitor/finding.h"
#include "app/monitor/key_text.h"
#include "app/monitor/load_snapshot.h"
#include "app/monitor/row_evidence.h"
#include "engine/model/schema.h"

#include <span>

// Pure functions, which give a few findings at most, the gravest first. Those about load need two intervals of traffic.
// docs/hotspots.md describes each.
namespace rowscope {

// What is known of a table beyond one snapshot. An Investigator gathers it.
struct TableClues {
    KeyText keys;
    std::optional<KeyRecipe> recipe;
    std::optional<TableSchema> schema;
    std::vector<std::shared_ptr<const RowEvidence>> evidence; // newest first
    std::vector<KeyRange> trail; // the regions that took most of the writes, in turn; the last is the latest
    std::vector<Finding> standing; // those of the sample before, which stay until their cause has clearly gone
};

std::vector<Finding> findingsOnTable(const LoadSnapshot& snapshot, const TableLoad& table,
                                     const TableClues& clues = {});

// About the servers, with the load of all tables on them. `standing` is what it gave for the sample before.
std::vector<Finding> findingsOnServers(const LoadSnapshot& snapshot, std::span<const Finding> standing = {});

} // namespace rowscope
