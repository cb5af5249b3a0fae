#include "app/tables/field_scanner.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace rowscope {
namespace {

// An open scanner holds blocks or a lease. With more buckets than this, each is opened for one page at a time.
constexpr std::size_t mostOpenScanners = 64;
// Less is not worth a call to a server.
constexpr std::size_t leastLaneBytes = 2 * kibibyte;

Bytes bucketsOf(const QueryPlan& plan, BytesView key) {
    Bytes buckets;
    for (const auto& [offset, length] : plan.spreadParts) buckets += key.substr(std::min(offset, key.size()), length);
    return buckets;
}

// The keys in `buckets` that the merge puts after `row`, or else before it; `row` itself is among them.
KeyRange sideOf(const QueryPlan& plan, const Bytes& buckets, BytesView row, bool after) {
    Bytes twin(row);
    std::size_t used = 0;
    for (const auto& [offset, length] : plan.spreadParts) {
        twin.resize(std::max(twin.size(), offset + length));
        twin.replace(offset, length, buckets, used, length);
        used += length;
    }
    if (after) return {twin >= row ? twin : keyAfter(twin), {}};
    return {{}, twin <= row ? keyAfter(twin) : twin};
}

} // namespace

// The ranges of one bucket, which are in the merged order as they are.
class FieldScanner::Lane {
public:
    explicit Lane(std::deque<KeyRange> ranges) : m_ranges(std::move(ranges)) {}

    bool hasCell() const { return m_next < m_cells.size(); }
    bool isOver() const { return !hasCell() && m_ranges.empty(); }
    CellView cell() const { return m_cells[m_next]; }
    bool passedCheck(const Bytes& row) const { return m_checkedRows.contains(row); }
    // Nothing that it has yet to give comes before this merge key and key. None before its first page.
    const std::optional<std::pair<Bytes, Bytes>>& front() const { return m_front; }
    // Without a cell in hand: how far it has read, if the merge has not been told yet.
    std::optional<ScanPosition> takeReached() { return std::exchange(m_reached, std::nullopt); }

    // Whether the row may go on.
    bool skipCell() {
        const BytesView row = cell().row;
        ++m_next;
        return hasCell() ? cell().row == row : m_resumeAfter && m_resumeAfter->inRow && m_resumeAfter->row == row;
    }

    void findFront(const QueryPlan& plan) {
        if (!hasCell() && !m_reached) return;
        const BytesView row = hasCell() ? cell().row : BytesView(m_reached->row);
        m_front.emplace(plan.mergeKey(row), row);
    }

    void fetch(FieldScanner& owner, const StopToken& stop) {
        if (!m_scanner) m_scanner = owner.m_data.openScanner(owner.m_table, scanFor(owner), stop);
        ScanPage page = m_scanner->next(stop);
        m_cells = std::move(page.cells);
        if (owner.m_cellCheck.isNeeded()) m_checkedRows = owner.rowsMatchingIn(m_cells, stop);
        m_next = 0;
        m_resumeAfter = std::move(page.resumeAfter);
        // A server may name a place outside the range, such as a region's boundary, which has none in the merge.
        m_reached = m_resumeAfter && m_ranges.front().contains(m_resumeAfter->row) ? m_resumeAfter : std::nullopt;
        if (!m_resumeAfter) m_ranges.pop_front();
        if (!m_resumeAfter || owner.m_lanes.size() > mostOpenScanners) m_scanner.reset();
    }

private:
    Scan scanFor(const FieldScanner& owner) const {
        Scan scan = owner.m_scan;
        scan.rows = m_ranges.front();
        scan.pageBytes = owner.m_laneBytes;
        if (scan.resumeAfter && !scan.rows.contains(scan.resumeAfter->row)) scan.resumeAfter.reset();
        if (m_resumeAfter) scan.resumeAfter = m_resumeAfter;
        return scan;
    }

    std::deque<KeyRange> m_ranges; // in the order of reading
    std::unique_ptr<Scanner> m_scanner;
    CellBuffer m_cells;
    std::set<Bytes> m_checkedRows; // those of m_cells that match, if their cells have a say
    std::size_t m_next = 0;
    std::optional<ScanPosition> m_resumeAfter; // within the first range
    std::optional<ScanPosition> m_reached;
    std::optional<std::pair<Bytes, Bytes>> m_front;
};

FieldScanner::FieldScanner(DataFacet& data, TableName table, QueryPlan plan, KeyMatcher matcher, FieldCheck cellCheck,
                           Scan scan, const std::optional<Bytes>& lastRow)
    : m_data(data), m_table(std::move(table)), m_plan(std::move(plan)), m_matcher(std::move(matcher)),
      m_cellCheck(std::move(cellCheck)), m_scan(std::move(scan)) {
    check(m_scan);
    std::map<Bytes, std::deque<KeyRange>> byBuckets;
    for (const KeyRange& planned : m_plan.ranges) {
        const Bytes buckets = bucketsOf(m_plan, planned.start);
        KeyRange range = planned.within(m_scan.rows);
        if (m_scan.resumeAfter)
            range = range.within(sideOf(m_plan, buckets, m_scan.resumeAfter->row, !m_scan.reversed));
        if (lastRow) range = range.within(sideOf(m_plan, buckets, *lastRow, m_scan.reversed));
        if (range.empty()) continue;
        std::deque<KeyRange>& ranges = byBuckets[buckets];
        ranges.insert(m_scan.reversed ? ranges.begin() : ranges.end(), std::move(range));
    }
    m_lanes.reserve(byBuckets.size());
    for (auto& [buckets, ranges] : byBuckets) m_lanes.push_back(std::make_unique<Lane>(std::move(ranges)));
    m_laneBytes = std::max(m_scan.pageBytes / std::max<std::size_t>(1, m_lanes.size()),
                           std::min(m_scan.pageBytes, leastLaneBytes));
}

FieldScanner::~FieldScanner() = default;

void FieldScanner::check(const Scan& scan) {
    if (!scan.rowLimit && !scan.filter.remembersRows()) return;
    refuse("A search by key fields cannot take a row limit, or a filter that depends on earlier rows, such as "
           "PageFilter or WHILE. Remove it, or scan by prefix or range.");
}

ScanPage FieldScanner::next(const StopToken& stop) {
    const auto later = [this](const auto& one, const auto& other) { return comesLater(*one, *other); };
    ScanPage page;
    // The first lane of the heap is the furthest behind, so all before its front has been given or passed over.
    for (std::size_t bytesRead = 0; !m_lanes.empty();) {
        Lane& lane = *m_lanes.front();
        if (!lane.hasCell()) {
            if (auto reached = lane.takeReached()) page.resumeAfter = std::move(reached);
        }
        if (page.resumeAfter && (!lane.hasCell() || bytesRead >= m_scan.pageBytes)) return page;
        throwIfStopped(stop);
        if (lane.hasCell())
            bytesRead += takeRow(lane, m_scan.pageBytes - std::min(bytesRead, m_scan.pageBytes), page);
        else
            lane.fetch(*this, stop);
        std::ranges::pop_heap(m_lanes, later);
        lane.findFront(m_plan);
        if (lane.isOver())
            m_lanes.pop_back();
        else
            std::ranges::push_heap(m_lanes, later);
    }
    m_cellCheck.lookForLacking(m_data, m_table, stop);
    page.resumeAfter.reset();
    return page;
}

bool FieldScanner::comesLater(const Lane& one, const Lane& other) const {
    if (!one.front() || !other.front()) return one.front().has_value();
    return m_scan.reversed ? *one.front() < *other.front() : *one.front() > *other.front();
}

std::set<Bytes> FieldScanner::rowsMatchingIn(const CellBuffer& cells, const StopToken& stop) {
    std::set<Bytes> rows;
    BytesView last;
    for (const CellView cell : cells) {
        if (std::exchange(last, cell.row) != cell.row && m_matcher.matches(cell.row)) rows.emplace(cell.row);
    }
    return m_cellCheck.matching(m_data, m_table, rows, m_scan.times, stop);
}

// As much of the lane's next row as it has in hand and `room` allows. Returns the bytes read.
std::size_t FieldScanner::takeRow(Lane& lane, std::size_t room, ScanPage& page) {
    if (lane.cell().row != m_row) {
        m_row = lane.cell().row;
        m_rowMatches = m_cellCheck.isNeeded() ? lane.passedCheck(m_row) : m_matcher.matches(m_row);
        ++m_rowsRead;
    }
    for (std::size_t bytes = 0;;) {
        const CellView cell = lane.cell();
        if (m_rowMatches) page.cells.append(cell);
        bytes += sizeof(Timestamp) + cell.row.size() + cell.qualifier.size() + cell.value.size();
        const bool rowGoesOn = lane.skipCell();
        if (rowGoesOn && lane.hasCell() && bytes < room) continue;
        page.resumeAfter = rowGoesOn ? ScanPosition::after(cell) : ScanPosition{m_row};
        return bytes;
    }
}

} // namespace rowscope
