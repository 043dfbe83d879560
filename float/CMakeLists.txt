exactsolve_add_library(float)
target_link_libraries(exactsolve_float PUBLIC exactsolve::exact)
