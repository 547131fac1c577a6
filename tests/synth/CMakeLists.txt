vistalod_sources(sources .)
add_library(vistalod_synth STATIC ${sources})
target_link_libraries(vistalod_synth PUBLIC vistalod::vistalod)
