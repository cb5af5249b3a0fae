#include "app/cli/interrupt.h"

#include "app/cli/terminal.h"

#include <pthread.h>

#include <csignal>
#include <cstdlib>

namespace rowscope {
namespace {

constexpr int quitListening = SIGUSR1;

sigset_t awaitedSignals() {
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int number : {SIGINT, SIGTERM, quitListening}) sigaddset(&awaited, number);
    return awaited;
}

// A stop request runs callbacks, which a signal handler must not, so a thread waits for the signals instead.
void listen(std::stop_source& stop) {
    const sigset_t awaited = awaitedSignals();
    int number = 0;
    while (sigwait(&awaited, &number) == 0 && number != quitListening) {
        if (!stop.request_stop()) std::_Exit(EXIT_FAILURE);
        writeNote("Stopping. Press Ctrl-C again to quit at once.");
    }
}

} // namespace

Interrupt::Interrupt() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const sigset_t awaited = awaitedSignals();
    pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
    m_listener = std::thread(listen, std::ref(m_stop));
}

Interrupt::~Interrupt() {
    pthread_kill(m_listener.native_handle(), quitListening);
    m_listener.join();
}

} // namespace rowscope
