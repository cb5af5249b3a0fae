#include "engine/model/clock.h"

#include <chrono>
#include <thread>

namespace rowscope {
namespace {

class SystemClock final : public Clock {
public:
    Timestamp now() override {
        using namespace std::chrono;
        return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
    }

    void waitOut(Timestamp time) override {
        while (now() == time) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
};

} // namespace

Clock& systemClock() {
    static SystemClock clock;
    return clock;
}

} // namespace rowscope
