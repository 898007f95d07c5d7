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
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    NoticeBar();

    void post(const Notice& notice);
    void dismiss(const QString& topic);
    QStringList texts() const;

private:
    void removeRow(QWidget* row);

    QVBoxLayout* m_layout;
    QList<QWidget*> m_rows;
};

} // namespace phasor
