#pragma once

#include "tests/support/stroke_shapes.h"
#include "tests/support/window_driver.h"
#include "ui/workspaces/stroke/harmonics_plot.h"
#include "ui/workspaces/stroke/stroke_canvas.h"
#include "ui/workspaces/stroke/stroke_editor.h"
#include "ui/workspaces/stroke/stroke_workspace.h"

#include <QLabel>
#include <QListWidget>
#include <QSlider>
#include <QSpinBox>
#include <gmock/gmock.h>

namespace phasor::test {

/// The main window, with the stroke workspace's parts to hand.
class StrokeWindow : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    StrokeWorkspace& workspace() const { return dynamic_cast<StrokeWorkspace&>(tab()); }
    StrokeCanvas& canvas() const { return *tab().findChild<StrokeCanvas*>(); }
    HarmonicsPlot& spectrum() const { return *tab().findChild<HarmonicsPlot*>(); }
    StrokeEditor& editor() const { return *tab().findChild<StrokeEditor*>(); }
    const std::vector<Stroke>& drawn() const { return editor().strokes(); }
    const std::vector<Stroke>& results() const { return *workspace().frame().results; }
    Band band() const { return std::get<Band>(tab().document().recipe().steps.at(0).action); }

    template <class Widget>
    Widget& named(const QString& accessibleName) const {
        for (Widget* widget : tab().findChildren<Widget*>())
            if (widget->accessibleName() == accessibleName && widget->isVisible())
                return *widget;
        throw std::runtime_error("the tab lacks " + accessibleName.toStdString());
    }

    static QPoint pixelIn(const QCustomPlot& plot, Point place) {
        return QPointF(plot.xAxis->coordToPixel(place.real()),
                       plot.yAxis->coordToPixel(place.imag()))
            .toPoint();
    }
    QPoint pixel(Point place) const { return pixelIn(canvas(), place); }

    /// How many pixels within `reach` of a place are close to a colour.
    static int inkNear(QCustomPlot& plot, Point place, const QColor& colour, int reach = 3) {
        const QImage picture = plot.grab().toImage();
        const QPoint centre = pixelIn(plot, place) * picture.devicePixelRatio();
        int count = 0;
        for (int y = -reach; y <= reach; ++y)
            for (int x = -reach; x <= reach; ++x) {
                const QColor seen = picture.pixelColor(centre + QPoint(x, y));
                count += std::abs(seen.red() - colour.red()) +
                                     std::abs(seen.green() - colour.green()) +
                                     std::abs(seen.blue() - colour.blue()) <
                                 90
                             ? 1
                             : 0;
            }
        return count;
    }

    void drawWithMouse(const Stroke& stroke) {
        QTest::mousePress(&canvas(), Qt::LeftButton, {}, pixel(stroke.points.front()));
        for (const Point point : stroke.points)
            QTest::mouseMove(&canvas(), pixel(point));
        QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, pixel(stroke.points.back()));
        settle();
    }

    /// The events go to the window, which finds the widget as it does for a real tablet.
    void drawWithStylus(const Stroke& stroke, QPointingDevice::PointerType end) {
        const QPointingDevice stylus(
            "stylus", 7, QInputDevice::DeviceType::Stylus, end,
            QInputDevice::Capability::Position | QInputDevice::Capability::Pressure, 1, 3);
        const auto send = [&](QEvent::Type type, Point place, double pressure) {
            const QPointF at(canvas().xAxis->coordToPixel(place.real()),
                             canvas().yAxis->coordToPixel(place.imag()));
            QTabletEvent event(type, &stylus, canvas().mapTo(&window, at), canvas().mapToGlobal(at),
                               pressure, 0, 0, 0, 0, 0, {},
                               type == QEvent::TabletMove ? Qt::NoButton : Qt::LeftButton,
                               type == QEvent::TabletRelease ? Qt::NoButton : Qt::LeftButton);
            QApplication::sendEvent(window.windowHandle(), &event);
        };
        for (std::size_t i = 0; i < stroke.points.size(); ++i)
            send(i == 0 ? QEvent::TabletPress : QEvent::TabletMove, stroke.points[i],
                 stroke.pressure.empty() ? 0.5 : stroke.pressure[i]);
        send(QEvent::TabletRelease, stroke.points.back(), 0);
        settle();
    }
};

inline Stroke placed(Stroke stroke, Point offset, Point turn = 1) {
    for (Point& point : stroke.points)
        point = point * turn + offset;
    return stroke;
}

} // namespace phasor::test
