// Short by default: scripts/sanitize runs the long versions.

#include "app/pipeline/recipe_file.h"
#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDrag>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QThread>
#include <QTimer>
#include <QWheelEvent>
#include <gtest/gtest.h>

#include <malloc.h>
#include <random>

namespace phasor {
namespace {

int numberFromEnvironment(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// Small images, signals and drawings in turn, of awkward kinds too.
Data smallData(int number) {
    std::mt19937 random(number);
    std::uniform_real_distribution<float> noise(0, 40);
    const int variant = number / 3 % 4;
    if (number % 3 == 0) {
        Image image({.width = variant == 3 ? 1 : 48,
                     .height = 35,
                     .channels = variant + 1,
                     .pages = variant == 1 ? 3 : 1});
        for (std::size_t index = 0; index < image.bytes().size(); ++index)
            image.bytes()[index] = static_cast<std::byte>(
                100 + 60 * std::sin(0.9 * static_cast<double>(index)) + noise(random));
        return image;
    }
    std::vector<float> wave(variant == 3 ? 2 : 600);
    for (std::size_t index = 0; index < wave.size(); ++index)
        wave[index] = 90 * std::sin(0.314F * static_cast<float>(index)) + noise(random);
    if (number % 3 == 1) {
        Signal signal{
            .channels = std::vector<Channel>(
                1 + variant % 2, {"A", "V", wave, variant == 2 ? wave : std::vector<float>()})};
        if (variant != 1)
            signal.rate = 1000;
        return signal;
    }
    Strokes drawing{std::vector<Stroke>(variant)};
    for (Stroke& stroke : drawing.strokes)
        for (std::size_t index = 0; index < wave.size(); index += 8)
            stroke.points.push_back(
                std::polar(150.0 + noise(random), 0.01 * static_cast<double>(index)));
    return drawing;
}

/// Does what a restless user might, often without waiting for the result.
class Walker : public test::WindowDriver {
public:
    explicit Walker(int seed) : m_random(seed) {
        // Menus, drags and some dialogs run their own event loop until they are closed.
        QObject::connect(&m_closer, &QTimer::timeout, [] {
            if (QThread::currentThread()->loopLevel() == 0)
                return;
            QDrag::cancel();
            QWidget* popup = QApplication::activePopupWidget();
            if (QWidget* open = popup != nullptr ? popup : QApplication::activeModalWidget())
                open->close();
        });
        m_closer.start(20);
        // Most of the time goes on drawing with software OpenGL.
        window.resize(960, 560);
    }

    void step() {
        if (QWidget* popup = QApplication::activePopupWidget())
            QTest::keyClick(popup,
                            pick<Qt::Key>({Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Up,
                                           Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape}));
        else if (QWidget* dialog = QApplication::activeModalWidget())
            answer(*dialog);
        else if (window.tabs().count() == 0 || below(25) == 0)
            window.opener().openSource({smallData(m_opened++)}, "Walk");
        else if (window.tabs().count() > 3)
            window.tabs().requestClose(*window.tabs().workspaces().first());
        else if (below(4) == 0)
            useMenu();
        else
            useWidget(*pick(visibleWidgets(tab())));
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (below(2) == 0)
            settle();
    }

private:
    int below(qsizetype limit) {
        return static_cast<int>(m_random() % std::max<qsizetype>(limit, 1));
    }
    template <class T>
    T pick(const QList<T>& choices) {
        return choices[below(choices.size())];
    }

    /// Views count several times, as most of the work is done in them.
    static QList<QWidget*> visibleWidgets(QWidget& parent) {
        QList<QWidget*> widgets{&parent};
        for (QWidget* widget : parent.findChildren<QWidget*>())
            if (widget->isVisible() && widget->isEnabled() && widget->focusPolicy() != Qt::NoFocus)
                widgets << QList<QWidget*>(widget->height() > 150 ? 5 : 1, widget);
        return widgets;
    }

    void answer(QWidget& dialog) {
        if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
            // It saves to, and opens from, the scratch folder alone.
            const QStringList saved = QDir(scratch({})).entryList(QDir::Files);
            const bool saving = files->acceptMode() == QFileDialog::AcceptSave;
            if (saving || (!saved.isEmpty() && files->fileMode() != QFileDialog::Directory))
                answerFileDialog(scratch(saving ? "saved" : pick(saved)));
            else
                dialog.close();
        } else if (below(4) == 0 ||
                   dialog.windowTitle() == "Find a Command") { // which reaches Quit
            dialog.close();
        } else if (QWidget* widget = pick(visibleWidgets(dialog));
                   qobject_cast<QLineEdit*>(widget) == nullptr ||
                   qobject_cast<FigureDialog*>(&dialog) != nullptr) {
            useWidget(*widget);
        }
    }

    void useMenu() {
        QAction* action =
            window.menuBar()->actions()[pick<int>({0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 4})];
        while (QMenu* menu = action->menu()) {
            // These lead to large data, and out of the scratch folder.
            if (action->iconText() == "Open Example" || action->iconText() == "Open Recent")
                return;
            emit menu->aboutToShow();
            action = pick(menu->actions());
        }
        if (action->isEnabled() && action->iconText() != "Quit")
            action->trigger();
    }

    void useWidget(QWidget& target) {
        const QPointer<QWidget> widget = &target;
        const auto somewhere = [&] {
            return QPoint{below(widget->width()), below(widget->height())};
        };
        const auto modifiers =
            pick<Qt::KeyboardModifiers>({{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier});
        const int kind = below(10);
        if (auto* line = qobject_cast<QLineEdit*>(widget)) {
            line->setFocus();
            line->selectAll();
            QTest::keyClicks(line,
                             pick<QString>({"0", "1", "-3", "0.1", "7", "40", "1e30", "1e-30",
                                            "nan", " ", "8px", "2kHz", "x", "0:9", "60x40mm"}));
            QTest::keyClick(line, Qt::Key_Return);
        } else if (qobject_cast<QComboBox*>(widget) != nullptr) {
            QTest::keyClick(widget, pick<Qt::Key>({Qt::Key_Up, Qt::Key_Down}));
        } else if (qobject_cast<QAbstractButton*>(widget) != nullptr) {
            QTest::keyClick(widget, Qt::Key_Space);
        } else if (kind == 0) {
            const QPoint at = somewhere();
            QWheelEvent wheel(at, widget->mapToGlobal(at), {}, {0, 120 * (below(13) - 6)}, {},
                              modifiers, Qt::NoScrollPhase, false);
            QApplication::sendEvent(widget, &wheel);
        } else if (kind == 1) {
            QTest::keyClick(widget,
                            pick<Qt::Key>({Qt::Key_Delete, Qt::Key_Left, Qt::Key_Down, Qt::Key_Plus,
                                           Qt::Key_0, Qt::Key_Escape, Qt::Key_End}));
        } else if (kind == 3) {
            const QPoint at = somewhere();
            QContextMenuEvent menu(QContextMenuEvent::Mouse, at, widget->mapToGlobal(at));
            QApplication::sendEvent(widget, &menu);
        } else if (kind == 2) {
            QTest::mouseDClick(widget, Qt::LeftButton, modifiers, somewhere());
            if (widget)
                QTest::mouseRelease(widget, Qt::LeftButton, modifiers, somewhere());
        } else {
            QPoint at = somewhere();
            QTest::mousePress(widget, Qt::LeftButton, modifiers, at);
            for (int moves = below(5); moves > 0 && widget; --moves) {
                at = somewhere();
                QTest::mouseMove(widget, at);
                if (below(25) == 0 && window.tabs().count() > 0)
                    tab().document().undoStack().undo();
                QCoreApplication::processEvents();
            }
            if (widget)
                QTest::mouseRelease(widget, Qt::LeftButton, modifiers, at);
        }
    }

    std::mt19937 m_random;
    QTimer m_closer;
    int m_opened = 0;
};

TEST(Endurance, ARandomWalkLeavesEveryRecipeSaveable) {
    Walker walker(numberFromEnvironment("PHASOR_WALK_SEED", 1));
    for (int step = 0; step < numberFromEnvironment("PHASOR_WALK_STEPS", 300); ++step) {
        walker.step();
        if (const Workspace* tab = walker.window.tabs().current()) {
            const QByteArray saved = recipeFileBytes(tab->document().recipe());
            ASSERT_NO_THROW(EXPECT_EQ(
                recipeFileBytes(SavedRecipe::parse(saved).forKind(tab->document().kind())), saved))
                << "step " << step << ": " << saved.data();
        }
    }
    setDarkTheme(true);
}

/// Asks the driver, not our own bookkeeping.
int liveGlObjects() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    context.setShareContext(QOpenGLContext::globalShareContext());
    EXPECT_TRUE(context.create() && context.makeCurrent(&surface));
    QOpenGLFunctions& gl = *context.functions();
    int count = 0;
    for (GLuint name = 1; name < 100'000; ++name)
        count += gl.glIsTexture(name) + gl.glIsBuffer(name) + gl.glIsProgram(name) +
                 gl.glIsRenderbuffer(name);
    return count;
}

class OpeningAndClosing : public testing::TestWithParam<gpu::Engine> {};

TEST_P(OpeningAndClosing, LeavesNothingBehind) {
    test::WindowDriver driver(GetParam());
    const auto openAndClose = [&](int count) {
        for (int index = 0; index < count; ++index) {
            Workspace& tab = driver.open(smallData(6 + index % 3));
            driver.choose({"Tools", "Add Step", "Low-pass"});
            tab.document().undoStack().setClean();
            driver.press(QKeySequence("Ctrl+W"));
        }
        return std::tuple(driver.window.findChildren<QObject*>().size(), liveGlObjects(),
                          static_cast<double>(mallinfo2().uordblks));
    };
    const int rounds = (numberFromEnvironment("PHASOR_DOCUMENTS", 15) + 2) / 3;
    const auto [objects, glObjects, firstHeap] = openAndClose(6);
    std::vector<double> growth;
    double heap = firstHeap;
    for (int round = 0; round < rounds; ++round) {
        const auto [objectsNow, glObjectsNow, heapNow] = openAndClose(3);
        ASSERT_EQ(objectsNow, objects);
        ASSERT_EQ(glObjectsNow, glObjects);
        growth.push_back((heapNow - std::exchange(heap, heapNow)) / 3);
    }
    // A leak shows in every round, while a driver takes megabytes once, when it compiles a shader.
    // The allowance is for Qt 6.4's style sheets, which keep a kilobyte for each combo or spin box.
    std::sort(growth.begin(), growth.end());
    EXPECT_LT(growth[growth.size() / 2], 30e3) << "bytes a document";
    std::cout << 3 * rounds << " documents: heap " << firstHeap << " to " << heap
              << " bytes, GL objects " << glObjects << '\n';
}

INSTANTIATE_TEST_SUITE_P(Engines, OpeningAndClosing,
                         testing::Values(gpu::Engine::Compute, gpu::Engine::Fragment,
                                         gpu::Engine::Cpu),
                         [](const auto& info) { return std::string(gpu::engineName(info.param)); });

} // namespace
} // namespace phasor
