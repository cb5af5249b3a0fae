#include "connectors/native/retry.h"

namespace rowscope::native {

Wait Retry::wait(Duration silence) const {
    return {m_stop, silence, m_rpc.hasBeenAnswered() ? Instant::max() : m_start + m_patience.firstContact};
}

void Retry::after(const CallError& error) {
    if (error.remedy() == Remedy::None) throw CallError(error);
    if (!m_failingSince) m_failingSince = now();

    // Regions come back by themselves, but a cluster that is down or misnamed should be reported soon.
    constexpr int maxReconnects = 3;
    m_reconnects = error.remedy() == Remedy::Reconnect ? m_reconnects + 1 : 0;
    const bool isFirstContact = !m_rpc.hasBeenAnswered();
    if (m_reconnects > (isFirstContact ? 0 : maxReconnects)) throw Error(error.kind(), error.what());

    m_backoff.pause(m_stop);
    // An attempt with a moment left could only report that it ran out of time.
    if (isFirstContact && now() - m_start > m_patience.firstContact * 3 / 4) throw Error(error.kind(), error.what());
    if (now() - *m_failingSince > m_patience.retries) {
        fail(error.kind(), "{} Gave up after {} s.", error.what(),
             std::chrono::round<std::chrono::seconds>(now() - *m_failingSince).count());
    }
}

} // namespace rowscope::native
