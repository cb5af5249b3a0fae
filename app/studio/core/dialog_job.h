#pragma once

#include "app/studio/core/job.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/text.h"

namespace rowscope {

// A job that shows its progress in the dialog, and lasts until it has ended.
Job* newDialogJob(FormDialog* dialog, LiveConnection& link);

// Runs the work of a submitted dialog, which closes after `done`, or stays open with the error. Closing it first stops
// the work.
template <typename Work, typename Done = void (*)()>
void runForDialog(FormDialog* dialog, LiveConnection& link, Work work, const Done& done = [] {}) {
    newDialogJob(dialog, link)
        ->start(
            std::move(work),
            [dialog, done](auto&&... result) {
                done(std::forward<decltype(result)>(result)...);
                dialog->accept();
            },
            [dialog](const Error& error) { dialog->showError(messageOf(error)); });
}

} // namespace rowscope
