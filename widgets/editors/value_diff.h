#pragma once

#include "engine/model/value_type.h"

#include <QWidget>

namespace rowscope {

// Two values side by side, with what differs marked.
class ValueDiff : public QWidget {
    Q_OBJECT
public:
    struct Side {
        QString title;
        Bytes value;
    };

    ValueDiff(const Side& older, const Side& newer, ValueType type, TimeStyle style, QWidget* parent = nullptr);
};

} // namespace rowscope
