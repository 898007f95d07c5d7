phasor_add_test(ui_on_wayland ${CMAKE_CURRENT_LIST_DIR}/on-wayland $<TARGET_FILE:ui_window_tests>
                $<TARGET_FILE:ui_image_tests>)
