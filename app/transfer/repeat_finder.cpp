#include "app/transfer/repeat_finder.h"

namespace rowscope {

void RepeatFinder::add(BytesView key, BytesView qualifier, std::uint64_t place) {
    m_hashes.add({hashBytes(key, 1), hashBytes(qualifier, hashBytes(key, 2)), place});
}

KeyCounts RepeatFinder::find(const std::function<void(const Repeat&)>& visit, const StopToken& stop) {
    KeyCounts counts;
    DiskSorter::Entry previous{};
    while (const std::optional<DiskSorter::Entry> entry = m_hashes.take()) {
        throwIfStopped(stop);
        const auto [keyHash, cellHash, place] = *entry;
        if (counts.lines++ == 0 || keyHash != previous[0]) {
            ++counts.rows;
        } else if (cellHash == previous[1]) {
            ++counts.repeats;
            visit({place, previous[2]});
            if (m_choice != RepeatedKeys::Refuse)
                m_leftOut.add({m_choice == RepeatedKeys::KeepFirst ? place : previous[2]});
        }
        previous = *entry;
    }
    m_nextLeftOut = m_leftOut.take();
    return counts;
}

bool RepeatFinder::isLeftOut(std::uint64_t place) {
    if (!m_nextLeftOut || m_nextLeftOut->front() != place) return false;
    m_nextLeftOut = m_leftOut.take();
    return true;
}

} // namespace rowscope
