#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace rowscope {

// Memory that is handed out in pieces and freed all at once. One thread allocates; any may ask for the size.
class Arena {
public:
    static constexpr std::size_t alignment = 8;

    char* allocate(std::size_t size) {
        size = (size + alignment - 1) & ~(alignment - 1);
        if (size > m_left) return allocateInNewChunk(size);
        char* piece = m_free;
        m_free += size;
        m_left -= size;
        return piece;
    }

    std::size_t byteSize() const { return m_byteSize.load(std::memory_order_relaxed); }

private:
    struct Release {
        void operator()(char* chunk) const { ::operator delete(chunk); }
    };

    char* allocateInNewChunk(std::size_t size);
    char* addChunk(std::size_t size);

    std::vector<std::unique_ptr<char, Release>> m_chunks;
    char* m_free = nullptr;
    std::size_t m_left = 0;
    std::atomic<std::size_t> m_byteSize = 0;
};

} // namespace rowscope
