#include "app/recipe/frequencies.h"

namespace phasor {
namespace {

class FrequencyFinder : public FieldVisitor {
public:
    explicit FrequencyFinder(const std::function<void(Frequency&)>& body) : m_body(body) {}

    void visit(const Field&, Frequency& value) override { m_body(value); }
    void visit(const Field&, bool&) override {}
    void visit(const Field&, int&) override {}
    void visit(const Field&, double&) override {}
    void visit(const Field&, std::vector<double>&) override {}
    void visitChoice(const Field&, int&, std::span<const Choice>) override {}

private:
    const std::function<void(Frequency&)>& m_body;
};

} // namespace

void forEachFrequency(Filter& filter, const std::function<void(Frequency&)>& body) {
    FrequencyFinder finder(body);
    filter.visitFields(finder);
}

Recipe withExplicitUnits(Recipe recipe, const Sampling& sampling) {
    for (Filter& filter : recipe.filters)
        forEachFrequency(filter, [&](Frequency& frequency) {
            if (frequency.unit.isEmpty())
                frequency.unit = sampling.nativeUnit();
        });
    return recipe;
}

} // namespace phasor
