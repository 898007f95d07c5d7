#pragma once

#include <QWidget>

#include <functional>

class QVBoxLayout;

namespace phasor {

struct Notice {
    enum class Level { Tip, News, Warning, Failure };

    QString text;
    Level level = Level::Warning;
    QString actionText; ///< a button, which also dismisses the notice
    std::function<void()> action;
    QString topic; ///< a later notice on the same topic replaces this one
};

/// Messages above a view, each with a button to dismiss it. They never block. News fades by itself.
/// Only the gravest, and of those the newest, is shown until the user asks for all.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    NoticeBar();

    void post(const Notice& notice);
    void dismiss(const QString& topic);
    QStringList texts() const;

private:
    void removeRow(QWidget* row);
    void showRows();

    QVBoxLayout* m_layout;
    QList<QWidget*> m_rows;
    bool m_showsAll = false;
};

} // namespace phasor
