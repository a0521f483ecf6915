add_layer(ui)
target_link_libraries(meniscus_ui PUBLIC meniscus_gpu Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
