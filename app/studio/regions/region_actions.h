#pragma once

#include "app/studio/core/studio.h"

class QWidget;

// Each opens a dialog that shows what it will do, or why it cannot yet. It then runs as a job, reports what the
// connection confirms, and announces the change.
namespace rowscope {

struct RegionChoice {
    LiveConnection* link = nullptr;
    TableName table;
    std::vector<RegionInfo> regions; // in key order; with none, the user picks one in the dialog
};

void askToFlush(Studio& studio, QWidget& parent, const RegionChoice& choice);
void askToCompact(Studio& studio, QWidget& parent, const RegionChoice& choice, CompactionKind kind);
// `at` is for a choice of one region.
void askToSplit(Studio& studio, QWidget& parent, const RegionChoice& choice, const std::optional<Bytes>& at = {});
// One region merges with the next, or with the one before it if it is the last.
void askToMerge(Studio& studio, QWidget& parent, const RegionChoice& choice);
void askToMove(Studio& studio, QWidget& parent, const RegionChoice& choice, const std::string& server = {});
void askToBalance(Studio& studio, QWidget& parent, LiveConnection& link);

} // namespace rowscope
