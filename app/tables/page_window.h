#pragma once

#include "app/tables/page_reader.h"

namespace rowscope {

struct WindowLimits {
    std::size_t bytes = 24 * mebibyte;
    int lines = 50'000; // a view spends memory on every line that it knows of, loaded or not
    int readAhead = 100; // lines beyond those in view
};

// The lines of one scan, as far as the user has scrolled. Pages far from the view are dropped and keep only their
// bounds, by which they are read again; further still, they leave the numbering of lines as well.
class PageWindow {
public:
    // Told of each change to the lines, in the manner of a Qt model.
    class Observer {
    public:
        virtual ~Observer() = default;
        virtual void insertLines(int first, int count, const std::function<void()>& change) = 0;
        virtual void removeLines(int first, int count, const std::function<void()>& change) = 0;
        virtual void linesChanged(int first, int count) = 0;
    };

    struct Read {
        std::size_t page = 0;
        PageBounds bounds;
        PageLimits limits;
    };

    explicit PageWindow(Observer& observer, WindowLimits limits = {});

    int lineCount() const {
        return m_pages.back().firstLine + m_pages.back().lineCount - m_pages[m_firstPage].firstLine;
    }
    // Null while its page is not in memory.
    const Line* line(int index) const;
    // Those that the scan has returned so far, including any that have left the numbering.
    std::int64_t linesFound() const { return m_pages.back().firstLine + m_pages.back().lineCount; }
    std::int64_t linesAbove() const { return m_pages[m_firstPage].firstLine; }
    bool reachedEnd() const { return m_pages.back().wasRead; }
    std::size_t bytesHeld() const { return m_bytes; }

    void setView(int firstLine, int lastLine);
    // What the view needs next. Until it is stored or given up, call nothing else that changes the window but setView.
    std::optional<Read> nextRead() const;
    void store(const Read& read, LinePage page);
    // Moves the numbering along with the view.
    void slide();
    // Every page is read again when it is next in view, and shows its old lines until then.
    void markStale();

private:
    struct Page {
        std::optional<ScanPosition> after;
        std::int64_t firstLine = 0; // from the start of the scan
        int lineCount = 0;
        bool wasRead = false;
        bool fresh = false;
        std::unique_ptr<LinePage> content;
    };

    std::size_t pageAt(std::int64_t line) const;
    int numberOf(const Page& page) const { return static_cast<int>(page.firstLine - linesAbove()); }
    bool isNearView(const Page& page) const;
    void followRows(std::size_t index, const std::vector<Line>& fresh);
    void resize(std::size_t index, int lineCount);
    void drop(Page& page);
    void dropFarthest();

    Observer& m_observer;
    WindowLimits m_limits;
    std::vector<Page> m_pages;
    std::size_t m_firstPage = 0; // of those numbered
    std::int64_t m_viewFirst = 0; // from the start of the scan
    std::int64_t m_viewLast = 0;
    std::size_t m_bytes = 0;
};

} // namespace rowscope
