#pragma once

#include <QFrame>

namespace rowscope {

class OpenDesign;

class RowkeyPage : public QFrame {
    Q_OBJECT
public:
    explicit RowkeyPage(OpenDesign& design);
};

} // namespace rowscope
