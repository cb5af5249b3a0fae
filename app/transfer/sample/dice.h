#pragma once

#include "engine/model/bytes.h"

#include <array>

namespace rowscope {

// Random numbers that are the same on every platform, which those of <random>'s distributions are not. Roll once a
// statement: the order in which a call's arguments are evaluated is not the same everywhere either.
class Dice {
public:
    Dice(std::string_view topic, int index) : m_seed(hashBytes(topic, index)) {}

    int below(int limit) { return static_cast<int>(hashBytes(toBigEndian(m_rolls++), m_seed) % limit); }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool oneIn(int chances) { return below(chances) == 0; }

    template <typename Choice, std::size_t Count>
    const Choice& pick(const std::array<Choice, Count>& choices) {
        return choices[below(Count)];
    }

private:
    std::uint64_t m_seed;
    std::uint32_t m_rolls = 0;
};

} // namespace rowscope
