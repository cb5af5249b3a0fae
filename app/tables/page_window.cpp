#include "app/tables/page_window.h"

#include <algorithm>

namespace rowscope {

PageWindow::PageWindow(Observer& observer, WindowLimits limits) : m_observer(observer), m_limits(limits), m_pages(1) {}

const Line* PageWindow::line(int index) const {
    const Page& page = m_pages[pageAt(linesAbove() + index)];
    const auto offset = static_cast<std::size_t>(index - numberOf(page));
    return page.content && offset < page.content->lines.size() ? &page.content->lines[offset] : nullptr;
}

void PageWindow::setView(int firstLine, int lastLine) {
    // A view that has just been emptied may still report where it was.
    m_viewFirst = linesAbove() + std::min(firstLine, lineCount());
    m_viewLast = linesAbove() + lastLine;
}

std::optional<PageWindow::Read> PageWindow::nextRead() const {
    for (std::size_t index = m_firstPage; index < m_pages.size(); ++index) {
        const Page& page = m_pages[index];
        if (page.fresh || !isNearView(page)) continue;
        Read read{index, {page.after, index + 1 < m_pages.size() ? m_pages[index + 1].after : std::nullopt}};
        if (page.wasRead) { // with room to grow, so that a few new rows do not split it
            read.limits.lines *= 2;
            read.limits.bytes *= 2;
        }
        return read;
    }
    return std::nullopt;
}

void PageWindow::store(const Read& read, LinePage page) {
    if (page.restAfter) {
        const Page& split = m_pages[read.page];
        m_pages.insert(m_pages.begin() + read.page + 1, Page{page.restAfter, split.firstLine + split.lineCount});
    }
    Page& stored = m_pages[read.page];
    if (stored.content) followRows(read.page, page.lines);
    const int count = static_cast<int>(page.lines.size());
    const int kept = std::min(count, stored.lineCount);
    if (count < stored.lineCount) {
        m_observer.removeLines(numberOf(stored) + count, stored.lineCount - count, [&] { resize(read.page, count); });
    }
    drop(stored);
    page.columns.clear();
    m_bytes += page.bytes;
    stored.content = std::make_unique<LinePage>(std::move(page));
    stored.wasRead = stored.fresh = true;
    if (kept > 0) m_observer.linesChanged(numberOf(stored), kept);
    if (count > kept) m_observer.insertLines(numberOf(stored) + kept, count - kept, [&] { resize(read.page, count); });
    dropFarthest();
}

// Rows that have gone or come are announced where they lie, so that a selection stays on its own row.
void PageWindow::followRows(std::size_t index, const std::vector<Line>& fresh) {
    std::vector<Line>& lines = m_pages[index].content->lines;
    const auto rowsOf = [](const std::vector<Line>& some) {
        std::set<Bytes> rows;
        for (const Line& line : some) rows.insert(line.row);
        return rows;
    };
    const std::set<Bytes> oldRows = rowsOf(lines);
    const std::set<Bytes> freshRows = rowsOf(fresh);
    for (int at = static_cast<int>(lines.size()) - 1; at >= 0; --at) {
        if (freshRows.contains(lines[at].row)) continue;
        m_observer.removeLines(numberOf(m_pages[index]) + at, 1, [&] {
            lines.erase(lines.begin() + at);
            resize(index, static_cast<int>(lines.size()));
        });
    }
    for (int at = 0; at < std::ssize(fresh) && at < std::ssize(lines); ++at) {
        if (oldRows.contains(fresh[at].row)) continue;
        m_observer.insertLines(numberOf(m_pages[index]) + at, 1, [&] {
            lines.insert(lines.begin() + at, fresh[at]);
            resize(index, static_cast<int>(lines.size()));
        });
    }
}

void PageWindow::slide() {
    const int reach = m_limits.lines / 2;
    const std::size_t first = m_viewFirst <= reach ? 0 : pageAt(m_viewFirst - reach);
    const int shift = numberOf(m_pages[first]);
    if (m_viewFirst - linesAbove() < m_limits.readAhead && shift < 0) {
        m_observer.insertLines(0, -shift, [&] { m_firstPage = first; });
    }
    if (lineCount() <= m_limits.lines + reach) return;

    if (shift > 0) m_observer.removeLines(0, shift, [&] { m_firstPage = first; });
    const std::size_t tail = pageAt(m_viewLast + reach) + 1;
    if (tail < m_pages.size() && numberOf(m_pages[tail]) < lineCount()) {
        m_observer.removeLines(numberOf(m_pages[tail]), lineCount() - numberOf(m_pages[tail]), [&] {
            for (std::size_t index = tail; index < m_pages.size(); ++index) drop(m_pages[index]);
            m_pages.resize(tail + 1);
            m_pages.back().lineCount = 0;
            m_pages.back().wasRead = false;
        });
    }
}

void PageWindow::markStale() {
    for (Page& page : m_pages) {
        page.fresh = false;
        // Out of view, old lines could be copied or edited before anyone reads them again.
        if (!isNearView(page)) drop(page);
    }
}

std::size_t PageWindow::pageAt(std::int64_t line) const {
    return std::ranges::upper_bound(m_pages, line, {}, &Page::firstLine) - m_pages.begin() - 1;
}

bool PageWindow::isNearView(const Page& page) const {
    return page.firstLine <= m_viewLast + m_limits.readAhead &&
           page.firstLine + page.lineCount >= m_viewFirst - m_limits.readAhead;
}

void PageWindow::resize(std::size_t index, int lineCount) {
    const int growth = lineCount - m_pages[index].lineCount;
    m_pages[index].lineCount = lineCount;
    while (++index < m_pages.size()) m_pages[index].firstLine += growth;
}

void PageWindow::drop(Page& page) {
    if (page.content) m_bytes -= page.content->bytes;
    page.content.reset();
    page.fresh = false;
}

void PageWindow::dropFarthest() {
    const auto distance = [this](const Page& page) {
        return page.content && !isNearView(page) ? std::abs(page.firstLine - m_viewFirst) : -1;
    };
    while (m_bytes > m_limits.bytes) {
        Page& farthest = *std::ranges::max_element(m_pages, {}, distance);
        if (distance(farthest) < 0) return;
        drop(farthest);
    }
}

} // namespace rowscope
