#pragma once

#include "app/data/source.h"

#include <QImage>
#include <QPolygonF>
#include <QWidget>

namespace phasor {

/// A small likeness of some data, cheap to paint. It can be made on any thread.
struct Sketch {
    static Sketch of(const Data& data);

    std::vector<QPolygonF> lines; ///< within the unit square, y down
    QStringList names;            ///< of a signal's channels, a line each
    QImage picture;
    double aspect = 0; ///< width over height; 0 to fill the view
};

class SketchView : public QWidget {
public:
    void setSketch(Sketch sketch);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Sketch m_sketch;
};

} // namespace phasor
