#include "engine/model/filter.h"

namespace rowscope {

bool Filter::remembersRows() const {
    return m_root != nullptr;
}

bool Filter::operator==(const Filter& other) const {
    return m_root == other.m_root;
}

} // namespace rowscope
