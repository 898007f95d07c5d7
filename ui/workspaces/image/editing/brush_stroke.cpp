#include "ui/workspaces/image/editing/brush_stroke.h"

namespace phasor {

double roundedFor(const Lens& lens, double value) {
    const double steps = std::pow(10, std::ceil(std::log10(lens.scale * 3)));
    return std::round(value * steps) / steps;
}

BrushStroke::BrushStroke(Document& document, const Shape& blank, bool erases, double radius,
                         const Lens& lens, QPointF position)
    : m_document(document), m_kind(blank.index()), m_erases(erases), m_radius(radius), m_lens(lens),
      m_last(position) {
    const std::vector<Filter>& filters = document.recipe().filters;
    for (int index = 0; index < std::ssize(filters); ++index)
        if (filters[index].enabled && filters[index].shape.index() == m_kind &&
            (m_filter < 0 || m_filter != document.selectedFilter()))
            m_filter = index;
    document.beginGesture();
    if (m_filter >= 0) {
        document.selectFilter(m_filter);
    } else if (!erases) {
        document.addFilter(blank);
        m_filter = document.selectedFilter();
    }
    paintTo(position);
}

void BrushStroke::moveTo(QPointF position) {
    if (QLineF(m_last, position).length() >= std::max(1.5, m_radius / 4))
        paintTo(position);
}

void BrushStroke::paintTo(QPointF position) {
    const QPointF from = m_lens.toWorld(std::exchange(m_last, position));
    const QPointF to = m_lens.toWorld(position);
    const auto rounded = [this](double value) { return roundedFor(m_lens, value); };
    const Dab dab{rounded(from.x()),
                  rounded(from.y()),
                  rounded(to.x()),
                  rounded(to.y()),
                  rounded(m_radius / m_lens.scale),
                  m_erases};
    m_document.editFilter(m_filter, m_erases ? ZoomView::tr("Erase") : ZoomView::tr("Paint"),
                          [&](Filter& filter) {
                              if (filter.shape.index() != m_kind)
                                  return;
                              if (auto* brush = std::get_if<Brush>(&filter.shape))
                                  brush->add(dab);
                              else
                                  std::get<Protect>(filter.shape).add(dab);
                          });
}

} // namespace phasor
