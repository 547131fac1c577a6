vistalod_sources(sources support)
add_library(vistalod_bench_support STATIC ${sources})
target_compile_definitions(vistalod_bench_support PUBLIC _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(vistalod_bench_support PUBLIC vistalod_command)

# The folder <name> becomes the program bench-<name>, linked with the libraries that follow.
function(vistalod_bench name)
  vistalod_sources(sources ${name})
  add_executable(bench-${name} ${sources})
  target_link_libraries(bench-${name} PRIVATE vistalod_bench_support ${ARGN})
endfunction()

vistalod_bench(bake vistalod::bake)
vistalod_bench(groups)
