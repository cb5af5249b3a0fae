#pragma once

#include "app/studio/core/studio.h"

#include <QWidget>

namespace rowscope {

// What the window asks of its current tab.
class StudioTab : public QWidget {
    Q_OBJECT
public:
    // When it comes into view.
    virtual void activate() = 0;
    virtual std::vector<const CommandScope*> scopes() const = 0;
    virtual Subject subject() const { return {}; }
    virtual QString title() const = 0; // the window's
    virtual QString status() const = 0;

signals:
    void statusChanged();
};

} // namespace rowscope
