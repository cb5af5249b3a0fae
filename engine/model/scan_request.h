#pragma once

#include "engine/model/scan.h"

#include <vector>

namespace rowscope {

// Rows by the fields of their keys. It carries its own recipe, so a saved one keeps its meaning.
struct FieldSearch {
    struct Condition {
        enum class Test { Is, StartsWith, Range };

        std::string field;
        Test test = Test::Is;
        Bytes value; // as in a file; a range's first value, or empty for none
        Bytes before; // the first value past a range, or empty for none

        bool operator==(const Condition&) const = default;
    };

    std::string recipe;
    std::vector<Condition> conditions;
    bool localTimes = false; // a time without a zone is otherwise in UTC

    bool operator==(const FieldSearch&) const = default;
};

// A scan as the user put it, which is what history and saved scans keep.
struct ScanRequest {
    enum class Mode { Prefix, Row, Range, Keys, Fields };

    Mode mode = Mode::Prefix;
    Bytes key; // the prefix, the row, or the start of the range
    Bytes stopKey;
    std::vector<Bytes> keys;
    Bytes goToKey; // leaves out the rows that the scan would return before this one
    ColumnSelection columns;
    TimeRange times;
    int maxVersions = 1;
    bool reversed = false;
    std::string filter; // as typed, in HBase's filter language
    FieldSearch search;

    static ScanRequest ofRow(Bytes row) { return {.mode = Mode::Row, .key = std::move(row)}; }

    // One scan, or one for each key, in the order of the results. Throws for Mode::Fields, which no scan can express.
    std::vector<Scan> scans() const;
    // Its columns, times and filter over those rows, whatever its mode and its goToKey.
    Scan scanOf(const KeyRange& rows) const;
    // Newer cells are left out, so what it shows cannot be edited.
    bool showsThePast() const { return times != TimeRange(); }
    bool operator==(const ScanRequest&) const = default;
};

} // namespace rowscope
