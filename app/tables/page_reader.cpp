#include "app/tables/page_reader.h"

#include "app/tables/field_search.h"
#include "engine/model/meta_record.h"

namespace rowscope {
namespace {

constexpr std::size_t scanPageBytes = 128 * kibibyte;

bool isOf(const CellView& cell, const Column& column) {
    return cell.qualifier == column.qualifier && cell.family == column.family;
}

class PageBuilder {
public:
    PageBuilder(Layout layout, PageBounds bounds, const PageLimits& limits)
        : m_layout(layout), m_bounds(std::move(bounds)), m_limits(limits),
          m_deadline(std::chrono::steady_clock::now() + limits.patience) {}

    // False once the page is complete.
    bool read(Scanner& scanner, bool reversed, const StopToken& stop) {
        for (;;) {
            const ScanPage page = scanner.next(stop);
            for (const CellView cell : page.cells) {
                // The scan ends with the bound's row, and hbase:meta's rows cannot be compared as bytes.
                const std::optional<ScanPosition>& until = m_bounds.until;
                if (until && until->row == cell.row && until->precedes(cell, reversed)) return false;
                if (!(m_layout == Layout::Rows ? addToRow(cell) : addAsLine(cell))) return false;
            }
            if (!page.resumeAfter) return true;
            if (givesUpAt(*page.resumeAfter)) return false;
        }
    }

    LinePage take() { return std::move(m_page); }

private:
    bool addToRow(const CellView& cell) {
        if (m_page.lines.empty() || m_page.lines.back().row != cell.row) {
            if (!startLine(cell)) return false;
        } else if (ShownCell& last = m_page.lines.back().cells.back(); isOf(cell, last.column)) {
            ++last.versions;
            return true;
        }
        m_page.columns.insert(add(cell).column);
        m_page.tooWide = m_page.columns.size() > maxGridColumns;
        return !m_page.tooWide;
    }

    bool addAsLine(const CellView& cell) {
        const std::optional<ScanPosition> before = end();
        if (!startLine(cell)) return false;
        add(cell).isNewest = !(before && before->inRow && before->row == cell.row && isOf(cell, before->inRow->column));
        return true;
    }

    bool startLine(const CellView& cell) {
        if (m_page.lines.size() >= m_limits.lines || m_page.bytes >= m_limits.bytes) {
            m_page.restAfter = end();
            return false;
        }
        const std::size_t likelyCells = m_page.lines.empty() ? 1 : m_page.lines.back().cells.size();
        m_page.lines.emplace_back(Bytes(cell.row)).cells.reserve(likelyCells);
        m_page.bytes += sizeof(Line) + cell.row.size();
        return true;
    }

    ShownCell& add(const CellView& cell) {
        ShownCell& shown = m_page.lines.back().cells.emplace_back(ShownCell::of(cell));
        m_page.bytes += sizeof(ShownCell) + cell.qualifier.size() + shown.preview.size();
        return shown;
    }

    std::optional<ScanPosition> end() const {
        if (m_page.lines.empty()) return m_bounds.after;
        const Line& line = m_page.lines.back();
        if (m_layout == Layout::Rows) return ScanPosition{line.row};
        return ScanPosition{line.row,
                            ScanPosition::InRow{line.cells.back().column, line.cells.back().fingerprint.timestamp}};
    }

    bool givesUpAt(const ScanPosition& position) {
        const bool splitsALine = m_layout == Layout::Rows && position.inRow && !m_page.lines.empty() &&
                                 m_page.lines.back().row == position.row;
        if (splitsALine || m_bounds.until || std::chrono::steady_clock::now() < m_deadline) return false;
        m_page.restAfter = position;
        m_page.ranOutOfPatience = true;
        return true;
    }

    Layout m_layout;
    PageBounds m_bounds;
    PageLimits m_limits;
    std::chrono::steady_clock::time_point m_deadline;
    LinePage m_page;
};

} // namespace

LinePage readPage(DataFacet& data, const TableName& table, const ScanRequest& request, Layout layout,
                  const PageBounds& bounds, const PageLimits& limits, const StopToken& stop,
                  const StoredValues& stored) {
    PageBuilder builder(layout, bounds, limits);
    if (request.mode == ScanRequest::Mode::Fields) {
        Scan scan = searchScanOf(request);
        if (bounds.after) scan.resumeAfter = bounds.after;
        scan.pageBytes = scanPageBytes;
        const std::optional<Bytes> lastRow = bounds.until ? std::optional(bounds.until->row) : std::nullopt;
        const auto scanner = openSearch(data, table, request.search, scan, stored, lastRow);
        builder.read(*scanner, scan.reversed, stop);
        LinePage page = builder.take();
        page.findings = scanner->findings();
        return page;
    }
    for (Scan& scan : request.scans()) {
        if (bounds.until) {
            const Bytes& last = bounds.until->row;
            scan.rows = scan.rows.within(scan.reversed ? KeyRange{last, {}} : KeyRange{{}, keyAfter(last)});
        }
        scan.resumeAfter = bounds.after;
        scan.pageBytes = scanPageBytes;
        if (table != metaTable && scan.remainingRows().empty()) continue;
        if (!builder.read(*data.openScanner(table, scan, stop), scan.reversed, stop)) break;
    }
    return builder.take();
}

} // namespace rowscope
