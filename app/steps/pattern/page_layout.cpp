#include "app/steps/pattern/areas.h"

#include "app/measure/image/neighbourhoods.h"
#include "app/steps/pattern/screen_tiles.h"
#include "app/steps/pattern/thresholds.h"

namespace phasor {
namespace {

/// Tells a page's printed pictures from its paper and its text, in cells of about one dot.
class PageLayout {
public:
    PageLayout(const Raster& page, const ScreenTiles& tiles)
        : m_page(page),
          m_cell(std::max(
              4,
              static_cast<int>(std::ceil(
                  1 / sampledQuantile((tiles.frequency > 0).select(tiles.frequency, NAN), 0.5))))),
          m_grid(0, 0, (page.width + m_cell - 1) / m_cell, (page.height + m_cell - 1) / m_cell),
          m_cells(static_cast<std::size_t>(m_grid.width()) * m_grid.height()) {
        // By chance, a tile of text may show a lattice, but its neighbours will not.
        const Floats seen = (tiles.frequency > 0).cast<float>();
        const Floats sure = (boxMean(seen, 1) > 0.5F).select(seen, 0);
        const Floats nearby = boxMaximum(sure, 3);
        std::vector<float> screened;
        forEachCell([&](QPoint place, Cell& cell) {
            const QRect pixels = pixelsOf({place, QSize(1, 1)});
            const auto [y, x] = tiles.indexAt(pixels.center().x(), pixels.center().y());
            const auto values =
                page.array().block(pixels.y(), pixels.x(), pixels.height(), pixels.width());
            cell = {values.mean(), (values - values.mean()).abs().mean(),
                    sure(y, x) * tiles.frequency(y, x), nearby(y, x) > 0};
            if (cell.frequency > 0)
                screened.push_back(cell.roughness);
        });
        m_blank = static_cast<float>(threshold::blankPaper) * quantileOf(screened, 0.5);
        std::vector<float> others;
        for (const Cell& cell : m_cells)
            if (cell.frequency == 0)
                others.push_back(cell.roughness);
        // Grainy paper is still paper.
        m_blank = std::clamp(2 * quantileOf(others, 0.25), m_blank, 3 * m_blank);
    }

    /// Paper is what is blank, and within `tolerance` of the level that most of that has.
    std::vector<Screen> screens(double tolerance) {
        std::vector<float> levels;
        for (const Cell& cell : m_cells)
            if (cell.roughness <= m_blank && cell.frequency == 0)
                levels.push_back(cell.level);
        const float usual = quantileOf(levels, 0.5);
        const auto isPaper = [&](const Cell& cell) {
            return cell.roughness <= m_blank && std::abs(cell.level - usual) < tolerance;
        };
        forEachCell([&](QPoint place, Cell& cell) {
            if (cell.part == unsorted && isPaper(cell) && cell.frequency == 0 &&
                (!cell.isNear || !m_grid.adjusted(1, 1, -1, -1).contains(place)))
                flood(place, paper, m_grid, isPaper);
        });
        std::vector<std::vector<QPoint>> pictures;
        forEachCell([&](QPoint place, Cell& cell) {
            if (cell.part != unsorted || cell.frequency == 0)
                return;
            std::vector<QPoint> cells = flood(place, inked, m_grid, std::mem_fn(&Cell::isNear));
            const auto screened =
                std::ranges::count_if(cells, [&](QPoint one) { return at(one).frequency > 0; });
            if (screened >= 100 && 8 * screened >= std::ssize(cells))
                pictures.push_back(std::move(cells));
        });
        std::ranges::stable_sort(pictures, std::greater(), &std::vector<QPoint>::size);
        joinNeighbours(pictures);

        std::vector<Screen> found;
        double outside = static_cast<double>(m_cells.size());
        for (std::vector<QPoint>& cells : pictures) {
            // Its shadows and busy parts show no screen, but no paper lies between them and it.
            const QRect bounds = boundsOf(cells);
            for (std::size_t index = cells.size(); index-- > 0;) {
                const auto more =
                    flood(cells[index], inked, bounds, [](const Cell&) { return true; });
                cells.insert(cells.end(), more.begin() + 1, more.end());
            }
            found.push_back(screenOf(cells, static_cast<int>(found.size())));
            outside -= static_cast<double>(cells.size());
        }
        const auto blank = static_cast<double>(std::ranges::count_if(
            m_cells, [&](const Cell& cell) { return cell.part < 0 && cell.roughness <= m_blank; }));
        const bool isPage = outside > 0.03 * static_cast<double>(m_cells.size()) &&
                            blank > threshold::paperAround * outside;
        return isPage ? found : std::vector<Screen>();
    }

private:
    // Parts from 0 on are pictures.
    static constexpr int unsorted = -1;
    static constexpr int paper = -2;
    static constexpr int inked = -3;

    struct Cell {
        float level = 0;
        float roughness = 0;
        float frequency = 0; ///< of the screen that it surely lies in
        bool isNear = false; ///< to such a cell
        int part = unsorted;
    };

    Cell& at(QPoint place) {
        return m_cells[static_cast<std::size_t>(place.y()) * m_grid.width() + place.x()];
    }

    void forEachCell(const std::function<void(QPoint, Cell&)>& body) {
        for (int y = 0; y < m_grid.height(); ++y)
            for (int x = 0; x < m_grid.width(); ++x)
                body({x, y}, at({x, y}));
    }

    QRect pixelsOf(const QRect& cells) const {
        return QRect(cells.topLeft() * m_cell, cells.size() * m_cell) &
               QRect(0, 0, m_page.width, m_page.height);
    }

    /// Gives `part` to the unsorted cells that can be reached through those that `admits`.
    std::vector<QPoint> flood(QPoint start, int part, const QRect& within,
                              const std::function<bool(const Cell&)>& admits) {
        std::vector<QPoint> reached{start};
        at(start).part = part;
        for (std::size_t done = 0; done < reached.size(); ++done)
            for (const QPoint step : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)})
                if (const QPoint next = reached[done] + step;
                    within.contains(next) && at(next).part == unsorted && admits(at(next))) {
                    at(next).part = part;
                    reached.push_back(next);
                }
        return reached;
    }

    static QRect boundsOf(const std::vector<QPoint>& cells) {
        QRect bounds;
        for (const QPoint cell : cells)
            bounds |= QRect(cell, cell);
        return bounds;
    }

    double frequencyOf(const std::vector<QPoint>& cells) {
        std::vector<float> frequencies;
        for (const QPoint cell : cells)
            if (at(cell).frequency > 0)
                frequencies.push_back(at(cell).frequency);
        return quantileOf(frequencies, 0.5);
    }

    /// Solid blacks and whites cut a picture into pieces.
    void joinNeighbours(std::vector<std::vector<QPoint>>& pictures) {
        for (std::size_t a = 0; a < pictures.size(); ++a) {
            QRect bounds = boundsOf(pictures[a]);
            const double frequency = frequencyOf(pictures[a]);
            for (std::size_t b = a + 1; b < pictures.size(); ++b) {
                const QRect other = boundsOf(pictures[b]);
                if (!bounds.intersects(other) ||
                    std::abs(frequencyOf(pictures[b]) / frequency - 1) > threshold::sameSpacing)
                    continue;
                bounds |= other;
                pictures[a].insert(pictures[a].end(), pictures[b].begin(), pictures[b].end());
                pictures.erase(pictures.begin() + static_cast<std::ptrdiff_t>(b));
                b = a;
            }
        }
    }

    /// Takes off the rows and columns of paper that the outermost cells hold.
    QRect trimmed(QRect box) const {
        const auto depthOf = [&](const std::function<QRect(int)>& line) {
            const auto stepsAlong = [&](int depth) {
                const QRect own = line(depth);
                const Eigen::ArrayXf values =
                    m_page.array().block(own.y(), own.x(), own.height(), own.width()).reshaped();
                return (values.tail(values.size() - 1) - values.head(values.size() - 1))
                    .abs()
                    .mean();
            };
            float inside = 0;
            for (int depth = m_cell; depth < 2 * m_cell; ++depth)
                inside += stepsAlong(depth) / static_cast<float>(m_cell);
            int depth = 0;
            while (depth < m_cell && stepsAlong(depth) < 0.4F * inside)
                ++depth;
            return depth;
        };
        if (std::min(box.width(), box.height()) < 4 * m_cell)
            return box;
        const auto row = [&](int y) { return QRect(box.x(), y, box.width(), 1); };
        const auto column = [&](int x) { return QRect(x, box.y(), 1, box.height()); };
        const QRect page(0, 0, m_page.width, m_page.height);
        return box.adjusted(
            box.left() == 0 ? 0 : depthOf([&](int n) { return column(box.left() + n); }),
            box.top() == 0 ? 0 : depthOf([&](int n) { return row(box.top() + n); }),
            box.right() == page.right() ? 0
                                        : -depthOf([&](int n) { return column(box.right() - n); }),
            box.bottom() == page.bottom() ? 0
                                          : -depthOf([&](int n) { return row(box.bottom() - n); }));
    }

    /// A rectangle, with all that is not the picture rubbed out of it.
    Screen screenOf(const std::vector<QPoint>& cells, int part) {
        for (const QPoint cell : cells)
            at(cell).part = part;
        const QRect bounds = boundsOf(cells);
        Screen screen{trimmed(pixelsOf(bounds)), {}, frequencyOf(cells)};
        screen.area = Protection::allBut(screen.bounds);
        for (int y = bounds.top(); y <= bounds.bottom(); ++y) {
            for (int end = bounds.left(); end <= bounds.right(); ++end) {
                const int begin = end;
                while (end <= bounds.right() && at({end, y}).part != part)
                    ++end;
                // Ends at the rectangle's sides reach past them, as they are round.
                const double from = begin == bounds.left() ? begin : begin + 0.5;
                const double to = end > bounds.right() ? end : end - 0.5;
                if (end - begin >= 3)
                    screen.area.add({from * m_cell, (y + 0.5) * m_cell, to * m_cell,
                                     (y + 0.5) * m_cell, m_cell / 2.0, true});
            }
        }
        screen.area.softness = screen.area.numbers.empty() ? screen.area.softness : 0;
        return screen;
    }

    const Raster& m_page;
    int m_cell; ///< px
    QRect m_grid;
    std::vector<Cell> m_cells;
    float m_blank = 0; ///< the roughness up to which a cell is blank
};

} // namespace

std::vector<Screen> screensOnPage(const Specimen& page, Job& job) {
    const std::vector<Raster>& channels = page.channels;
    const Raster mean =
        channels.size() == 3
            ? Raster((channels[0].array() + channels[1].array() + channels[2].array()) / 3)
            : Raster();
    const Raster& grey = channels.size() == 3 ? mean : channels.front();
    const ScreenTiles tiles = screenTilesOf(grey, page.contrast, job);
    if (!(tiles.frequency > 0).any())
        return {};
    return PageLayout(grey, tiles).screens(page.contrast);
}

} // namespace phasor
