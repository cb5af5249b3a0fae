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
    std::optional<std::vector<EncodedName>> suspects; // what suspectsIn gave for the sample before
    std::vector<Finding> standing; // those of the sample before, which stay until their cause has clearly gone
};

std::vector<Finding> findingsOnTable(const LoadSnapshot& snapshot, const TableLoad& table,
                                     const TableClues& clues = {});

// About the servers, with the load of all tables on them. `standing` is what it gave for the sample before.
std::vector<Finding> findingsOnServers(const LoadSnapshot& snapshot, std::span<const Finding> standing = {});

// The regions whose reads stand out. A scan that spans two samples looks like that too, so a third must confirm it.
std::vector<EncodedName> suspectsIn(const LoadSnapshot& snapshot, const TableLoad& table);

// What to say of a table that has no finding about load.
struct Calm {
    enum class State { Measuring, Idle, Even };

    State state = State::Measuring;
    std::string title;
    std::string evidence;
};

Calm calmOf(const LoadSnapshot& snapshot, const TableLoad& table);

} // namespace rowscope
