# Installs the library, builds the examples against that copy alone, and checks what they print.

set(work ${BUILD}/installed_package)
file(REMOVE_RECURSE ${work})
if(SANITIZE)
  set(flags -fsanitize=${SANITIZE})
endif()

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
  string(REPLACE "\n" " " output "${output}")
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect program expected)
  run(${work}/build/${program})
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "${program} printed '${output}', not '${expected}'")
  endif()
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${work}/prefix)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/example -B ${work}/build
    -DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${flags})
run(${CMAKE_COMMAND} --build ${work}/build)

expect(example "0 0 4 0 0 ")
string(REPEAT "10 0 -2 2 -2 0 -2 -2 " 3 spectra)
expect(own_context "${spectra}")
