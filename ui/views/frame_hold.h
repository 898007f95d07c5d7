#pragma once

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace phasor {

/// Puts off a window's next repaint for a moment. A drag's handles and its result then share one
/// frame, where the result would have had to wait for a frame of the handles alone.
class FrameHold : public QObject {
public:
    /// About one refresh of a screen.
    static constexpr std::chrono::milliseconds longest{16};

    FrameHold();
    ~FrameHold() override { end(); }

    /// Does nothing until a frame that was put off has been drawn, so a stream of input cannot
    /// starve the window.
    void begin(QWidget& window);
    void end();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointer<QWidget> m_window; ///< from begin() until its next frame
    QTimer m_limit;             ///< runs while frames are held
    bool m_withheld = false;
};

} // namespace phasor
