#pragma once

#include <QStringList>

#include <functional>

namespace rowscope {

// What the list of a search box shows.
struct ValueOffer {
    QStringList values;
    bool isComplete = false; // the table has no other value
    std::function<void()> findMore; // empty if there is no way to
};

} // namespace rowscope
