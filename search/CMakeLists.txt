exactsolve_add_library(search)
target_link_libraries(exactsolve_search PUBLIC exactsolve::exact PRIVATE exactsolve_dependency::clp)
