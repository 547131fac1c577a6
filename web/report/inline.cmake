# Puts the styles and scripts that index.html links to into the page itself.
file(READ ${CMAKE_CURRENT_LIST_DIR}/index.html page)
foreach(path ${LEAFLET_DIR}/leaflet.css ${DYGRAPHS_DIR}/dygraph.css ${CMAKE_CURRENT_LIST_DIR}/report.css
             ${LEAFLET_DIR}/leaflet.min.js ${DYGRAPHS_DIR}/dygraph.min.js main.js)
  file(READ ${path} text)
  get_filename_component(name ${path} NAME)
  string(REGEX REPLACE "# sourceMappingURL=[a-z.]*" "" text "${text}")
  string(REPLACE "<link rel=\"stylesheet\" href=\"${name}\" />" "<style>${text}</style>" page "${page}")
  string(REPLACE "<script src=\"${name}\"></script>" "<script>${text}\n</script>" page "${page}")
endforeach()
file(WRITE ${PAGE} "${page}")
