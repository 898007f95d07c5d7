# The engines that OpenGL 3.3 can run, with Mesa claiming no more than that.
phasor_add_test(gpu_tests_opengl33 ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=3.3
    MESA_GLSL_VERSION_OVERRIDE=330 $<TARGET_FILE:gpu_tests>
    "--gtest_filter=*Sweeps*/1:*Sweeps*/2:*Masking.TheLayout*/fragment:*Masking.TheLayout*/radix2")
