#pragma once

#include "engine/model/scan.h"

namespace rowscope {

// What a reader came to. The steps without a cell give its caller a chance to stop, and all but Busy to pause.
enum class ReadStep {
    Cell,
    ColumnPassed, // a place inside a row that had no cell to give
    RowEnd,
    Busy, // no further than before
    End,
};

// The cells that a scan returns from one region. One thread at a time.
class ScanReader {
public:
    ScanReader() = default;
    ScanReader(const ScanReader&) = delete;
    ScanReader& operator=(const ScanReader&) = delete;
    virtual ~ScanReader() = default;

    virtual ReadStep advance() = 0;
    virtual BytesView row() const = 0;
    // After ReadStep::Cell. It lasts until the reader moves.
    virtual CellView cell() const = 0;
    // After ReadStep::ColumnPassed or ReadStep::RowEnd: the place that the reader has come to.
    virtual ScanPosition position() const = 0;
    // After ReadStep::End: whether the regions that follow are to be left out too.
    virtual bool endsScan() const { return false; }
};

} // namespace rowscope
