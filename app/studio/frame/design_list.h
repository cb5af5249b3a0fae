#pragma once

#include <QWidget>

class QListWidget;

namespace rowscope {

class Studio;

// The navigator's designs. It takes no room while there are none.
class DesignList : public QWidget {
    Q_OBJECT
public:
    explicit DesignList(Studio& studio);

    // Empty for none.
    void reveal(const QString& id);

private:
    void build();
    void fill();
    void showMenu(const QPoint& at);

    Studio& m_studio;
    QListWidget* m_list = nullptr;
    QString m_current;
};

} // namespace rowscope
