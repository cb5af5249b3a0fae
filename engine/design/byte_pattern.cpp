#include "engine/design/byte_pattern.h"

#include <algorithm>

namespace rowscope {
namespace {

constexpr std::size_t maxEdges = 200'000;

const ByteSet anyByte = ByteSet().set();

ByteSet only(char byte) {
    return ByteSet().set(static_cast<unsigned char>(byte));
}

ByteSet below(char byte) {
    return anyByte >> (256 - static_cast<unsigned char>(byte));
}

ByteSet above(char byte) {
    return anyByte << (static_cast<unsigned char>(byte) + 1);
}

} // namespace

BytePattern BytePattern::literal(BytesView bytes) {
    BytePattern pattern = run({}, bytes.size());
    for (Edge& edge : pattern.m_edges) edge.bytes = only(bytes[edge.from]);
    return pattern;
}

BytePattern BytePattern::run(const ByteSet& bytes, std::optional<std::size_t> count) {
    BytePattern pattern;
    if (!count) {
        pattern.m_edges = {{0, 0, bytes}};
        return pattern;
    }
    pattern.m_edges.resize(*count);
    for (State i = 0; i < *count; ++i) pattern.m_edges[i] = {i, i + 1, bytes};
    pattern.m_stateCount = *count + 1;
    pattern.m_ends = {pattern.m_stateCount - 1};
    return pattern;
}

BytePattern BytePattern::upTo(BytesView greatest) {
    // After its first byte that is lower than that of `greatest`, a number goes on freely.
    BytePattern pattern = literal(greatest);
    const State free = pattern.adopt(run(anyByte, greatest.size()));
    pattern.m_edges.reserve(3 * greatest.size());
    for (State i = 0; i < greatest.size(); ++i) pattern.m_edges.push_back({i, free + i + 1, below(greatest[i])});
    pattern.m_ends.push_back(pattern.m_stateCount - 1);
    return pattern;
}

BytePattern::State BytePattern::adopt(const BytePattern& other) {
    const State shift = m_stateCount;
    m_stateCount += other.m_stateCount;
    for (const Edge& edge : other.m_edges) m_edges.push_back({edge.from + shift, edge.to + shift, edge.bytes});
    return shift;
}

BytePattern& BytePattern::append(const BytePattern& next) {
    if (m_edges.size() + next.m_edges.size() + (m_ends.size() * next.m_starts.size()) > maxEdges)
        return *this = run(anyByte, std::nullopt);
    const auto isStart = [&next](State state) { return std::ranges::count(next.m_starts, state) > 0; };
    const State shift = adopt(next);
    for (const Edge& edge : next.m_edges) {
        if (!isStart(edge.from)) continue;
        for (const State end : m_ends) m_edges.push_back({end, edge.to + shift, edge.bytes});
    }
    const bool canBeEmpty = std::ranges::any_of(next.m_ends, isStart);
    if (!canBeEmpty) m_ends.clear();
    for (const State end : next.m_ends) m_ends.push_back(end + shift);
    return *this;
}

BytePattern& BytePattern::include(const BytePattern& other) {
    const State shift = adopt(other);
    for (const State start : other.m_starts) m_starts.push_back(start + shift);
    for (const State end : other.m_ends) m_ends.push_back(end + shift);
    return *this;
}

BytePattern BytePattern::reversed() const {
    BytePattern pattern = *this;
    std::swap(pattern.m_starts, pattern.m_ends);
    for (Edge& edge : pattern.m_edges) std::swap(edge.from, edge.to);
    return pattern;
}

BytePattern BytePattern::inHex() const {
    if (m_edges.size() > maxEdges / 32) return run(byteSetOf(hexAlphabet), std::nullopt);
    BytePattern pattern = *this;
    pattern.m_edges.clear();
    for (const Edge& edge : m_edges) {
        // First digits that can be followed by the same second ones share a state.
        std::vector<std::pair<ByteSet, ByteSet>> digitPairs;
        for (std::size_t high = 0; high < 16; ++high) {
            ByteSet seconds;
            for (std::size_t low = 0; low < 16; ++low) seconds[hexAlphabet[low]] = edge.bytes[(high * 16) + low];
            if (digitPairs.empty() || digitPairs.back().second != seconds) digitPairs.emplace_back(ByteSet(), seconds);
            digitPairs.back().first.set(hexAlphabet[high]);
        }
        for (const auto& [firsts, seconds] : digitPairs) {
            if (seconds.none()) continue;
            const State between = pattern.m_stateCount++;
            pattern.m_edges.push_back({edge.from, between, firsts});
            pattern.m_edges.push_back({between, edge.to, seconds});
        }
    }
    return pattern;
}

BytePattern BytePattern::sized(std::size_t size, bool pads) const {
    if (size * (m_edges.size() + m_stateCount) > maxEdges) return run(anyByte, size);
    // A copy of each state for each count of bytes read, after a chain of zeros for the padding.
    BytePattern pattern = run(only('\0'), size);
    const State first = pattern.m_stateCount;
    const auto at = [&](State state, State read) { return first + (read * m_stateCount) + state; };
    pattern.m_stateCount = at(0, size + 1);
    pattern.m_starts.clear();
    for (const State start : m_starts) pattern.m_starts.push_back(at(start, 0));
    for (const State end : m_ends) pattern.m_ends.push_back(at(end, size));
    for (State read = 0; read < size; ++read) {
        for (const Edge& edge : m_edges)
            pattern.m_edges.push_back({at(edge.from, read), at(edge.to, read + 1), edge.bytes});
        if (!pads) continue;
        for (const State end : m_ends) pattern.m_edges.push_back({at(end, read), read + 1, only('\0')});
    }
    return pattern;
}

BytePattern::Matcher::Matcher(const BytePattern& pattern)
    : m_edgesFrom(pattern.m_stateCount), m_starts(pattern.m_starts), m_isEnd(pattern.m_stateCount) {
    std::vector<std::vector<const Edge*>> edgesTo(pattern.m_stateCount);
    for (const Edge& edge : pattern.m_edges) {
        if (edge.bytes.any()) edgesTo[edge.to].push_back(&edge);
    }
    for (const State end : pattern.m_ends) m_isEnd[end] = true;
    std::vector<bool> leadsToEnd = m_isEnd;
    for (States waiting = pattern.m_ends; !waiting.empty();) {
        const State state = waiting.back();
        waiting.pop_back();
        for (const Edge* edge : edgesTo[state]) {
            m_edgesFrom[edge->from].push_back(*edge);
            if (!leadsToEnd[edge->from]) waiting.push_back(edge->from);
            leadsToEnd[edge->from] = true;
        }
    }
    std::erase_if(m_starts, [&](State start) { return !leadsToEnd[start]; });
}

bool BytePattern::Matcher::hasAnyIn(BytesView start, BytesView stop) const {
    if (stop.empty()) return hasAnyFrom(m_starts, start);
    if (start >= stop) return false;
    const std::size_t shared = std::ranges::mismatch(start, stop).in1 - start.begin();
    States states = m_starts;
    for (const char byte : start.substr(0, shared)) states = after(states, byte);
    if (shared == start.size()) return hasAnyBelow(states, stop.substr(shared));
    return (bytesFrom(states) & above(start[shared]) & below(stop[shared])).any() ||
           hasAnyFrom(after(states, start[shared]), start.substr(shared + 1)) ||
           hasAnyBelow(after(states, stop[shared]), stop.substr(shared + 1));
}

ByteSet BytePattern::Matcher::bytesAfter(BytesView prefix) const {
    States states = m_starts;
    for (const char byte : prefix) states = after(states, byte);
    return bytesFrom(states);
}

BytePattern::Matcher::States BytePattern::Matcher::after(const States& states, char byte) const {
    States next;
    for (const State state : states) {
        for (const Edge& edge : m_edgesFrom[state]) {
            if (edge.bytes[static_cast<unsigned char>(byte)]) next.push_back(edge.to);
        }
    }
    std::ranges::sort(next);
    next.erase(std::ranges::unique(next).begin(), next.end());
    return next;
}

ByteSet BytePattern::Matcher::bytesFrom(const States& states) const {
    ByteSet bytes;
    for (const State state : states) {
        for (const Edge& edge : m_edgesFrom[state]) bytes |= edge.bytes;
    }
    return bytes;
}

bool BytePattern::Matcher::hasAnyFrom(States states, BytesView start) const {
    for (const char byte : start) {
        if ((bytesFrom(states) & above(byte)).any()) return true;
        states = after(states, byte);
    }
    return !states.empty();
}

bool BytePattern::Matcher::hasAnyBelow(States states, BytesView stop) const {
    for (const char byte : stop) {
        if (std::ranges::any_of(states, [this](State state) { return m_isEnd[state]; })) return true;
        if ((bytesFrom(states) & below(byte)).any()) return true;
        states = after(states, byte);
    }
    return false;
}

} // namespace rowscope
