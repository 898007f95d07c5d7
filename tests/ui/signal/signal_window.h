#pragma once

#include "app/formats/read.h"
#include "tests/app/signal/signal_fixture.h"
#include "tests/support/window_driver.h"
#include "ui/views/plot_view.h"

#include <QComboBox>
#include <QTreeWidget>
#include <gmock/gmock.h>

namespace phasor::test {

/// The main window with a signal's tab, whose parts are found by their accessible names.
class SignalWindow : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    template <class Widget>
    Widget& named(const QString& name) const {
        for (auto* widget : tab().findChildren<Widget*>())
            if (widget->accessibleName() == name && widget->isVisible())
                return *widget;
        throw std::runtime_error("the tab lacks " + name.toStdString());
    }
    PlotView& waveform() const { return named<PlotView>("Waveform"); }
    PlotView& spectrogram() const { return named<PlotView>("Spectrogram"); }
    PlotView& spectrum() const { return named<PlotView>("Spectrum"); }
    const std::vector<Step>& steps() const { return tab().document().recipe().steps; }

    /// The pixel at plot coordinates; with no `y`, a third of the way down.
    static QPoint at(const PlotView& plot, double x, std::optional<double> y = {}) {
        const QRect area = plot.axisRect()->rect();
        return {qRound(plot.xAxis->coordToPixel(x)),
                y ? qRound(plot.yAxis->coordToPixel(*y)) : area.top() + area.height() / 3};
    }
    void clickAt(PlotView& plot, double x) const {
        QTest::mouseClick(&plot, Qt::LeftButton, {}, at(plot, x));
        settle();
    }
    /// QTest would move the display's own pointer, whose event comes back at no known time.
    static void hover(PlotView& plot, double x) {
        const QPoint place = at(plot, x);
        QMouseEvent event(QEvent::MouseMove, place, plot.mapToGlobal(place), Qt::NoButton, {}, {});
        QApplication::sendEvent(&plot, &event);
    }
    void dragAcross(PlotView& plot, double from, double to) {
        drag(&plot, at(plot, from), at(plot, to));
    }
    void scroll(PlotView& plot, double x, int notches) const {
        const QPoint place = at(plot, x);
        QWheelEvent event(place, plot.mapToGlobal(place), {}, {0, 120 * notches}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &event);
        settle();
    }
    void type(const QString& field, const QString& text) const {
        auto& edit = named<QLineEdit>(field);
        edit.setFocus();
        edit.selectAll();
        QTest::keyClicks(&edit, text);
        QTest::keyClick(&edit, Qt::Key_Return);
        waveform().setFocus();
        settle();
    }
    /// Walks to an entry of a drop-down list with the arrow keys.
    void pick(const QString& list, const QString& entry) const {
        auto& box = named<QComboBox>(list);
        for (int tries = 0; tries < box.count() && box.currentText() != entry; ++tries)
            QTest::keyClick(&box,
                            box.findText(entry) > box.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
        settle();
    }

    std::string peak(int row, int column) const {
        const QTreeWidgetItem* item = named<QTreeWidget>("Peaks").topLevelItem(row);
        return item != nullptr ? item->text(column).toStdString() : "";
    }
    std::string reading(const QString& name) const {
        const auto rows = named<QTreeWidget>("Readings").findItems(name, Qt::MatchExactly);
        return rows.isEmpty() ? "" : rows.first()->text(1).toStdString();
    }
    std::string allNotices() const { return notices().join('\n').toStdString(); }

    /// The highest value that is drawn in `colour` near `x`; NaN where there is none.
    static double drawnTop(PlotView& plot, double x, const QColor& colour, double fade = 0.22) {
        const QImage picture = plot.grab().toImage();
        const QRect area = plot.axisRect()->rect();
        const int centre = at(plot, x).x();
        const QColor canvas = theme().canvas;
        const auto distance = [](const QColor& a, const QColor& b) {
            return std::hypot(a.red() - b.red(), a.green() - b.green(), a.blue() - b.blue());
        };
        for (int row = area.top(); row <= area.bottom(); ++row)
            for (int column = centre - 2; column <= centre + 2; ++column)
                if (distance(picture.pixelColor(column, row), colour) <
                    fade * distance(canvas, colour))
                    return plot.yAxis->pixelToCoord(row);
        return std::nan("");
    }

    Signal exported(const QString& title, const QString& fileName = "out.csv") {
        Progress progress;
        return std::get<Signal>(
            readSource(exportAs(title, fileName), {.kind = Kind::Signal}, progress).data);
    }
};

inline Signal volts(Signal signal) {
    signal.channels[0].unit = "V";
    return signal;
}

} // namespace phasor::test
