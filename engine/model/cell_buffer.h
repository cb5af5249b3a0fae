#pragma once

#include "engine/model/cell.h"

#include <vector>

namespace rowscope {

// A list of cells in two allocations. Views into it last until it changes.
class CellBuffer {
public:
    class Iterator {
    public:
        Iterator(const CellBuffer& buffer, std::size_t index) : m_buffer(&buffer), m_index(index) {}
        CellView operator*() const { return (*m_buffer)[m_index]; }
        void operator++() { ++m_index; }
        bool operator==(const Iterator&) const = default;

    private:
        const CellBuffer* m_buffer;
        std::size_t m_index;
    };

    void append(const CellView& cell);

    CellView operator[](std::size_t index) const;
    CellView back() const { return (*this)[size() - 1]; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }
    std::size_t size() const { return m_entries.size(); }
    bool empty() const { return m_entries.empty(); }
    std::size_t byteSize() const { return m_bytes.size() + m_entries.size() * sizeof(Entry); }

private:
    struct Entry {
        std::size_t rowOffset; // shared by the cells of a row
        std::size_t familyOffset; // the qualifier and the value follow
        Timestamp timestamp;
        std::uint32_t qualifierSize;
        std::uint32_t valueSize;
        std::uint16_t rowSize;
        std::uint8_t familySize;
        CellType type;
    };

    Bytes m_bytes;
    std::vector<Entry> m_entries;
};

} // namespace rowscope
