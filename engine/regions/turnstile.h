#pragma once

#include "engine/model/error.h"

#include <condition_variable>
#include <mutex>

namespace rowscope {

// A mutex for long work: a thread that is waiting for it can be stopped.
class Turnstile {
public:
    // Throws ErrorKind::Stopped.
    [[nodiscard]] std::unique_lock<Turnstile> enter(const StopToken& stop) {
        std::unique_lock lock(m_mutex);
        m_freed.wait(lock, stop, [this] { return !m_taken; });
        throwIfStopped(stop);
        m_taken = true;
        return {*this, std::adopt_lock};
    }

    void unlock() {
        const std::scoped_lock lock(m_mutex);
        m_taken = false;
        m_freed.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_freed;
    bool m_taken = false;
};

} // namespace rowscope
