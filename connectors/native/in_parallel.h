#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <vector>

namespace rowscope::native {

template <typename Key, typename Value>
std::vector<Value> valuesOf(std::map<Key, Value> groups) {
    std::vector<Value> values;
    values.reserve(groups.size());
    for (auto& [key, value] : groups) values.push_back(std::move(value));
    return values;
}

// Calls `work` with each item, some at once, and returns when all have ended. Rethrows one of their exceptions.
template <typename Item, typename Work>
void inParallel(std::vector<Item>& items, Work work) {
    constexpr std::size_t maxThreads = 16;
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t i = next++; i < items.size(); i = next++) work(items[i]);
    };
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < std::min(items.size(), maxThreads); ++i)
        others.push_back(std::async(std::launch::async, drain));
    drain();
    for (std::future<void>& other : others) other.get();
}

} // namespace rowscope::native
