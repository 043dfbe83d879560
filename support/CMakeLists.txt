exactsolve_add_library(support)
target_link_libraries(exactsolve_support PUBLIC fmt::fmt TBB::tbb)
