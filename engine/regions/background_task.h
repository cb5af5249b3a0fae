#pragma once

#include "engine/model/error.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rowscope {

// A thread that runs `work` whenever it is woken, and otherwise once a period. Destroying it stops the work.
class BackgroundTask {
public:
    // Must not throw.
    using Work = std::function<void(const StopToken&)>;

    BackgroundTask(std::chrono::seconds period, Work work)
        : m_thread([this, period, run = std::move(work)](const StopToken& stop) {
              while (waitForTurn(period, stop)) run(stop);
          }) {}

    void wake() {
        const std::scoped_lock lock(m_mutex);
        m_woken = true;
        m_wakeUp.notify_one();
    }

private:
    bool waitForTurn(std::chrono::seconds period, const StopToken& stop) {
        std::unique_lock lock(m_mutex);
        m_wakeUp.wait_for(lock, stop, period, [this] { return m_woken; });
        m_woken = false;
        return !stop.stop_requested();
    }

    std::mutex m_mutex;
    std::condition_variable_any m_wakeUp;
    bool m_woken = false;
    std::jthread m_thread; // last, so that it ends before the rest goes
};

} // namespace rowscope
