#pragma once

#include "app/studio/main_window.h"
#include "tests/support/checks.h"
#include "tests/support/manual_clock.h"
#include "widgets/grid/cell_grid.h"

#include <QTemporaryDir>
#include <QTest>

namespace rowscope {

// Works the real window as a user would, in a home folder of its own. It finds a widget by the text or the accessible
// name that shows, waits for jobs to end after each move, and throws if what it looks for is not there.
class WindowDriver {
public:
    WindowDriver();
    ~WindowDriver();

    void launch();
    void quit();
    MainWindow& window() const { return *m_window; }
    Studio& studio() const { return *m_studio; }
    ManualClock& clock() { return m_clock; }
    QString path(const QString& name) const { return m_home.filePath(name); }
    QString writeFile(const QString& name, const Bytes& content) const;

    // Behind the window's back, as another client would. The table is "t", with the families f and g.
    void behindItsBack(const std::function<void(Connection&)>& work) const;
    void write(const Bytes& row, const std::vector<Change>& changes) const;
    std::optional<Bytes> stored(const Bytes& row, const Column& column) const;
    void createAndOpen(const std::vector<RowMutation>& rows) const;

    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        return static_cast<Widget*>(findWidget(Widget::staticMetaObject, name));
    }
    template <typename Widget>
    bool has(const QString& name) const {
        return shownWidget(Widget::staticMetaObject, name);
    }
    bool shows(const QString& words) const;
    bool hasDialog() const;
    void settle() const;

    void run(Command command) const;
    void click(const QString& buttonName) const;
    void type(const QString& fieldName, const QString& text) const;
    void choose(const QString& comboName, const QString& item) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void chooseFile(const QString& file) const;

    CellGrid& grid() const { return *find<CellGrid>(); }
    QStringList keys() const;
    QString cell(int line, const QString& column) const;
    void clickCell(int line, const QString& column, Qt::KeyboardModifiers modifiers = {}) const;
    void editCell(int line, const QString& column, const QString& text) const;
    void scan(const QString& key) const;
    void commit() const;

private:
    QWidget* front() const;
    QWidget* shownWidget(const QMetaObject& type, const QString& name) const;
    QWidget* findWidget(const QMetaObject& type, const QString& name) const;
    QModelIndex indexOf(int line, const QString& column) const;

    QTemporaryDir m_home;
    ManualClock m_clock;
    std::unique_ptr<Studio> m_studio;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace rowscope
