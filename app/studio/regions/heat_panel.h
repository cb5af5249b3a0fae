#pragma once

#include "app/studio/regions/watched_table.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace rowscope {

class HeatMap;
class ToneLabel;

// The heat map of a table, read from its history. It follows new samples until the user moves away from them.
class HeatPanel : public QWidget {
    Q_OBJECT
public:
    explicit HeatPanel(WatchedTable& watched);

    // Chooses how far back it looks. For the page's header, which takes it over.
    QWidget* spanChooser() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Reading;

    void read();
    void present(Reading reading);
    void follow();
    void followUser();
    void goToNow();
    void showState();
    void showLooks();
    void showSelection();
    Timestamp span() const;

    WatchedTable& m_watched;
    QComboBox* m_span;
    HeatMap* m_map;
    QPushButton* m_back;
    ToneLabel* m_failure;
    Job m_job;
    bool m_isFollowing = true;
    std::optional<Timestamp> m_zoomedLength; // while it follows
    std::optional<Timestamp> m_lastSample; // none before the first reading
    Timestamp m_readAt = 0;
    bool m_wantsReading = false; // once the job has ended
    QString m_readFailure;
};

} // namespace rowscope
