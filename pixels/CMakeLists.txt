# Images and triangle filling, for both the baker and the software renderer.
vistalod_sources(sources .)
add_library(vistalod_pixels STATIC ${sources})
target_link_libraries(vistalod_pixels PUBLIC vistalod::core)
vistalod_use(vistalod_pixels PRIVATE libjpeg stb_files)
