add_layer(ui)
target_link_libraries(meniscus_ui PUBLIC meniscus_gpu Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/thumbnails/*)
qt_add_resources(meniscus_ui icons BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
    ${PROJECT_SOURCE_DIR}/docs/examples/*.py ${PROJECT_SOURCE_DIR}/docs/pictures/*)
qt_add_resources(meniscus_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
