# SimGear, which the tests and a benchmark compare with. Debian's has no usable package file.
include_guard(GLOBAL)
find_library(SIMGEAR_LIBRARY SimGearCore REQUIRED)
add_library(vistalod_simgear STATIC ${PROJECT_SOURCE_DIR}/tests/planet/simgear.cpp)
target_compile_features(vistalod_simgear PRIVATE cxx_std_17)
target_include_directories(vistalod_simgear PUBLIC ${PROJECT_SOURCE_DIR})
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(vistalod_simgear PRIVATE ${SIMGEAR_LIBRARY} ZLIB::ZLIB Threads::Threads)
