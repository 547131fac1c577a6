# The report's page, as one file for `vistalod inspect` to fill. Debian's packages make it, so the
# command line needs no npm.
find_program(ESBUILD esbuild)
find_path(DYGRAPHS_DIR dygraph.min.js PATHS /usr/share/javascript/dygraphs NO_CMAKE_FIND_ROOT_PATH)
find_path(LEAFLET_DIR leaflet.min.js PATHS /usr/share/javascript/leaflet NO_CMAKE_FIND_ROOT_PATH)
if(NOT ESBUILD OR NOT DYGRAPHS_DIR OR NOT LEAFLET_DIR)
  message(STATUS "No esbuild, libjs-dygraphs or libjs-leaflet: `vistalod inspect` will write no page")
  return()
endif()

set(page ${PROJECT_BINARY_DIR}/share/vistalod/report.html)
file(GLOB sources CONFIGURE_DEPENDS *.ts *.css *.html *.cmake)
add_custom_command(OUTPUT ${page} DEPENDS ${sources} VERBATIM
  COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/main.ts --bundle --tsconfig=${CMAKE_CURRENT_SOURCE_DIR}/tsconfig.json
          --log-level=warning --outfile=main.js
  COMMAND ${CMAKE_COMMAND} -DDYGRAPHS_DIR=${DYGRAPHS_DIR} -DLEAFLET_DIR=${LEAFLET_DIR} -DPAGE=${page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/inline.cmake)
add_custom_target(vistalod_report DEPENDS ${page})
add_dependencies(vistalod vistalod_report)
