exactsolve_add_library(exact)
target_link_libraries(exactsolve_exact
    PUBLIC exactsolve::support exactsolve_dependency::gmpxx exactsolve_dependency::arb
    PRIVATE tomlplusplus::tomlplusplus)
