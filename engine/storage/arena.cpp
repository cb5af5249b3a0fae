#include "engine/storage/arena.h"

#include "engine/model/limits.h"

#include <algorithm>

namespace rowscope {
namespace {

// Chunks start small, since each of 100,000 regions may hold a cell or two.
constexpr std::size_t smallestChunk = 512;
constexpr std::size_t largestChunk = 256 * kibibyte;

} // namespace

char* Arena::allocateInNewChunk(std::size_t size) {
    const std::size_t chunkSize = std::clamp(byteSize() / 2, smallestChunk, largestChunk);
    if (size > chunkSize / 2) return addChunk(size); // and what is left of the current chunk stays in use
    char* piece = addChunk(chunkSize);
    m_free = piece + size;
    m_left = chunkSize - size;
    return piece;
}

char* Arena::addChunk(std::size_t size) {
    std::unique_ptr<char, Release> chunk(static_cast<char*>(::operator new(size)));
    m_chunks.push_back(std::move(chunk));
    m_byteSize.fetch_add(size, std::memory_order_relaxed);
    return m_chunks.back().get();
}

} // namespace rowscope
