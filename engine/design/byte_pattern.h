#pragma once

#include "engine/design/alphabet.h"

#include <vector>

namespace rowscope {

// A set of byte strings, as a finite automaton, that can be asked about ranges in HBase's order. One that would grow
// too large is replaced by a simpler one that holds more strings, never fewer.
class BytePattern {
public:
    static BytePattern literal(BytesView bytes);
    // Without a count, any number of these bytes.
    static BytePattern run(const ByteSet& bytes, std::optional<std::size_t> count);
    // The big-endian numbers of that width, from zero to `greatest`.
    static BytePattern upTo(BytesView greatest);

    BytePattern& append(const BytePattern& next);
    BytePattern& include(const BytePattern& other);
    BytePattern reversed() const;
    BytePattern inHex() const;
    // Those of at most `size` bytes, filled up with zeros.
    BytePattern paddedTo(std::size_t size) const { return sized(size, true); }
    BytePattern ofLength(std::size_t size) const { return sized(size, false); }

    class Matcher;

private:
    using State = std::uint32_t;
    struct Edge {
        State from;
        State to;
        ByteSet bytes;
    };

    BytePattern sized(std::size_t size, bool pads) const;
    // Copies the other's edges, and gives what was added to the numbers of its states.
    State adopt(const BytePattern& other);

    State m_stateCount = 1;
    std::vector<Edge> m_edges;
    std::vector<State> m_starts{0};
    std::vector<State> m_ends{0};
};

// Thread-safe.
class BytePattern::Matcher {
public:
    explicit Matcher(const BytePattern& pattern);

    // Whether it has a string from `start` up to but not including `stop`. An empty `stop` is no bound.
    bool hasAnyIn(BytesView start, BytesView stop) const;
    // The bytes that can follow `prefix` in one of its strings.
    ByteSet bytesAfter(BytesView prefix) const;

private:
    using States = std::vector<State>;

    States after(const States& states, char byte) const;
    ByteSet bytesFrom(const States& states) const;
    bool hasAnyFrom(States states, BytesView start) const;
    bool hasAnyBelow(States states, BytesView stop) const;

    // Only of states that lead to an end, so that every path can be finished.
    std::vector<std::vector<Edge>> m_edgesFrom;
    States m_starts;
    std::vector<bool> m_isEnd;
};

} // namespace rowscope
