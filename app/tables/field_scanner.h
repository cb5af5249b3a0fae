#pragma once

#include "app/tables/field_check.h"
#include "engine/design/key_matcher.h"

namespace rowscope {

// Reads a plan's ranges as one scan: the rows that the matcher and the check accept, in the order of
// QueryPlan::mergeKey. A page ends after about `pageBytes` have been read, accepted or not, so it can be empty. The
// buckets share that much memory. Must not outlive the connection.
class FieldScanner : public Scanner {
public:
    // `scan.rows` narrows every range. `scan.resumeAfter` and `lastRow` are places in the merged order. Throws for a
    // row limit, and for a filter that counts rows.
    FieldScanner(DataFacet& data, TableName table, QueryPlan plan, KeyMatcher matcher, FieldCheck cellCheck, Scan scan,
                 const std::optional<Bytes>& lastRow = {});
    ~FieldScanner() override;

    static void check(const Scan& scan);

    ScanPage next(const StopToken& stop) override;
    // Those up to the end of the last page, accepted or not. With pageBytes = 1 a page is one cell at most, so a caller
    // that stops early has an exact count.
    std::uint64_t rowsRead() const { return m_rowsRead; }
    const FieldFindings& findings() const { return m_cellCheck.findings(); }

private:
    class Lane;

    bool comesLater(const Lane& one, const Lane& other) const;
    std::set<Bytes> rowsMatchingIn(const CellBuffer& cells, const StopToken& stop);
    std::size_t takeRow(Lane& lane, std::size_t room, ScanPage& page);

    DataFacet& m_data;
    TableName m_table;
    QueryPlan m_plan;
    KeyMatcher m_matcher;
    FieldCheck m_cellCheck;
    Scan m_scan;
    std::vector<std::unique_ptr<Lane>> m_lanes; // a heap of those with more to read
    std::size_t m_laneBytes = 0;
    Bytes m_row; // the last one read
    bool m_rowMatches = false;
    std::uint64_t m_rowsRead = 0;
};

} // namespace rowscope
