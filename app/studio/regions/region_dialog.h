#pragma once

#include "app/studio/core/studio.h"
#include "widgets/frame/form_dialog.h"

namespace rowscope {

class TextTable;

// Lists a table's regions, or without a table the servers, for one piece of work on them.
class RegionDialog : public FormDialog {
    Q_OBJECT
public:
    // What the form asks for, as it is now.
    struct Plan {
        std::string command;
        std::function<void(const Worker&)> work;
    };

    RegionDialog(Studio& studio, Subject subject, QWidget* parent, const QString& title, const QString& acceptText,
                 const QString& explanation);

    // Starts reading. `plan` throws Error while the form is not right, and `outcome` is told once the work is done.
    void start(const std::function<Plan()>& plan, const QString& outcome);
    // Call when a field that `plan` reads has changed.
    void preview() const { m_preview(); }

    const std::vector<RegionInfo>& regions() const { return m_regions; }
    const std::vector<ServerInfo>& servers() const { return m_servers; }
    TextTable& list() const { return *m_list; }
    std::size_t selectedLine() const; // throws if there is none

signals:
    void listed();

private:
    void read();
    void listRegions();
    void listServers();

    Studio& m_studio;
    Subject m_subject;
    TextTable* m_list;
    Job m_reader;
    bool m_isListed = false;
    std::vector<RegionInfo> m_regions;
    std::vector<ServerInfo> m_servers;
    std::function<void()> m_preview;
};

} // namespace rowscope
